"""The headers above each cell of a table, and its neighbours in the row."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from coherence_ls.model.context import Context, Neighbour
from coherence_ls.model.document import PLACEHOLDER, Block, Cell
from coherence_ls.readers.words import any_of, words

_Row = list[tuple[Cell, str]]
_WIDEST = 40  # neighbours; each cell of a wider row knows only the first ones
_MOST_HEADER_ROWS = 4
_VALUE = re.compile(r"[\W]{0,3}\d")
_TITLE = re.compile(rf"{any_of(words('tables'))} [A-Z]{{0,3}}[-.]?\d")  # "Table 3", "Table B-2"


def cell_contexts(blocks: Sequence[Block], around: Context) -> list[Context]:
    """One context for each cell of a table."""
    rows = _rows(blocks)
    header_rows = _header_rows(rows)
    headers = _column_headers(rows[:header_rows])
    found = [around] * sum(map(len, rows[:header_rows]))
    merged: _Row = []  # cells that reach down from the rows above
    section = around
    for row in rows[header_rows:]:
        merged = [(cell, text) for cell, text in merged if cell.row + cell.rows > row[0][0].row]
        if _is_banner(row, len(headers)) and not merged:
            section = replace(around, headings=(*around.headings, row[0][1]))
            found += [around] * len(row)
            continue
        merged = sorted(merged + row, key=lambda entry: entry[0].column)[:_WIDEST]
        neighbours = [Neighbour(cell.column, " ".join(_above(cell, headers)), text) for cell, text in merged]
        for cell, _ in row:
            others = tuple(neighbour for neighbour in neighbours if neighbour.column != cell.column)
            found.append(replace(section, column_headers=_above(cell, headers), row=others))
    return found


def _rows(blocks: Sequence[Block]) -> list[_Row]:
    rows: dict[int, _Row] = {}
    for block in blocks:
        if block.cell:
            rows.setdefault(block.cell.row, []).append((block.cell, block.text.strip(PLACEHOLDER + " ")))
    return list(rows.values())


def _header_rows(rows: list[_Row]) -> int:
    """Those marked as such, and those below that go on with them: a pipe table can mark only one."""
    count = 0
    while count < len(rows) and all(cell.header or not text for cell, text in rows[count]):
        count += 1
    if count == len(rows) > 1:
        return 1
    while 0 < count < min(len(rows) - 1, _MOST_HEADER_ROWS) and _continues_header(rows[:count], rows[count]):
        count += 1
    if count == 1 and len(rows) > 3 and _names_figures(rows[0], rows[1], rows[2:]):
        count += 1
    if count <= 1 and len(rows) > 3 and _is_title(rows[0]) and _heads_bare_numbers(rows[1], rows[2:]):
        count = 2
    return count


def _continues_header(above: list[_Row], row: _Row) -> bool:
    texts = [text for _, text in row]
    has_gaps = any(not text for _, text in above[-1][1:])
    has_values = any(_VALUE.match(text) for text in texts)
    if not any(texts[1:]):
        return False
    if row[0][0].column > 0:
        return True  # the first header reaches down beside it
    if not texts[0]:
        return has_gaps or not has_values
    is_under_title = has_gaps and len(texts) > 2 and sum(bool(text) for _, text in above[-1]) == 1
    return is_under_title and not has_values


def _names_figures(top: _Row, row: _Row, body: list[_Row]) -> bool:
    """Whether a row of words stands between a header with a gap and columns of figures: all, or one under the gap."""
    named = {column for cell, text in top if text for column in range(cell.column, cell.column + cell.columns)}
    gaps = {cell.column for cell, _ in row} - named
    if len(row) < 3 or not gaps:
        return False
    is_words = all(any(map(str.isalpha, text)) and not _VALUE.match(text) for _, text in row[1:])
    filled = [(cell.column, text) for below in body for cell, text in below[1:] if text]
    worded = {column for column, text in filled if not _VALUE.match(text)}
    return is_words and (not worded or any(column in gaps - worded for column, _ in filled))


def _is_title(row: _Row) -> bool:
    """A caption that is set as the first row, whole or cut up by the columns."""
    return bool(_TITLE.match(row[0][1])) and not any(_TITLE.match(text) for _, text in row[1:])


def _heads_bare_numbers(row: _Row, body: list[_Row]) -> bool:
    """Whether a row of words stands over a column of numbers that have no unit of their own."""
    filled = [(cell.column, text) for below in body for cell, text in below if text and cell.column]
    worded = {column for column, text in filled if any(map(str.isalpha, text))}
    return any(column not in worded for column, _ in filled) and not any(_VALUE.match(text) for _, text in row)


def _column_headers(rows: list[_Row]) -> dict[int, tuple[str, ...]]:
    headers: dict[int, tuple[str, ...]] = {}
    for index, row in enumerate(rows[-_MOST_HEADER_ROWS * 2 :], 1):
        spread = ""
        group: tuple[str, ...] = ()
        for cell, text in row:
            # An empty cell continues the one on its left, if both lie under one header and over a further row.
            if text or index == len(rows) or headers.get(cell.column, ()) != group:
                spread, group = text, headers.get(cell.column, ())
            for column in range(cell.column, cell.column + cell.columns):
                above = headers.setdefault(column, ())
                if spread and spread not in above:
                    headers[column] = (*above, spread)
    return headers


def _above(cell: Cell, headers: dict[int, tuple[str, ...]]) -> tuple[str, ...]:
    """For a merged cell, only the headers that all its columns share."""
    first = headers.get(cell.column, ())
    if cell.columns == 1:
        return first
    last = headers.get(cell.column + cell.columns - 1, ())
    return tuple(header for header in first if header in last)


def _is_banner(row: _Row, width: int) -> bool:
    """A row that only names the group of rows below it."""
    (first, text), *others = row
    spans_table = first.columns >= width > 1 or (width > 2 and len(row) == width)
    return spans_table and bool(text) and not any(map(str.isdigit, text)) and not any(text for _, text in others)
