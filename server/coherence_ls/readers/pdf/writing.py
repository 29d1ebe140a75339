"""Write the rendition, one paragraph or row of a table to a line, and make the blocks of it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from coherence_ls.model.document import PLACEHOLDER, BlockKind, Cell, Document, MarkKind
from coherence_ls.readers import labels
from coherence_ls.readers.binary import Rendition
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.pdf.hyphens import Hyphens
from coherence_ls.readers.pdf.markers import BULLET
from coherence_ls.readers.pdf.roles import Part
from coherence_ls.readers.pdf.shapes import Line, Style, Table

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff]")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾][⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾,]*")
_TAKES_POWER = re.compile(r"(?:(?<![\d.,])(?:10|2)|(?<![^\W\d])[^\W\d]{1,2})$")  # 10⁶, mm², s⁻¹
_PAGE_REFERENCE = re.compile(r"(?<![ .·…_])[ .·…_]++(?:\d{1,4}|[ivx]{1,6})$")
_FIELD = re.compile(r"[A-Z][^:.]{1,40}: [^.]*(?:\.\d[^.]*)*")  # "Rated load: 5 kN", with no full stop


class _Run(NamedTuple):
    start: int
    end: int
    mark: MarkKind | None = None
    is_prose: bool = True


class _Block(NamedTuple):
    kind: BlockKind
    runs: list[_Run]
    start: int
    level: int = 0
    label: str = ""
    cell: Cell | None = None


class Writer:
    def __init__(self, hyphens: Hyphens, body: Style) -> None:
        self._hyphens, self._body = hyphens, body
        self._text: list[str] = []
        self._length = 0
        self._blocks: list[_Block] = []
        self._turns: list[tuple[int, int]] = []  # where each page's text begins or is taken up again

    def write(self, parts: Iterable[Part | Table]) -> None:
        for part in parts:
            if isinstance(part, Table):
                self._table(part)
            else:
                self._part(part)

    def rendition(self, path: str, unread: tuple[tuple[int, str], ...]) -> Rendition:
        text = "".join(self._text)
        builder = BlockBuilder(text)
        for block in self._blocks:
            builder.open(block.kind, block.start, block.level, block.label, block.cell)
            _fill(builder, block.runs)
        builder.close()
        ends = [*builder.starts[1:], len(text)][: len(builder.starts)]
        places = tuple(self._place(start, end) for start, end in zip(builder.starts, ends, strict=True))
        return Rendition(text, Document(path, builder.blocks, builder.starts, unread=unread, places=places))

    def _place(self, start: int, end: int) -> str:
        turns = (bisect_right(self._turns, offset, key=lambda turn: turn[0]) for offset in (start, max(start, end - 1)))
        first, last = (self._turns[max(turn - 1, 0)][1] for turn in turns)
        return f"page {first}" if last <= first else f"pages {first}–{last}"

    def _part(self, part: Part) -> None:
        start, first, kind = self._length, len(self._text), part.kind
        runs = list(self._runs(part.lines, marked=kind is not BlockKind.HEADING))
        text = "".join(self._text[first:])
        bullet = BULLET.match(text)
        if kind is BlockKind.CODE:
            runs = [_Run(start, self._length, is_prose=False)]
        elif kind is BlockKind.CONTENTS and (reference := _PAGE_REFERENCE.search(text)):
            runs = [_Run(start, start + reference.start())]
        elif bullet:
            runs = [run._replace(start=max(run.start, start + bullet.end())) for run in runs]
        elif kind is BlockKind.PARAGRAPH and len(part.lines) == 1 and _FIELD.fullmatch(text):
            kind = kind if labels.CAPTION.match(text) or labels.heading_label(text) else BlockKind.FIELD
        label = labels.BULLET if bullet and kind is BlockKind.ITEM else ""
        self._blocks.append(_Block(kind, [run for run in runs if run.start < run.end], start, part.level, label))
        self._add("\n")

    def _table(self, table: Table) -> None:
        for row, cells in groupby(table.cells, lambda entry: entry[0].row):
            for index, (cell, lines) in enumerate(cells):
                self._add(" | " if index else "")
                start = self._length
                place = replace(cell, header=row == 0 and _has_header(table))
                self._blocks.append(_Block(BlockKind.CELL, list(self._runs(lines, marked=True)), start, cell=place))
            self._add("\n")

    def _runs(self, lines: list[Line], marked: bool) -> Iterator[_Run]:
        for line, following in zip(lines, [*lines[1:], None][: len(lines)], strict=True):
            if not self._turns or self._turns[-1][1] != line.page:
                self._turns.append((self._length, line.page))
            is_broken = following is not None and self._hyphens.only_breaks(line.text, following.text)
            for index, word in enumerate(line.words):
                start, mark = self._length, self._mark(word.style) if marked else None
                if index and word.spaced:
                    yield _Run(start, self._add(" "), mark if self._mark(line.words[index - 1].style) is mark else None)
                before = line.words[index - 1].text if index and not word.spaced else ""
                is_note = _RAISED.fullmatch(word.text) and (word.text[0] == "⁽" or not _TAKES_POWER.search(before[-4:]))
                text = word.text[:-1] if is_broken and word is line.words[-1] else word.text
                yield _Run(self._length, self._add(_UNPRINTABLE.sub("•", text)), mark, not is_note)
            if following and not (line.text.endswith(("-", "/", "\u00ad")) and line.text[-2:-1] not in " "):
                yield _Run(self._length, self._add(" "), mark if following.words[0].style == word.style else None)

    def _mark(self, style: Style) -> MarkKind | None:
        if style.fixed_width and not self._body.fixed_width:
            return MarkKind.CODE
        if style.bold and not self._body.bold:
            return MarkKind.STRONG
        return MarkKind.EMPHASIS if style.italic else None

    def _add(self, text: str) -> int:
        self._text.append(text)
        self._length += len(text)
        return self._length


def _has_header(table: Table) -> bool:
    """A table of keys and values may begin at once, with a figure in its first row."""
    first = [lines[0] for cell, lines in table.cells[:2] if cell.row == 0 and lines]
    return len(table.edges) > 3 or len(first) < 2 or first[1].bold or not first[1].text[0].isdigit()


def _fill(builder: BlockBuilder, runs: list[_Run]) -> None:
    for mark, alike in groupby(runs, lambda run: run.mark):
        if mark:
            builder.begin_mark(mark)
        for start, end, _, is_prose in alike:
            if is_prose:
                builder.copy(start, end)
            else:
                builder.put(PLACEHOLDER, start, end)
        if mark:
            builder.end_mark(mark)
