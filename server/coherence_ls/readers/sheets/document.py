"""A spreadsheet as a standard: a parameter table, or else a table like any in a document."""

import re

from coherence_ls.model.document import PLACEHOLDER, Block, BlockKind, Cell, Document
from coherence_ls.readers.binary import Rendition
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.sheets.delimited import Field, Row, split
from coherence_ls.readers.sheets.header import Header
from coherence_ls.readers.sheets.numbers import BadCellError, Notation
from coherence_ls.readers.sheets.parameters import parameter_block, parameter_header

_FIGURE = re.compile(r"[-+<>≤≥ ]*\d[\d., \u00a0\u202f]*")  # a cell that is only a number
_THREE_DECIMALS = re.compile(r"(?<=\.\d{3})$")


def read(path: str, text: str) -> Document:
    delimiter, rows = split(text)
    sheets = _Sheets(text, delimiter)
    sheets.add(rows)
    return Document(path, sheets.builder.blocks, sheets.builder.starts, unread=tuple(sheets.unread))


def render(path: str, data: bytes) -> Rendition:
    """A workbook as text: each sheet's name, and then its rows with tabs between the cells."""
    from coherence_ls.readers.sheets.workbook import as_text, read_sheets  # openpyxl is slow to import

    text, tables, place_at = as_text(read_sheets(data))
    sheets = _Sheets(text, "\t")
    for name, rows in tables:
        sheets.builder.add(BlockKind.HEADING, name.start, name.end, level=1)
        sheets.add(rows)
    blocks, starts = sheets.builder.blocks, sheets.builder.starts
    places = tuple(map(place_at, starts))
    return Rendition(text, Document(path, blocks, starts, unread=tuple(sheets.unread), places=places))


class _Sheets:
    def __init__(self, text: str, delimiter: str) -> None:
        self.builder = BlockBuilder(text)
        self.unread: list[tuple[int, str]] = []
        self._delimiter = delimiter

    def add(self, rows: list[Row]) -> None:
        if header := parameter_header(rows):
            self._parameters(rows[header.row], rows[header.row + 1 :], header)
        else:
            self._table(rows)
        self.builder.close()

    def _parameters(self, names: Row, rows: list[Row], header: Header) -> None:
        column = header.columns["value"]
        values = (field.text for row in rows for field in row[column : column + 1] if not field.is_number)
        notation = Notation(self._delimiter, values)
        for row in rows:
            try:
                if self._delimiter == "," and any(field.text for field in row[len(names) :]):
                    raise BadCellError("has more cells than the header: put quotes round a cell that holds a comma")
                block = parameter_block(row, header, notation)
            except BadCellError as error:
                self._refuse(row[0], error)
                block = Block(BlockKind.FIELD, "", ())  # it keeps the row's place
            if block:
                self.builder.blocks.append(block)
                self.builder.starts.append(row[0].start)

    def _table(self, rows: list[Row]) -> None:
        """Rows of a single cell above the table are its title."""
        first = next((index for index, row in enumerate(rows) if sum(bool(f.text) for f in row) > 1), len(rows))
        for title in (field for row in rows[:first] for field in row if field.text):
            self.builder.add(BlockKind.CAPTION if first < len(rows) else BlockKind.PARAGRAPH, title.start, title.end)
        figures = [f for row in rows for f in row if not f.is_number and _FIGURE.fullmatch(f.text)]
        notation, is_figure = Notation(self._delimiter, (field.text for field in figures)), set(figures)
        for number, row in enumerate(rows[first:]):
            for column, field in enumerate(row):
                self.builder.open(BlockKind.CELL, field.start, cell=Cell(number, column, header=number == 0))
                text = self._figure(field, notation) if field in is_figure else " ".join(field.text.split())
                if field.is_number or field in is_figure:
                    text = _THREE_DECIMALS.sub("0", text)  # or some languages would read thousands
                self.builder.put(text, field.start, field.end)

    def _figure(self, field: Field, notation: Notation) -> str:
        try:
            return notation.plain(field.text)
        except BadCellError as error:
            self._refuse(field, error)
            return PLACEHOLDER

    def _refuse(self, field: Field, error: BadCellError) -> None:
        self.unread.append((field.start, str(error)))
