"""Two sections, tables, figures, anchors or entries have one number or name.

## What it does

Reports the second of the two. Numbers that start again in each chapter or annex, and a table that is continued, are
no fault.

## Why it matters

A citation of that number can mean either.

## Example

    Table 2. Torque settings
    …
    Table 2. Lubricants

## Fix

None: which of the two each citation means is for a person to say.
"""

from collections.abc import Iterator
from itertools import pairwise

from coherence_ls.checks.base import Check
from coherence_ls.checks.references.outline import Listed, Outline, Place
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY
from coherence_ls.checks.references.review import Review, related, report
from coherence_ls.model.document import BlockKind
from coherence_ls.model.finding import Finding, Kind, Related
from coherence_ls.model.references import Part

CHECK = Check("duplicate-label", Kind.REFERENCE, __doc__)


def findings(review: Review) -> Iterator[Finding]:
    outline = review.outline
    numbered = outline.volumes[0].numbered
    for (part, name), places in numbered.items():
        for first, second in pairwise(places):
            if _clash(first, second, outline):
                label = second.target.label
                message = f'{part.capitalize()} {label} is already "{first.target.title}".'
                confidence = LIKELY if len(places) == 2 else DOUBTFUL
                yield report(CHECK, second.destination().span, confidence, message, f"{part} {name}", [related(first)])
    anchors: dict[str, Place] = {}
    for anchor in outline.anchors:
        name = anchor.target.name
        if (first := anchors.setdefault(name, anchor)).block != anchor.block:
            message = f'There is already an anchor "{name}".'
            yield report(CHECK, anchor.destination().span, DOUBTFUL, message, name, [related(first)])
    yield from _keys(outline)


def _clash(first: Place, second: Place, outline: Outline) -> bool:
    one, other = first.target.title.lower(), second.target.title.lower()
    if not one or not other or one in other or other in one or outline.words.continued.search(other):
        return False
    places = outline.volumes[0].places
    between = places[places.index(first) + 1 : places.index(second)]
    if first.target.part in (Part.SECTION, Part.ANNEX):
        are_headings = outline.blocks[first.block].kind is outline.blocks[second.block].kind is BlockKind.HEADING
        return are_headings and first.parent is second.parent and all(place.block < first.end for place in between)
    names = [place.target.name for place in between if place.target.part is first.target.part]
    return "1" not in (*names, second.target.name) or (not names and first.parent is second.parent)


def _keys(outline: Outline) -> Iterator[Finding]:
    seen: dict[str, Listed] = {}
    for listed in outline.listed:
        key = listed.entry.key
        if key and not outline.blocks[listed.block].label.isdecimal():
            if key == "1":
                seen.clear()  # another list
            first = seen.setdefault(key, listed)
            if first is not listed:
                span = outline.span(listed.block, 0, listed.entry.start or len(outline.blocks[listed.block].text))
                other = Related(outline.whole(first.block), f"The first [{key}]")
                confidence = DOUBTFUL if first.entry.text == listed.entry.text else LIKELY
                yield report(CHECK, span, confidence, f"There is already an entry [{key}].", key, [other])
