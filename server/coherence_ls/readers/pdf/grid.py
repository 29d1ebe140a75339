"""From the edges of a table's rows and columns to its cells."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from coherence_ls.model.document import Cell
from coherence_ls.readers.pdf.lines import lines_by_place, lines_of
from coherence_ls.readers.pdf.markers import LEADER, marker
from coherence_ls.readers.pdf.rulings import NEAR, joined
from coherence_ls.readers.pdf.shapes import Line, Rule, Table, Word

PROSE_WORDS = 7  # with so many words to the line, a column holds running text
_FILLED = 0.3  # with a smaller share of rows that hold two things, a grid is a drawing


def is_in_columns(line: Line) -> bool:
    columns = len(line.fragments) - (len(line.fragments[0]) == 1 and bool(marker(line.text)))
    return columns > 1 and not line.fixed_width and not LEADER.search(line.text)


def gaps(lines: list[Line]) -> list[float]:
    """The middles of the gaps that run through the lines which have the most columns, and those that fit them."""
    rows = sorted((line.fragments for line in lines if is_in_columns(line)), key=len, reverse=True)
    columns: list[Rule] = []
    for row in rows:
        wider = joined(columns + [Rule(0, fragment[0].left, fragment[-1].right) for fragment in row], NEAR)
        if len(wider) >= len(columns):
            columns = wider
    return [after.start - min((after.start - before.end) / 2, NEAR) for before, after in pairwise(columns)]


def is_crossed(edge: float, line: Line) -> bool:
    """Whether text runs over a column's edge. Words that stand close on either side of it do not."""
    if any(
        last.right < edge < word.left and word.left - last.right > line.size / 2 for last, word in pairwise(line.words)
    ):
        return False
    return any(words[0].left < edge - 4 * NEAR and edge + NEAR < words[-1].right for words in line.fragments)


class Grid:
    """Neighbouring places make one cell unless a line divides them or, where there are no lines, a gap."""

    def __init__(
        self,
        words: list[Word],
        edges: list[float],
        levels: list[float],
        page: int,
        across: list[Rule] | None = None,
        down: list[Rule] | None = None,
    ) -> None:
        self._edges, self._levels, self._page, self._across, self._down = edges, levels, page, across, down
        self._rows: list[list[Word]] = [[] for _ in levels[1:]]
        for word in words:
            if levels[0] < word.middle < levels[-1]:
                self._rows[bisect_right(levels, word.middle) - 1].append(word)

    def table(self) -> Table | None:
        width, cells = len(self._edges) - 1, list(self._cells())
        filled = sum(count > 1 for count in Counter(cell.row for cell, lines in cells if lines).values())
        if width < 2 or filled < _FILLED * len(self._rows) or (len(self._rows) < 2 and not self._down):
            return None
        numbers = sorted({cell.row for cell, _ in cells})
        cells = [(replace(cell, row=numbers.index(cell.row)), lines) for cell, lines in cells]
        return Table(cells, self._edges, self._levels[0], self._levels[-1], self._page)

    def _cells(self) -> Iterator[tuple[Cell, list[Line]]]:
        taken: set[tuple[int, int]] = set()
        width = len(self._edges) - 1
        for row in range(len(self._rows)):
            for column in range(width):
                if (row, column) in taken:
                    continue
                ends = (c for c in range(column + 1, width) if (row, c) in taken or self._has_side(row, c))
                right = next(ends, width)
                below = next((r for r in range(row + 1, len(self._rows)) if self._has_top(r, column)), len(self._rows))
                taken.update((r, c) for r in range(row, below) for c in range(column, right))
                words = [word for own in self._rows[row:below] for word in own if column <= self._column(word) < right]
                yield Cell(row, column, False, below - row, right - column), lines_of(words, self._page)

    def _column(self, word: Word) -> int:
        return bisect_right(self._edges, (word.left + word.right) / 2, 1, len(self._edges) - 1) - 1

    def _has_side(self, row: int, column: int) -> bool:
        edge, middle = self._edges[column], (self._levels[row] + self._levels[row + 1]) / 2
        if self._down:
            return any(rule.at == edge and rule.start < middle < rule.end for rule in self._down)
        return not any(is_crossed(edge, line) for line in lines_by_place(self._rows[row], self._page))

    def _has_top(self, row: int, column: int) -> bool:
        level, middle = self._levels[row], (self._edges[column] + self._edges[column + 1]) / 2
        return not self._across or any(
            abs(at - level) < NEAR and start < middle < end for at, start, end in self._across
        )
