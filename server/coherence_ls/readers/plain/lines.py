"""The lines of a run of plain text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from coherence_ls.readers.builder import BlockBuilder

_BROKEN_WORD = re.compile(r"[^\W_][-/]$")


class Line(NamedTuple):
    """A line, or the part of one that is in a cell."""

    start: int  # of the text
    indent: int
    text: str  # without space at either end

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def width(self) -> int:
        return self.indent + len(self.text)

    def between(self, left: int, right: int) -> "Line":
        """What stands in these columns."""
        first = min(max(left - self.indent, 0), len(self.text))
        part = self.text[first : max(right - self.indent, 0)]
        first += len(part) - len(part.lstrip())
        return Line(self.start + first, self.indent + first, part.strip())


def split_lines(source: str) -> list[Line]:
    """Those that are not blank."""
    lines = []
    start = 0
    for line in source.split("\n"):
        if text := line.strip():
            margin = line.index(text[0])
            lines.append(Line(start + margin, margin + 7 * line.count("\t", 0, margin), text))
        start += len(line) + 1
    return lines


def copy_lines(builder: BlockBuilder, lines: Iterable[Line]) -> None:
    """Add lines to the open block as running text. A compound that was broken at its hyphen is joined again."""
    last = None
    for line in lines:
        if not line.text:
            continue
        if last and not (last.text[-1] in "-/" and _BROKEN_WORD.match(last.text[-2:])):
            builder.put(" ", last.end, line.start)
        builder.copy(line.start, line.end)
        last = line
