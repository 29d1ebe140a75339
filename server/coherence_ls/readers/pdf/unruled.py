"""Tables without lines between their rows. A row's cells are drawn one after another, from left to right."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from coherence_ls.readers.pdf.grid import PROSE_WORDS, Grid, gaps, is_crossed, is_in_columns
from coherence_ls.readers.pdf.lines import lines_by_place
from coherence_ls.readers.pdf.shapes import Line, Table

_Band = list[Line]  # lines that stand side by side, or one that stands alone

_FEWEST_ROWS = 3
# In multiples of the type size:
_TALLEST_ROW = 14  # text that begins further up than this is the page's next column
_NEXT_LINE = 1.6


def with_unruled_tables(items: list[Line | Table]) -> Iterator[Line | Table]:
    for are_lines, run in groupby(items, lambda item: isinstance(item, Line)):
        if not are_lines:
            yield from run
            continue
        bands, start = _bands([line for line in run if isinstance(line, Line)]), 0
        while start < len(bands):
            end = _end_of_rows(bands, start)
            table = _table(bands[start:end])
            yield from [table] if table else (line for band in bands[start:end] for line in band)
            start = end


def _end_of_rows(bands: list[_Band], start: int) -> int:
    """Between two rows there may be some that fill only the first column."""
    end = start + 1
    for index in range(end, len(bands) if _is_row(bands[start]) else 0):
        row, line = bands[end - 1], bands[index][0]
        if _is_row(bands[index]):
            end = index + 1
        elif line.right >= row[-1].fragments[-1][0].left or line.size != row[0].size or index - end >= _FEWEST_ROWS:
            break
    return end


def _bands(lines: list[Line]) -> list[_Band]:
    bands: list[_Band] = []
    for line in lines:
        if bands and _is_beside(line, bands[-1][-1]):
            band = bands.pop()
            while bands and 0 <= bands[-1][-1].baseline - line.baseline + line.size / 2 < _TALLEST_ROW * line.size:
                band = bands.pop() + band  # the earlier lines of the cell on its left
            bands.append([*band, line])
        elif bands and _is_row(bands[-1]) and _wraps(line, bands[-1][-1]):
            bands[-1].append(line)
        else:
            bands.append([line])
    return bands


def _is_beside(line: Line, last: Line) -> bool:
    return line.left > last.right and 0 < last.baseline - line.baseline < _TALLEST_ROW * line.size


def _wraps(line: Line, last: Line) -> bool:
    """Whether it goes on with the cell in which the last line ended."""
    cell = last.fragments[-1]
    is_under = cell[0].left - line.size < line.left < cell[-1].right
    return is_under and 0 < line.baseline - last.baseline < _NEXT_LINE * line.size


def _is_row(band: _Band) -> bool:
    return len(band) > 1 or is_in_columns(band[0])


def _table(bands: list[_Band]) -> Table | None:
    tops = [min(line.baseline - line.size for line in band) for band in bands]
    wraps = any(len(band) > 2 for band in bands)
    if sum(map(_is_row, bands)) < _FEWEST_ROWS - wraps or any(low <= high for high, low in pairwise(tops)):
        return None
    words, page = [word for band in bands for line in band for word in line.words], bands[0][0].page
    lines = lines_by_place(words, page)
    inner = gaps(lines)
    crossing = sum(any(is_crossed(edge, line) for edge in inner) for line in lines)
    if len(words) >= PROSE_WORDS * sum(len(line.fragments) for line in lines) or crossing > len(lines) / 3:
        return None
    edges = [min(word.left for word in words), *inner, max(word.right for word in words)]
    top, bottom = min(word.middle for word in words) - 1, max(word.baseline for word in words)
    return Grid(words, edges, [top, *tops[1:], bottom], page).table()
