"""Find the row that names the columns, below whatever title stands above it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from unicodedata import normalize

from msgspec import Struct

_NOT_OF_THE_NAME = re.compile(r"\([^()]*\)|[\W_]")  # "Other_Names (optional):" is "othernames"


class Header(Struct, frozen=True):
    row: int  # its index; the data follows
    columns: dict[str, int]  # for each wanted column that is there

    def cell(self, row: Sequence[str], column: str) -> str:
        """Empty if there is no such column, or the row ends before it."""
        index = self.columns.get(column, len(row))
        return row[index] if index < len(row) else ""


def find_header(
    rows: Iterable[Sequence[str]], wanted: Mapping[str, Iterable[str]], required: Collection[str]
) -> Header | None:
    """The first row that has all required columns. `wanted` gives the other names that each column may go by.

    Letter case, accents, spaces, punctuation and remarks in brackets make no difference.
    """
    known = {plain_name(name): column for column, names in wanted.items() for name in (column, *names)}
    for number, row in enumerate(rows):
        columns: dict[str, int] = {}
        for index, cell in enumerate(row):
            if column := known.get(plain_name(cell)):
                columns.setdefault(column, index)
        if columns and all(column in columns for column in required):
            return Header(number, columns)
    return None


def plain_name(name: str) -> str:
    return _NOT_OF_THE_NAME.sub("", normalize("NFKD", name).casefold()) or name.replace(" ", "")
