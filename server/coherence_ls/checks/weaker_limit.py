"""A document allows what a standard forbids.

## What it does

Compares a limit with the standard's limit for the same thing. A stricter one is fine; a wider one is reported.

## Why it matters

Work that passes this document's test can still fail the standard's.

## Example

    standard:   Filters shall be replaced at least every 3 months.
    checklist:  Replace the filters at least every 6 months.

## Fix

Tighten the limit to the standard's, rounded towards compliance. It is never safe.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.disagreement import Disagreement
from coherence_ls.model.finding import Fix, Kind

CHECK = Check("weaker-limit", Kind.NUMERICAL, __doc__)


def message(found: Disagreement) -> str:
    return found.message("is allowed to be")


def fixes(found: Disagreement) -> Iterator[Fix]:
    return found.renumbering()
