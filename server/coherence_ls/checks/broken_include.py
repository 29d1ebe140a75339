"""A file cannot be included.

## What it does

Reports an include of a file that does not exist or cannot be read, that lies outside the project, that includes the
including file again, or that starts a chain of more than 16 includes.

## Why it matters

The published document lacks that text or does not build, and the values that the file defines are not checked.

## Example

    include::limts.adoc[]

## Fix

None is offered: correct the name, move the file into the project, or take out one include of the cycle.
"""

from coherence_ls.checks.base import Check
from coherence_ls.model.finding import Kind

CHECK = Check("broken-include", Kind.REFERENCE, __doc__)
