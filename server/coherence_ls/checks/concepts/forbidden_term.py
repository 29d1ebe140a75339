"""A document uses a term that the glossary forbids.

## What it does

Reports each use of a forbidden term, singular or plural, outside code. A use inside a term that the glossary allows is
passed over.

## Why it matters

The team has agreed on another word.

## Example

    glossary:  term "access cover", forbidden "manhole cover"
    manual:    Lift the manhole cover.

## Fix

Use the preferred term, here or everywhere. It is safe, except in a heading, a link or a quotation.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.concepts.circle import Circle
from coherence_ls.checks.concepts.inventory import Place
from coherence_ls.checks.concepts.phrases import is_quoted, pattern_of, replacements, uses_in
from coherence_ls.checks.concepts.report import CERTAIN, DOUBTFUL, finding
from coherence_ls.model.finding import Finding, Kind

CHECK = Check("forbidden-term", Kind.CONCEPTUAL, __doc__)


def findings(circle: Circle) -> Iterator[Finding]:
    for name, entry in circle.authority.forbidden:
        if not uses_in(circle.own, name):
            continue
        uses = [use for use in circle.uses(name) if not _is_allowed(use, name, circle)]
        for use in uses:
            if use.file is circle.own:
                message = f'The glossary forbids "{name}": write "{entry.term}".'
                fixes = replacements(use, entry.term, uses, safe=True)
                yield finding(CHECK, use, DOUBTFUL if is_quoted(use) else CERTAIN, message, fixes=fixes)


def _is_allowed(use: Place, name: str, circle: Circle) -> bool:
    """Also where the glossary forbids only a way of capitalising: "Github" for "GitHub"."""
    if name.lower() in circle.authority.allowed:
        return not use.text.startswith(name)
    return any(
        match.start() <= use.start and use.end <= match.end()
        for term in circle.authority.allowed
        if name.lower() in term
        for match in pattern_of(term, circle.words).finditer(use.paragraph)
    )
