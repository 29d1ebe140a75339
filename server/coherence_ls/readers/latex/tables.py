"""The cells of a tabular, as its ampersands and line ends come."""

import re

from msgspec.structs import replace

from coherence_ls.model.document import BlockKind, Cell
from coherence_ls.readers.builder import BlockBuilder

_MOST_HEADER_ROWS = 4
_WIDEST_SPAN = 64
_VALUE = re.compile(r"\W{0,3}\d")


class Table:
    def __init__(self, builder: BlockBuilder, level: int, depth: int) -> None:
        self.depth = depth  # an ampersand or a line end within an argument is not the table's
        self._builder = builder
        self._level = level
        self._first_block = len(builder.blocks)
        self._row = self._column = 0
        self._columns = self._rows = 1  # of the open cell
        self._covered_until: dict[int, int] = {}
        self._rules: set[int] = set()  # the rows that have a line above them
        self._header_rows = 0

    def begin_cell(self, start: int) -> None:
        self._builder.open(BlockKind.CELL, start, self._level, cell=Cell(self._row, self._column))

    def merge(self, rows: int = 1, columns: int = 1) -> None:
        self._rows = min(max(self._rows, rows), _WIDEST_SPAN)
        self._columns = min(max(self._columns, columns), _WIDEST_SPAN)

    def end_cell(self, position: int) -> None:
        builder = self._builder
        if builder.kind is not BlockKind.CELL:
            self.begin_cell(position)
        builder.close()
        block = builder.blocks[-1]
        if not block.text and self._covered_until.get(self._column, 0) > self._row:
            del builder.blocks[-1], builder.starts[-1]
        elif self._rows > 1 or self._columns > 1:
            builder.blocks[-1] = replace(block, cell=Cell(self._row, self._column, False, self._rows, self._columns))
            columns = range(self._column, self._column + self._columns)
            self._covered_until.update(dict.fromkeys(columns, self._row + self._rows))
        self._column += self._columns
        self._columns = self._rows = 1

    def end_row(self, position: int) -> None:
        if self._column or self._builder.kind is BlockKind.CELL:
            self.end_cell(position)
            self._row, self._column = self._row + 1, 0

    def rule(self, ends_header: bool) -> None:
        self._rules.add(self._row)
        if ends_header and not self._header_rows and self._row <= _MOST_HEADER_ROWS:
            self._header_rows = self._row

    def finish(self, position: int) -> None:
        self.end_row(position)
        blocks = self._builder.blocks
        header_rows = self._header_rows or self._has_header()
        for index in range(self._first_block, len(blocks)):
            if (cell := blocks[index].cell) and cell.row < header_rows:
                blocks[index] = replace(blocks[index], cell=replace(cell, header=True))

    def _has_header(self) -> bool:
        """The first row is one if a rule sets it apart, or if it holds no value."""
        if 1 in self._rules and 2 not in self._rules:
            return True
        blocks = self._builder.blocks[self._first_block :]
        return not any(block.cell and block.cell.row == 0 and _VALUE.match(block.text) for block in blocks)
