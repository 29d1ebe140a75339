"""Keep a waiver working when a later release reads a term or a bound otherwise, and so changes the id."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from coherence_ls.matching.values import Outcome
from coherence_ls.model.finding import Finding
from coherence_ls.project.waivers import Waiver

_FILLER = re.compile(r"^(?:The value for|This value|Number of)")  # of the message, not of the term
_BOUND = re.compile(r"^(?:allowed to be )?(?:at most |at least |less than |more than |about )?")
_WORD = re.compile(r"\w+")
_SHORTEST_WORD = 3  # not "of" or "de"


class _Message(NamedTuple):
    """Width is 1.8 m; code.md requires at least 2 m: “Ramps, width: 2 m”"""

    code: str
    term: str  # Width
    value: str  # 1.8 m
    row: str  # Ramps, width: the term of the other side, if that is a cell
    passage: str  # 2 m: the cell, or else the sentence


def heirs(
    orphans: Iterable[Waiver], findings: list[Finding], text: str, name_of: Callable[[str], str]
) -> dict[str, Waiver]:
    """For one file: the waivers that match no id, each by the id of the one unwaived finding that it stands for."""
    candidates: dict[tuple[str, ...], list[tuple[str, _Message]]] = {}
    for finding in findings:
        if finding.related and (new := _parsed(finding.code, finding.message)):
            key = _family(finding.code), name_of(finding.related[0].span.path), new.value, new.passage
            candidates.setdefault(key, []).append((finding.id, new))
    found: dict[str, Waiver] = {}
    for waiver in orphans:
        if old := _parsed(waiver.code, waiver.message):
            alike = candidates.get((_family(waiver.code), waiver.against, old.value, old.passage), ())
            if heir := next((id_ for id_, new in alike if id_ not in found and _is_reworded(old, new, text)), None):
                found[heir] = waiver
    return found


def _family(code: str) -> str:
    """Which of these a pair of quantities gets depends on how their operators and units are read."""
    return Outcome.VALUE if code in (Outcome.LIMIT, Outcome.WEAKER, Outcome.UNIT) else code


def _parsed(code: str, message: str) -> _Message | None:
    claim, _, quotation = message.partition(": “")
    term, _, value = claim.partition("; ")[0].rpartition(" is ")
    value = _BOUND.sub("", value)
    row, _, passage = quotation.rpartition(": ")
    return _Message(code, term, value, row, passage) if term and passage else None


def _is_reworded(old: _Message, new: _Message, text: str) -> bool:
    if old == new and "…" not in old.term:  # a twin of the finding that was waived, which has gone
        return False
    rows = _words(old.row), _words(new.row)
    return _is_nested(*rows) and _names_the_same(_words(old.term), _words(new.term), text)


def _names_the_same(old: set[str], new: set[str], text: str) -> bool:
    """If words were exchanged, the old ones must still be in the document: or else it was the writer who did that."""
    if _is_nested(old, new):
        return True
    lost, gained = old - new, new - old
    if old.isdisjoint(new) or (any(map(_is_identifier, lost)) and any(map(_is_identifier, gained))):
        return False
    return all(re.search(rf"\b{word}\b", text, re.IGNORECASE) for word in lost)


def _is_nested(one: set[str], other: set[str]) -> bool:
    return one <= other or other <= one


def _words(term: str) -> set[str]:
    words = _WORD.findall(_FILLER.sub("", term))
    return {
        word if _is_identifier(word) else word.lower()
        for word in words
        if _is_identifier(word) or len(word) >= _SHORTEST_WORD
    }


def _is_identifier(word: str) -> bool:
    """As in "door B" and "room 112"."""
    return word.isupper() or not word.isalpha()
