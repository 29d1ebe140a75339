"""Find the citations of an earlier issue or revision of a supplied document: "QA-12 Rev. B", "QA-12, third edition"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coherence_ls.checks.references.identity import words_of
from coherence_ls.checks.references.outline import DESIGNATED, Outline, Volume
from coherence_ls.checks.references.review import Review
from coherence_ls.extract.references.grammar import YEAR
from coherence_ls.model.references import Citation

_FRONT = 12  # blocks in which a document gives its revision
_LONGEST_LINE = 200


class OldRevision(NamedTuple):
    block: int
    written: re.Match[str]  # in the block's text
    group: int  # that of its number
    current: str
    cited: Volume


def old_revisions(review: Review) -> Iterator[OldRevision]:
    outline = review.outline
    citations = [(use.block, use.citation) for use in outline.uses]
    citations += [(listed.block, citation) for listed in outline.listed for citation in listed.designations]
    for block, citation in citations:
        is_live = citation.form in DESIGNATED and not citation.is_history
        supplied = review.library.designated(citation.name) if is_live else ()
        if not (cited := [volume for volume in supplied if volume.outline is not outline]):
            continue
        if not cited[0].outline.is_standard and _is_on_record(block, citation, outline):
            continue
        review.consulted.update(volume.outline.path for volume in cited)
        if written := outline.words.revision.match(outline.blocks[block].text, citation.end):
            stated = [volume.remembered(_stated, _kind(written)) for volume in cited]
            if all(_is_earlier(written[2], current) for current in stated):
                yield OldRevision(block, written, 2, stated[0], cited[0])
        elif written := outline.words.ordinal_edition.match(outline.blocks[block].text, citation.end):
            stated, order = (
                [volume.remembered(_stated_ordinal) for volume in cited],
                outline.words.words["ordinals"],
            )
            if written[1].lower() in order and set(stated) <= set(order[order.index(written[1].lower()) + 1 :]):
                yield OldRevision(block, written, 1, stated[0], cited[0])


def _is_on_record(block: int, citation: Citation, outline: Outline) -> bool:
    """Its sentence tells of the past, or the cell before it holds a date."""
    own, before = outline.blocks[block], outline.blocks[max(block - 1, 0)]
    if own.cell and own.cell.column and re.search(YEAR, before.text):
        return True
    sentence = own.text[slice(*citation.topic)]
    return not set(words_of(sentence)).isdisjoint(outline.words.words["records"])


def _kind(written: re.Match[str]) -> str:
    """The same for "Rev." and "revision"."""
    return written[1][:3].lower()


def _stated(volume: Volume, kind: str) -> str:
    """The first that its opening lines give."""
    return next((found[2] for found in _in_front(volume, volume.outline.words.revision) if _kind(found) == kind), "")


def _stated_ordinal(volume: Volume) -> str:
    return next((found[1].lower() for found in _in_front(volume, volume.outline.words.ordinal_edition)), "")


def _in_front(volume: Volume, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
    for block in volume.outline.blocks[volume.start : volume.start + _FRONT]:
        yield from pattern.finditer(block.text[:_LONGEST_LINE])


def _is_earlier(cited: str, current: str) -> bool:
    if not current or cited.isalpha() != current.isalpha():
        return False
    if cited.isalpha():
        return cited < current
    steps = [int(step) for step in cited.split(".")]
    return steps < [int(step) for step in current.split(".")][: len(steps)]  # "version 2" covers 2.1
