"""Check a column of totals. The other rows show which columns it is the sum or the product of."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import fsum, prod
from typing import NamedTuple

from coherence_ls.checks.slips import Table, Written
from coherence_ls.extract.quantities.words import TOKEN, words_of
from coherence_ls.model.values import Amount

_MOST_PARTS = 12
_MOST_COLUMNS = 4  # of totals in one table
_FEWEST_WITNESSES = 2
_ROUNDED = 100  # from here on, whole numbers may have been rounded

Row = dict[int, int]


class WrongTotal(NamedTuple):
    total: Written
    right: float  # in the base unit
    is_product: bool


def wrong_row_totals(table: Table) -> Iterator[WrongTotal]:
    words = words_of(table.language, "counts")["totals"]
    columns = [column for column, header in table.headers.items() if words.intersection(header.lower().split()[:1])]
    for column in columns[:_MOST_COLUMNS]:
        before = range(max(column - _MOST_PARTS, 0), column)
        formulas = [(before[start:], False) for start in range(len(before) - 1)]
        tried = [_misfits(table, column, *each) for each in (*formulas, *((p, True) for p in combinations(before, 2)))]
        yield from min((found for found in tried if found is not None), key=len, default=())


def _misfits(table: Table, column: int, parts: Sequence[int], is_product: bool) -> list[WrongTotal] | None:
    """None unless the formula holds for twice as many rows as it fails for."""
    witnesses: list[Row] = []
    wrong: list[tuple[Row, WrongTotal]] = []
    for row in table.rows:
        total, amounts = table.value(row, column), _amounts(table, row, parts)
        if not total or amounts is None or len(amounts) < (2 if is_product else 1):
            continue
        stated = total.amount
        if is_product and stated.number and all(amount.number for amount in amounts):
            right = prod(amount.number for amount in amounts) * stated.base / stated.number
            rounding = abs(right) * sum(
                abs(each.precision / each.base) for each in amounts if each.number % 1 and each.base
            )
        elif not is_product and all(amount.dimension == stated.dimension for amount in amounts):
            right = fsum(amount.base for amount in amounts)
            rounding = sum(each.precision for each in amounts if each.number % 1 or each.unit == "%")
        else:
            continue
        if abs(right - stated.base) > max(rounding, stated.precision * (3 if stated.number >= _ROUNDED else 1)):
            wrong.append((row, WrongTotal(total, right, is_product)))
        elif sum(each.number not in (0, is_product) for each in amounts) > 1:
            witnesses.append(row)
    if len(witnesses) < max(_FEWEST_WITNESSES, 2 * len(wrong)):
        return None
    usual = {cell for row in witnesses for cell in _shape(table, row)} if wrong else set()
    usual |= set() if is_product else {(part, unit) for part in parts for _, unit in usual}
    return [found for row, found in wrong if _shape(table, row) <= usual and not _is_special(table, row)]


def _shape(table: Table, row: Row) -> set[tuple[int, str]]:
    """The filled columns, with their units. A row with a discount, or in other units, may follow another formula."""
    values = {column: table.value(row, column) for column in row if not table.is_blank(row, column)}
    return {
        (column, each.amount.unit if each else "") for column, each in values.items() if not each or each.amount.number
    }


def _is_special(table: Table, row: Row) -> bool:
    words = words_of(table.language, "counts")
    found = {word for column in row for word in TOKEN.findall(table.text(row, column).lower())}
    return any(not found.isdisjoint(words[name]) for name in ("totals", "adjusting", "extremes"))


def _amounts(table: Table, row: Row, columns: Sequence[int]) -> list[Amount] | None:
    """None if a cell holds anything but one amount, or nothing."""
    values = [table.value(row, column) for column in columns if not table.is_blank(row, column)]
    return [value.amount for value in values if value] if all(values) else None
