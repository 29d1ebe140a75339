"""Find the cells of the tables that are drawn with characters, and of those that are written as lists."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

from coherence_ls.model.document import Cell
from coherence_ls.readers.lightweight.lines import Line, line_at
from coherence_ls.readers.lightweight.writer import Writer
from coherence_ls.readers.rst.indents import margin, paragraph_end, under_marker

GRID_BORDER = re.compile(r"\+-[-+]*+(?<=\+)")
SIMPLE_BORDER = re.compile(r"=++(?:[ \t]++=++)++")
_SPAN_RULE = re.compile(r"-[- ]*+")
_COLUMN = re.compile(r"[-=]++")
_BULLET = re.compile(r"[-*+](?:\s++|$)")
_WIDEST = 200  # columns

Cells = list[tuple[Cell, list[Line]]]
Body = Callable[[list[Line]], None]


def write_cells(writer: Writer, cells: Cells, body: Body) -> None:
    for place, lines in cells:
        with writer.cell(place, lines[0].start):
            body(lines)


def in_rows(rows: list[list[list[Line]]], header_rows: int) -> Cells:
    return [
        (Cell(row, column, row < header_rows), lines)
        for row, cells in enumerate(rows)
        for column, lines in enumerate(cells)
    ]


def list_rows(source: str, lines: list[Line]) -> list[list[list[Line]]]:
    """The rows of a `list-table`: a list of lists."""
    return [_labelled(source, row, cells) for row in _items(source, lines) if (cells := _items(source, row))]


def _labelled(source: str, row: list[Line], cells: list[list[Line]]) -> list[list[Line]]:
    """A row may have labels before its cells. They go into the first."""
    before = takewhile(lambda line: not _BULLET.match(source, line.start, line.end), row)
    labels = [line._replace(indent=margin(cells[0])) for line in before if source.startswith(".. _", line.start)]
    return [[*labels, *cells[0]], *cells[1:]]


def _items(source: str, lines: list[Line]) -> list[list[Line]]:
    items, index = [], 0
    while index < len(lines):
        if bullet := _BULLET.match(source, lines[index].start, lines[index].end):
            content, index = under_marker(lines, index, bullet.end(), hangs=False)
            items.append(content)
        else:
            index += 1
    return items


class _Drawn:
    """A line as it is drawn, where a wide letter takes two columns and an accent none."""

    def __init__(self, source: str, line: Line, left: int) -> None:
        self._source, self._line = source, line
        self._margin = max(line.indent - left, 0)
        text = source[line.start : line.end]
        self._offsets: Sequence[int] = range(len(text))
        if not text.isascii() or "\t" in text:
            self._offsets = self._columns(text, line.indent)
            text = "".join(text[offset] for offset in self._offsets).replace("\t", " ")
        self.text = " " * self._margin + text

    def part(self, first: int, last: int) -> Line:
        """What is drawn from one column up to another."""
        line = line_at(self._source, self._offset(first), self._offset(last))
        return line._replace(indent=line.indent + max(self._margin - first, 0))

    def _offset(self, column: int) -> int:
        column = max(column - self._margin, 0)
        return self._line.start + self._offsets[column] if column < len(self._offsets) else self._line.end

    @staticmethod
    def _columns(text: str, indent: int) -> list[int]:
        offsets: list[int] = []
        for offset, letter in enumerate(text):
            if letter == "\t":
                offsets += [offset] * (8 - (indent + len(offsets)) % 8)
            elif not unicodedata.combining(letter):
                offsets += [offset] * (2 if unicodedata.east_asian_width(letter) in "WF" else 1)
        return offsets


def grid_cells(source: str, lines: list[Line], first: int) -> tuple[Cells, int]:
    """The cells of a grid table, and the index of the line after it."""
    end = first
    while end < len(lines) and source.startswith(("+", "|"), lines[end].start, lines[end].end):
        end += 1
    drawn = [_Drawn(source, line, line.indent) for line in lines[first:end]]
    texts = [line.text for line in drawn]
    boxes = _boxes(texts)
    tops = sorted({edge for top, _, bottom, _ in boxes for edge in (top, bottom)})
    lefts = sorted({edge for _, left, _, right in boxes for edge in (left, right)})
    head_end = next((index for index, text in enumerate(texts) if text.startswith("+=")), 0)
    cells = []
    for top, left, bottom, right in boxes:
        row, column = bisect_left(tops, top), bisect_left(lefts, left)
        place = Cell(row, column, top < head_end, bisect_left(tops, bottom) - row, bisect_left(lefts, right) - column)
        cells.append((place, [line.part(left + 1, right) for line in drawn[top + 1 : bottom]]))
    is_whole = boxes and all(text[lefts[-1] :] in ("+", "|") for text in texts)
    return cells if is_whole else _ragged_cells(drawn, head_end), end


def _boxes(texts: list[str]) -> list[tuple[int, int, int, int]]:
    """The top, left, bottom and right of each cell, in reading order."""
    boxes: list[tuple[int, int, int, int]] = []
    corners: dict[int, set[int]] = {0: {0}}
    for top, text in enumerate(texts[:-2]):
        right = 0
        for left in sorted(corners.get(top, ()))[:_WIDEST]:
            while left >= right and text[left : left + 2] in ("+-", "+=", "++"):
                right = _right_edge(text, texts[top + 1], left)
                if right < 0 or texts[top + 1][right] != "|" or not (bottom := _bottom_edge(texts, top, left, right)):
                    return boxes
                boxes.append((top, left, bottom, right))
                corners.setdefault(bottom, set()).add(left)
                left = right
    return boxes


def _right_edge(rule: str, below: str, left: int) -> int:
    right = rule.find("+", left + 1, len(below))
    while right >= 0 and below[right] != "|":
        right = rule.find("+", right + 1, len(below))
    return right


def _bottom_edge(texts: list[str], top: int, left: int, right: int) -> int:
    for bottom in range(top + 2, len(texts)):
        side = texts[bottom][left : right + 1]
        if side[:1] == side[-1:] == "+" and not side.strip("+-="):
            return bottom
    return 0


def _ragged_cells(drawn: list[_Drawn], head_end: int) -> Cells:
    """While a cell is being typed in, its bars are out of line. Go by their order then."""
    rows: list[list[list[Line]]] = [[]]
    header_rows = 0
    for index, line in enumerate(drawn):
        if line.text[0] == "+":
            header_rows = len(rows) - 1 if index == head_end else header_rows
            rows.append([])
            continue
        bars = [bar.start() for bar in re.finditer(r"(?<!\S)\||\|(?=\s|$)", line.text)]
        for column, (left, right) in enumerate(pairwise(bars)):
            if column == len(rows[-1]):
                rows[-1].append([])
            rows[-1][column].append(line.part(left + 1, right))
    return in_rows([row for row in rows if row], header_rows)


def simple_cells(source: str, lines: list[Line], first: int) -> tuple[Cells, int]:
    """The cells of a simple table, and the index of the line after it."""
    borders, left = [first], lines[first].indent
    for index in range(first + 1, len(lines)):
        indent, start, end = lines[index]
        if indent == left and SIMPLE_BORDER.fullmatch(source, start, end):
            borders.append(index)
            if len(borders) == 3 or index + 1 == len(lines) or lines[index + 1].is_blank:
                break
    end = borders[-1] + 1 if len(borders) > 1 else paragraph_end(lines, first)
    drawn = [_Drawn(source, line, left) for line in lines[first:end]]
    columns = _starts(drawn[0].text)
    head_end = borders[1] - first if len(borders) == 3 else 0
    cells: Cells = []
    for row, (top, bottom) in enumerate(_simple_rows(drawn, columns[1])):
        is_ruled = bottom < len(drawn) and _SPAN_RULE.fullmatch(drawn[bottom].text)
        starts = sorted({0, *_starts(drawn[bottom].text)} & set(columns)) if is_ruled else columns
        edges = [_edges(line.text, starts) for line in drawn[top:bottom]]
        for place, (start, following) in enumerate(pairwise([*starts, columns[-1] + 1])):
            column = bisect_left(columns, start)
            cell = Cell(row, column, top < head_end, 1, bisect_left(columns, following) - column)
            parts = zip(drawn[top:bottom], edges, strict=True)
            cells.append((cell, [line.part(edge[place], edge[place + 1]) for line, edge in parts]))
    return cells, end


def _starts(rule: str) -> list[int]:
    return [column.start() for column in _COLUMN.finditer(rule)][:_WIDEST]


def _edges(text: str, starts: list[int]) -> list[int]:
    """Where the columns begin in one line. Text that runs over an edge is not cut in the middle of a word."""
    edges = [0]
    for start in starts[1:]:
        edge = max(start, edges[-1])
        while edge < len(text) and text[edge - 1] != " " != text[edge]:
            edge += 1
        edges.append(edge)
    return [*edges, len(text)]


def _simple_rows(drawn: list[_Drawn], second_column: int) -> list[tuple[int, int]]:
    """The first and the end of each row's lines. A line with nothing in the first column goes on with the row."""
    rows: list[tuple[int, int]] = []
    is_open = False
    for index, line in enumerate(drawn):
        if SIMPLE_BORDER.fullmatch(line.text) or (_SPAN_RULE.fullmatch(line.text) and "--" in line.text):
            is_open = False
        elif is_open and not line.text[:second_column].strip():
            rows[-1] = rows[-1][0], index + 1
        elif line.text.strip():
            rows.append((index, index + 1))
            is_open = True
    return rows
