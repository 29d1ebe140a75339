"""The number is right and the unit is wrong.

## What it does

Reports two statements about one thing that give the same number with another prefix (mA for µA), or in a dimension
that writers confuse with the right one (kW for kWh).

## Why it matters

The figure looks familiar, so a reviewer passes it, yet it may be out by a factor of a thousand.

## Example

    datasheet:  The sleep current is 5 µA.
    guide:      The sleep current is 5 mA.

## Fix

Take the other statement's unit. It is never safe.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.disagreement import Disagreement
from coherence_ls.model.finding import Edit, Fix, Kind

CHECK = Check("unit-mismatch", Kind.NUMERICAL, __doc__)


def message(found: Disagreement) -> str:
    return found.message()


def fixes(found: Disagreement) -> Iterator[Fix]:
    side, wrong, right = found.stated, found.comparison.wrong, found.comparison.right
    if wrong is None or right is None or wrong.end == wrong.number_end:  # its unit stands in a header
        yield from found.renumbering() if wrong and right and wrong.dimension == right.dimension else ()
        return
    unit = found.reference.text[right.number_end : right.end].lstrip(" -\u00a0") or right.unit
    written = side.text[wrong.number_end : wrong.end]
    gap = written[: len(written) - len(written.lstrip(" -\u00a0"))]
    text = side.text[wrong.start : wrong.number_end] + gap + unit
    yield Fix(f"Change to {text}", (Edit(side.span(wrong.start, wrong.end), text),))
