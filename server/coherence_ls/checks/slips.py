"""What the local checks share: a fault that one passage shows by itself, and a table as rows of values."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from coherence_ls.checks.base import Check
from coherence_ls.extract.quantities import find_quantities
from coherence_ls.extract.quantities.words import words_of
from coherence_ls.model.document import PLACEHOLDER, Block
from coherence_ls.model.values import Amount, Quantity


class Place(Struct, frozen=True):
    """Counts blocks from the start of its passage, so that it holds wherever the passage moves."""

    block: int
    start: int
    end: int


class Change(Struct, frozen=True):
    title: str
    edits: tuple[tuple[Place, str], ...]


class Slip(Struct, frozen=True):
    check: Check
    place: Place
    message: str
    changes: tuple[Change, ...] = ()
    related: tuple[tuple[Place, str], ...] = ()
    certain: bool = True  # else it rests on how the passage was read


class Written(Struct, frozen=True):
    """An amount with the text of its block."""

    block: int
    source: str
    amount: Amount

    @property
    def text(self) -> str:
        return self.source[self.amount.start : self.amount.end]

    @property
    def place(self) -> Place:
        return Place(self.block, self.amount.start, self.amount.end)

    def change_to(self, text: str) -> Change:
        return Change(f"Change {self.text} to {text}", ((self.place, text),))


class Table:
    """The cells of a table without merged cells in its body."""

    def __init__(self, blocks: Sequence[Block], language: str) -> None:
        self.blocks, self.language = blocks, language
        self.headers: dict[int, str] = {}
        rows: dict[int, dict[int, int]] = {}
        for index, block in enumerate(blocks):
            if cell := block.cell:
                if not rows and (cell.header or cell.row == 0):
                    for column in range(cell.column, cell.column + cell.columns):
                        self.headers[column] = f"{self.headers.get(column, '')} {block.text}".strip()
                else:
                    rows.setdefault(cell.row, {})[cell.column] = index
        self.rows = list(rows.values())  # each maps a column to a block

    def text(self, row: dict[int, int], column: int) -> str:
        return self.blocks[row[column]].text.strip(PLACEHOLDER + " ") if column in row else ""

    def is_blank(self, row: dict[int, int], column: int) -> bool:
        text = self.text(row, column).strip("-–— ").lower()
        return not text or text in words_of(self.language, "counts")["nothing"]

    def value(self, row: dict[int, int], column: int, header: str | None = None) -> Written | None:
        """The amount in a cell that holds just one."""
        if column not in row:
            return None
        text = self.blocks[row[column]].text
        quantity = sole_quantity(text, 0, self.headers.get(column, "") if header is None else header, self.language)
        return Written(row[column], text, quantity.amounts[0]) if quantity else None


@lru_cache(maxsize=8192)
def sole_quantity(text: str, start: int, header: str, language: str) -> Quantity | None:
    """The quantity that text[start:] consists of."""
    found = find_quantities(text, language, start, None, header)
    if len(found) != 1 or len(found[0].amounts) != 1:
        return None
    rest = text[start : found[0].phrase_start] + text[found[0].phrase_end :].replace(found[0].counted, "")
    return None if rest.strip(PLACEHOLDER + " .,;*") else found[0]
