"""The cells of an XLSX file, as the text that the spreadsheet shows."""

import warnings
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

import openpyxl  # refuses XML entities, because defusedxml is installed
from msgspec import Struct

from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.sheets.delimited import Field, Row
from coherence_ls.readers.sheets.formulas import unescaped

UNPACKED_LIMIT = 50_000_000
CELL_LIMIT = 2_000_000  # empty ones too: a small file can place a cell very far out
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Shown(NamedTuple):
    text: str
    is_number: bool = False


class Sheet(Struct, frozen=True):
    name: str
    rows: dict[int, list[Shown]]  # those that are not empty, by their number


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets that hold something. A formula gives its last saved result."""
    if data.startswith(_COMPOUND_FILE):
        raise UnreadableError("has a password, or is in the old XLS format: save it as XLSX without a password")
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > UNPACKED_LIMIT:
            raise UnreadableError(f"unpacks to more than the limit of {UNPACKED_LIMIT // 1_000_000} MB: split it")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that would be lost on saving
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = list(_sheets(sheet for sheet in book.worksheets if sheet.sheet_state == "visible"))
    except UnreadableError:
        raise
    except Exception as error:  # openpyxl lets through whatever the damage happens to cause
        raise UnreadableError("is damaged, declares XML entities or is not XLSX: save it again as XLSX") from error
    return [sheet for sheet in sheets if sheet.rows]


def as_text(sheets: list[Sheet]) -> tuple[str, list[tuple[Field, list[Row]]], Callable[[int], str]]:
    """The text, each sheet's name and rows in it, and a function that names the place at an offset."""
    lines: list[str] = []
    starts, places = [0], []

    def write(cells: list[Shown], place: str) -> Row:
        row, start = [], starts[-1]
        for text, is_number in cells:
            row.append(Field(text, start, start + len(text), is_number))
            start += len(text) + 1
        lines.append("\t".join(cell.text for cell in cells).replace("\r", " ").replace("\n", " ") + "\n")
        starts.append(start)
        places.append(place)
        return row

    tables = []
    for sheet in sheets:
        [name] = write([Shown(sheet.name)], f"sheet {sheet.name}")
        tables.append((name, [write(row, f"sheet {sheet.name}, row {number}") for number, row in sheet.rows.items()]))
    return "".join(lines), tables, lambda offset: places[bisect_right(starts, offset) - 1]


def _sheets(sheets: Iterable[Any]) -> Iterator[Sheet]:
    count = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = {}
        for number, cells in enumerate(sheet.iter_rows(), 1):
            count += len(cells) + 1
            if count > CELL_LIMIT:
                raise UnreadableError(f"has more than {CELL_LIMIT:,} cells: split it")
            if any(cell.value is not None for cell in cells):
                rows[number] = [Shown(_shown(cell), isinstance(cell.value, int | float)) for cell in cells]
        yield Sheet(sheet.title, {number: row for number, row in rows.items() if any(cell.text for cell in row)})


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return unescaped(str(value).strip())
    if cell.number_format.endswith("%") and not cell.number_format.endswith("\\%"):
        return f"{_number(value * 100)}%"
    return _number(value)


def _number(value: float) -> str:
    """To the 15 digits that a spreadsheet keeps, and without an exponent."""
    return format(Decimal(f"{value:.15g}"), "f")
