"""Numbers as spreadsheets save them, with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable

_NUMBER = re.compile(r"(?<![\w.,])\d++(?:[.,]\d++|[ \u00a0\u202f'’]\d{3}(?![\d/]))*+")
_SPACING = re.compile(r"[^\d.,]")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # 1.234
_DECIMAL = re.compile(r"\d+([.,])\d+")  # 0,5
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<group>[.,])\d{3}(?:(?P=group)\d{3})*(?:(?!(?P=group))(?P<mark>[.,])\d+)?")


class BadCellError(Exception):
    """The message names the value and the fix."""


class Notation:
    """How one file writes numbers."""

    def __init__(self, delimiter: str, cells: Iterable[str]) -> None:
        usual = "," if delimiter == ";" else "."
        numbers = (number for cell in cells for number in _NUMBER.findall(cell) if not _EITHER.fullmatch(number))
        used = {found[1] for number in numbers if (found := _DECIMAL.fullmatch(number))}
        self._trusted = usual if used <= {usual} else ""  # the mark that is decimal even before three digits

    def plain(self, cell: str) -> str:
        """The cell with decimal points and without thousands marks."""
        return _NUMBER.sub(lambda found: self._number(found[0]), cell)

    def _number(self, written: str) -> str:
        if (either := _EITHER.fullmatch(written)) and either[1] != self._trusted:
            whole = written.replace(either[1], "")
            raise BadCellError(f'"{written}" is ambiguous: write {whole} for thousands, or {written}0 for a decimal')
        number = _SPACING.sub("", written)
        if _DECIMAL.fullmatch(number):
            return number.replace(",", ".")
        if grouped := _GROUPED.fullmatch(number):  # 1.234,5 or 1,234,567
            return number.replace(grouped["group"], "").replace(",", ".")
        return number
