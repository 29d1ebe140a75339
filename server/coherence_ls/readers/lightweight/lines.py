"""Lines as ranges of the source, and text that is gathered from parts of several of them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from coherence_ls.readers.builder import BlockBuilder

# A field, quoted or not, and what ends it: `"2,5 m", `
_CSV_FIELD = r'[ \t]*+(?:"(?P<quoted>(?:[^"]|"")*+)"[^{0}\n]*+|(?P<plain>[^{0}\n]*+))(?P<end>{0}|\n|\Z)'


class Line(NamedTuple):
    """Without the white space at either end, so a blank one is empty."""

    indent: int
    start: int
    end: int

    @property
    def is_blank(self) -> bool:
        return self.start == self.end


def line_at(source: str, start: int, end: int) -> Line:
    text = source[start:end].rstrip()
    margin = len(text) - len(text.lstrip())
    return Line(len(text[:margin].expandtabs()), start + margin, start + len(text))


def lines_of(source: str) -> list[Line]:
    lines, start = [], 0
    for text in source.split("\n"):
        lines.append(line_at(source, start, start + len(text)))
        start += len(text) + 1
    return lines


class Passage:
    """Some lines, joined by line feeds. Its offsets map back to the source."""

    def __init__(self, source: str, lines: list[Line]) -> None:
        self._source = source
        self._lines = lines or [Line(0, 0, 0)]
        self.text = "\n".join([source[start:end] for _, start, end in self._lines])
        self._offsets = [0, *accumulate(end - start + 1 for _, start, end in self._lines[:-1])]

    def at(self, offset: int) -> int:
        """Where text[offset] is in the source."""
        index = bisect_right(self._offsets, offset) - 1
        return self._lines[index].start + offset - self._offsets[index]

    def lines(self, start: int, end: int) -> list[Line]:
        """Those of text[start:end]."""
        return [line_at(self._source, first, last) for first, last in self._ranges(start, end)]

    def copy(self, builder: BlockBuilder, start: int, end: int) -> None:
        """Add text[start:end] to the open block."""
        done = None
        for first, last in self._ranges(start, end):
            if done is not None and done + 1 == first and self._source[done] == "\n":
                builder.copy(done, first)
            elif done is not None:
                builder.put(" ", done, first)
            builder.copy(first, last)
            done = last

    def csv_rows(self, delimiter: str = ",") -> list[list[list[Line]]]:
        """The lines of each cell of each row."""
        rows: list[list[list[Line]]] = [[]]
        for field in re.finditer(_CSV_FIELD.format(re.escape(delimiter)), self.text):
            if rows[-1] or field[0].strip():
                rows[-1].append(self.lines(*field.span("plain" if field["quoted"] is None else "quoted")))
            if not field["end"]:
                break
            if field["end"] == "\n":
                rows.append([])
        return [row for row in rows if row]

    def _ranges(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        for index in range(bisect_right(self._offsets, start) - 1, bisect_right(self._offsets, end)):
            line, offset = self._lines[index], self._offsets[index]
            yield line.start + max(start - offset, 0), min(line.end, line.start + end - offset)
