"""One thing has two values.

## What it does

Finds a statement about the same thing in a standard, in another document or elsewhere in this one, and compares the two
values in base units. Rounding to the written precision, stated tolerances and loose conversions are allowed for.
Examples and former values are left alone, and so is a setting that differs from a standard's default.

## Why it matters

A value that was changed in one place lives on in the other, and readers cannot tell which is current.

## Example

    design.md:  The buffer tank holds 800 litres.
    manual.md:  The buffer tank holds 600 litres.

## Fix

Take the other value, in this document's unit. Between two documents there is a fix for each direction. None is safe.
If only the tolerance differs, only that is changed.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.disagreement import Disagreement
from coherence_ls.model.finding import Fix, Kind

CHECK = Check("value-mismatch", Kind.NUMERICAL, __doc__)


def message(found: Disagreement) -> str:
    return found.message()


def fixes(found: Disagreement) -> Iterator[Fix]:
    return found.renumbering()
