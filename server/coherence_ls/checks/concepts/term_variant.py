"""One thing goes by two names.

## What it does

Reports a name that is used once or twice where the project has an established one: another spelling or hyphenation,
the same words in another order, a changed word, a mistyped acronym, or a second name for one identifier. The
glossary's form wins, then the defined one, then the most frequent. Inflection, a shortened later mention and opposites
("inlet valve", "outlet valve") are not faults.

## Why it matters

A reader takes two names for two things, and a search finds only half of the places.

## Example

    Open the drain valve and wait until the tank is empty. Then close the drain cock.

## Fix

Use the established name, here or everywhere. Only a change of spelling or hyphenation is safe. If both names are
right, list them in the glossary.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from coherence_ls.checks.base import Check
from coherence_ls.checks.concepts import lookalikes, spellings
from coherence_ls.checks.concepts.circle import Circle
from coherence_ls.checks.concepts.phrases import replacements
from coherence_ls.checks.concepts.report import finding, where
from coherence_ls.checks.concepts.variants import Variant, reworded_names, tied_names
from coherence_ls.model.finding import Finding, Kind, Names

CHECK = Check("term-variant", Kind.CONCEPTUAL, __doc__)

# The surest first, since a place is reported once.
_SEARCHES = (spellings.respelt, lookalikes.mistyped_acronyms, tied_names, lookalikes.altered_names, reworded_names)


def findings(circle: Circle) -> Iterator[Finding]:
    for search in _SEARCHES:
        for variant in search(circle):
            yield _finding(variant, circle)


def _finding(variant: Variant, circle: Circle) -> Finding:
    place, name = variant.place, variant.name
    message = f'"{place.text}" {variant.relation} "{name}" {where(variant.source, place)}.'
    fixes = replacements(place, name, variant.uses or circle.uses(place.text), safe=variant.safe)
    if not variant.safe:  # only the first use is reported, so only the fix for all of them ends the finding
        fixes = fixes[::-1]
    found = finding(CHECK, place, variant.confidence, message, other=variant.source, fixes=fixes)
    return replace(found, names=Names(place.text, name))
