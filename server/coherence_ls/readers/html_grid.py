"""The places of cells in a table whose merged cells are written only once."""

from coherence_ls.model.document import Cell

_WIDEST_SPAN = 64


class Grid:
    """Gives each cell of a table its place, past the merged cells from above."""

    def __init__(self) -> None:
        self.row = -1
        self.in_head = False
        self._column = 0
        self._row_is_empty = False
        self._taken_until: dict[int, int] = {}

    def next_row(self) -> None:
        if not self._row_is_empty:
            self.row, self._column, self._row_is_empty = self.row + 1, 0, True

    def place(self, header: bool, rows: int, columns: int) -> Cell:
        self.row, self._row_is_empty = max(self.row, 0), False
        while self._taken_until.get(self._column, 0) > self.row:
            self._column += 1
        rows, columns = min(rows, _WIDEST_SPAN), min(columns, _WIDEST_SPAN)
        cell = Cell(self.row, self._column, header or self.in_head, rows, columns)
        self._column += columns
        if rows > 1 and self._column <= _WIDEST_SPAN:
            self._taken_until.update(dict.fromkeys(range(cell.column, self._column), self.row + rows))
        return cell
