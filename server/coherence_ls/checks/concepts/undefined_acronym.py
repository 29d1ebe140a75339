"""An acronym is used before its expansion, or has none.

## What it does

Gives a hint at a document's first use of an acronym that neither it, the documents that belong with it, the standards
nor the glossary spell out, and at a use that comes before the document's own expansion. Headings, words that are merely
in capitals, and acronyms that everyone knows are passed over.

## Why it matters

A newcomer cannot look up what is nowhere spelt out.

## Example

    Send the RMA to the supplier within a week.

## Fix

Spell it out at its first use, as "long form (LF)", or add it to the glossary.
"""

from collections.abc import Iterator

from coherence_ls.checks.base import Check
from coherence_ls.checks.concepts.circle import Circle
from coherence_ls.checks.concepts.inventory import Place
from coherence_ls.checks.concepts.phrases import is_quoted
from coherence_ls.checks.concepts.report import DOUBTFUL, finding
from coherence_ls.extract.lexicon import Form, Role
from coherence_ls.model.document import BlockKind
from coherence_ls.model.finding import Finding, Kind

CHECK = Check("undefined-acronym", Kind.CONCEPTUAL, __doc__)

_LENGTHS = range(3, 7)  # two letters are as often a unit, a label or initials


def findings(circle: Circle) -> Iterator[Finding]:
    own = circle.own
    spelt_out = {found.short: (block, found) for block, found in reversed(own.abbreviations) if found.fit}
    for short in own.acronyms:
        if len(short) not in _LENGTHS or not short.isalpha() or not _needs_expansion(short, circle):
            continue
        first = next(filter(_is_in_a_sentence, own.acronym_places(short)), None)
        if first and short in spelt_out:
            block, found = spelt_out[short]
            if first.block < block and found.short_start > 0:  # a list of abbreviations may come last
                later = Place(own, block, found.short_start, found.short_start + len(short))
                yield finding(CHECK, first, DOUBTFUL, f"{short} is used before it is spelt out.", other=later)
        elif first and short not in circle.expanded and not circle.defines(circle.words.key(short)):
            yield finding(CHECK, first, DOUBTFUL, f"{short} is not spelt out.")


def _needs_expansion(short: str, circle: Circle) -> bool:
    if short in circle.words.known_acronyms or short.lower() in circle.authority.allowed:
        return False
    word = circle.words.lexicon.word(short.lower())
    is_word = word.role is not Role.NOUN or word.form is not Form.NONE
    return not is_word and circle.count_word(short.lower()) <= circle.count_acronym(short)


def _is_in_a_sentence(use: Place) -> bool:
    """And not a heading, a label, a citation, or part of a designation such as "ABC 123"."""
    after = use.paragraph[use.end : use.end + 2]
    if after.lstrip(" -")[:1].isdigit() or after.startswith("]") or use.paragraph.isupper():
        return False
    return use.file.blocks[use.block].kind in (BlockKind.PARAGRAPH, BlockKind.ITEM) and not is_quoted(use)
