"""A value breaks a minimum, a maximum or a range.

## What it does

Finds the limit that governs a value, in a standard or in another document, and checks that the value lies inside it,
with any tolerance that it states. It stays silent if an exception or another row of the table fits as well and is met.

## Why it matters

What is built or configured to this value will not comply.

## Example

    standard:  The guard rail shall be at least 1100 mm high.
    design:    The guard rail is 1.0 m high.

## Fix

Change to the nearest value that complies, in this document's unit and notation: 1.1 m. It is never safe.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.disagreement import Disagreement
from coherence_ls.model.finding import Fix, Kind

CHECK = Check("limit-violated", Kind.NUMERICAL, __doc__)


def message(found: Disagreement) -> str:
    return found.message()


def fixes(found: Disagreement) -> Iterator[Fix]:
    return found.renumbering()
