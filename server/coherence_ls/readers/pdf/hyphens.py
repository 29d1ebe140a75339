"""Tell a hyphen that only breaks a word at the end of a line from one that belongs to it."""

import re
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]{2,40})-$")


class Hyphens:
    """It goes by how the document writes the word elsewhere, and else by whether it breaks words at all."""

    def __init__(self, lines: list[str]) -> None:
        breaks = [halves for above, below in pairwise(lines) if (halves := _halves(above, below))]
        whole = re.sub(r"-\n", "\0", "\n".join(lines).lower())
        self._words = {word for part in whole.split() if "\0" not in part for word in _WORD.findall(part)}
        known = [self._known(*halves) for halves in breaks]
        self._breaks_words = known.count(True) >= known.count(False)

    def only_breaks(self, above: str, below: str) -> bool:
        halves = _halves(above, below)
        known = self._known(*halves) if halves else False
        return self._breaks_words if known is None else known

    def _known(self, head: str, tail: str) -> bool | None:
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words:
            return True
        return False if min(len(head), len(tail)) > 2 and {head, tail} <= self._words else None


def _halves(above: str, below: str) -> tuple[str, str] | None:
    head = _BROKEN.search(above[-42:]) if above.endswith("-") else None
    tail = _WORD.match(below)
    return (head[1].lower(), tail[0].lower()) if head and tail and below[0].islower() else None
