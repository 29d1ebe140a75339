"""Find the cells of a table, with their spans and header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coherence_ls.model.document import Cell
from coherence_ls.readers.asciidoc.syntax import Options
from coherence_ls.readers.html_grid import Grid
from coherence_ls.readers.lightweight.lines import Line, Passage

# What may stand before a cell's bar: "2+", ".3+^", "2*a"
_SPECIFIER = (
    r"(?:(?<!\S)(?:(?P<columns>\d{1,2})?(?:\.(?P<rows>\d{1,2}))?\+|(?P<copies>\d{1,2})\*)?"
    r"[<^>]?(?:\.[<^>])?(?P<style>[adehlms])?)?(?<!\\)"
)
_COLUMN = re.compile(r"\s*+(?:(\d{1,2})\*)?.*?([adehlms]?)")  # 2*^1a
_CSV_DELIMITERS = {"csv": ",", "tsv": "\t", "dsv": ":", ",": ",", ":": ":"}


class Written(NamedTuple):
    lines: list[Line]
    is_on_first_line: bool
    style: str = ""
    rows: int = 1
    columns: int = 1


def cells(source: str, lines: list[Line], sign: str, options: Options) -> Iterator[tuple[Cell, Written]]:
    """The cells of the lines between the delimiters, which begin with `sign`."""
    written = list(_written(Passage(source, lines), sign, options))
    styles = _column_styles(options.named.get("cols", ""))
    width = len(styles) or sum(cell.columns for cell in written if cell.is_on_first_line) or 1
    is_set_off = len(lines) > 1 and not lines[0].is_blank and lines[1].is_blank
    has_header = "header" in options.flags or (is_set_off and "noheader" not in options.flags)
    grid = Grid()
    grid.next_row()
    filled: dict[int, int] = {}  # how many columns of each row are taken
    for cell in written:
        while filled.get(grid.row, 0) >= width:
            filled[grid.row + 1] = filled.get(grid.row + 1, 0) % width
            grid.next_row()
        place = grid.place(has_header and grid.row == 0, cell.rows, cell.columns)
        for row in range(place.row, place.row + place.rows):
            filled[row] = filled.get(row, 0) + place.columns
        yield place, cell._replace(style=cell.style or "".join(styles[place.column : place.column + 1]))


def _column_styles(cols: str) -> list[str]:
    if cols.isdecimal() and len(cols) < 3:
        return [""] * int(cols)
    columns = (_COLUMN.fullmatch(column.rstrip()) for column in re.split("[,;]", cols) if cols)
    return [column[2] for column in columns if column for _ in range(int(column[1] or 1))]


def _written(passage: Passage, sign: str, options: Options) -> Iterator[Written]:
    separator = options.named.get("separator", "")[:1]
    if delimiter := _CSV_DELIMITERS.get(options.named.get("format", sign)):
        for index, row in enumerate(passage.csv_rows(separator or delimiter)):
            yield from (Written(lines, index == 0) for lines in row)
        return
    text = passage.text
    bars = list(re.finditer(_SPECIFIER + re.escape(separator or "|"), text))
    first_line_end = (text + "\n").find("\n", bars[0].end()) if bars else 0
    for bar, end in zip(bars, [*(bar.start() for bar in bars[1:]), len(text)], strict=False):
        spans = (max(int(bar[name] or 1), 1) for name in ("rows", "columns"))
        cell = Written(passage.lines(bar.end(), end), bar.start() < first_line_end, bar["style"] or "", *spans)
        yield from [cell] * int(bar["copies"] or 1)
