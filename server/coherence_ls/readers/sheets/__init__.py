"""Spreadsheets: CSV, TSV and XLSX, as people save them."""

from pathlib import Path

from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.decoding import decode, read_bytes
from coherence_ls.readers.sheets.delimited import split
from coherence_ls.readers.sheets.formulas import escaped
from coherence_ls.readers.sheets.header import Header, find_header

__all__ = ["Header", "escaped", "find_header", "read_rows"]


def read_rows(path: Path) -> list[list[str]]:
    """The rows that are not empty, with their cells trimmed; of a workbook, those of its first visible sheet.

    Raises UnreadableError or OSError.
    """
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise UnreadableError("is in a format that cannot be read: save it as XLSX or CSV")
    data = read_bytes(path)
    if suffix != ".xlsx":
        return [[field.text for field in row] for row in split(decode(data))[1]]
    from coherence_ls.readers.sheets.workbook import read_sheets  # openpyxl is slow to import

    return [[cell.text for cell in row] for sheet in read_sheets(data)[:1] for row in sheet.rows.values()]
