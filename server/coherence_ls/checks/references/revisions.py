"""Find the citations of an earlier issue or revision of a supplied standard: "QA-12 Rev. B"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coherence_ls.checks.references.outline import DESIGNATED, Volume
from coherence_ls.checks.references.review import Review

_FRONT = 12  # blocks in which a standard gives its revision
_LONGEST_LINE = 200


class OldRevision(NamedTuple):
    block: int
    written: re.Match[str]  # of `Grammar.revision`, in the block's text
    current: str
    standard: Volume


def old_revisions(review: Review) -> Iterator[OldRevision]:
    outline = review.outline
    citations = [(use.block, use.citation) for use in outline.uses]
    citations += [(listed.block, citation) for listed in outline.listed for citation in listed.designations]
    for block, citation in citations:
        is_live = citation.form in DESIGNATED and not citation.is_history
        if is_live and (written := outline.words.revision.match(outline.blocks[block].text, citation.end)):
            standards = [volume for volume in review.library.designated(citation.name) if volume.outline.is_standard]
            stated = [volume.remembered(_stated, _kind(written)) for volume in standards]
            if stated and all(_is_earlier(written[2], current) for current in stated):
                yield OldRevision(block, written, stated[0], standards[0])


def _kind(written: re.Match[str]) -> str:
    """The same for "Rev." and "revision"."""
    return written[1][:3].lower()


def _stated(volume: Volume, kind: str) -> str:
    """The first that its opening lines give."""
    outline = volume.outline
    lines = (block.text[:_LONGEST_LINE] for block in outline.blocks[volume.start : volume.start + _FRONT])
    return next(
        (found[2] for line in lines for found in outline.words.revision.finditer(line) if _kind(found) == kind), ""
    )


def _is_earlier(cited: str, current: str) -> bool:
    if not current or cited.isalpha() != current.isalpha():
        return False
    if cited.isalpha():
        return cited < current
    steps = [int(step) for step in cited.split(".")]
    return steps < [int(step) for step in current.split(".")][: len(steps)]  # "version 2" covers 2.1
