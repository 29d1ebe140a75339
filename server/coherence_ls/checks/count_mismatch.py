"""A count or a total differs from what it sums up.

## What it does

Counts the items of the list that a sentence announces, adds up the column above a Total row, and works out arithmetic
such as "20 + 8 = 24". Rounding, subtotals, averages and items such as "two bedrooms" are allowed for. A table with a
row that is taken off or left out, such as a discount or a standby pump, is not added up. A Total column is checked if
most of its rows are the sum of the columns before it, or the product of two.

## Why it matters

An item was added or dropped and the count was forgotten. The reader cannot tell which of the two is right.

## Example

    The pump has three modes: off, slow, fast and boost.

## Fix

Changes the count or the total. It is not safe, since the list may be what is wrong.
"""

from collections.abc import Iterator, Sequence
from math import fsum

from coherence_ls.checks.arithmetic import wrong_results, wrong_totals
from coherence_ls.checks.base import Check
from coherence_ls.checks.row_totals import wrong_row_totals
from coherence_ls.checks.slips import Place, Slip, Table, Written
from coherence_ls.extract.lists import announced_count, count_items, inline_counts
from coherence_ls.extract.quantities import rewrite
from coherence_ls.extract.quantities.words import TOKEN, words_of
from coherence_ls.model.document import Block
from coherence_ls.model.finding import Kind
from coherence_ls.model.statement import Statement
from coherence_ls.model.values import Quantity

CHECK = Check("count-mismatch", Kind.NUMERICAL, __doc__)

_LARGEST_SLIP = 2  # a list that is further off is of something else
_MOST_TOTALS = 40  # each is held against all the rows above it


def in_list(blocks: Sequence[Block], statements: Sequence[Statement], language: str) -> Iterator[Slip]:
    """The blocks are a lead-in, whose statements these are, and the list below it."""
    text = blocks[0].text
    last = [each for each in statements if each.sentence_end >= len(text.rstrip())]
    quantity = announced_count(text, last, len(text.rstrip()) - 1, language)
    counts = count_items(blocks[1:], language) if quantity else []
    if quantity and counts and _is_miscount(quantity, counts):
        yield _miscount(text, quantity, counts[0], language, Place(1, 0, len(blocks[1].text)))


def in_statements(text: str, statements: Sequence[Statement], language: str) -> Iterator[Slip]:
    for quantity, counts in inline_counts(text, statements, language):
        if _is_miscount(quantity, counts):
            yield _miscount(text, quantity, counts[0], language, None)


def in_arithmetic(text: str, language: str) -> Iterator[Slip]:
    for expression, amount, right in (*wrong_results(text, language), *wrong_totals(text, language)):
        result = Written(0, text, amount)
        correct = rewrite(
            text, amount, round(right, 9), language, "exact" if round(right, 3) == round(right, 9) else "nearest"
        )
        message = f"{expression} is {correct}, not {result.text}."
        yield Slip(CHECK, result.place, message, (result.change_to(correct),))


def _is_miscount(quantity: Quantity, counts: list[int]) -> bool:
    stated = quantity.amounts[0].number
    return stated not in counts and abs(counts[0] - stated) <= _LARGEST_SLIP


def _miscount(text: str, quantity: Quantity, count: int, language: str, first_item: Place | None) -> Slip:
    stated = Written(0, text, quantity.amounts[0])
    correct = rewrite(text, stated.amount, count, language)
    said = f"{stated.text} {quantity.counted}".strip()
    related = ((first_item, "The list begins here"),) if first_item else ()
    message = f"This says {said}, but the list has {count} items."
    return Slip(CHECK, stated.place, message, (stated.change_to(correct),), related, certain=False)


def in_table(table: Table) -> Iterator[Slip]:
    in_columns = list(_in_total_rows(table))
    yield from in_columns
    for total, right, is_product in wrong_row_totals(table):
        if all(slip.place != total.place for slip in in_columns):
            correct = rewrite(total.source, total.amount, round(right, 9), table.language, "exact")
            message = f"This row {'multiplies out' if is_product else 'adds up'} to {correct}, not {total.text}."
            yield Slip(CHECK, total.place, message, (total.change_to(correct),), certain=False)


def _in_total_rows(table: Table) -> Iterator[Slip]:
    totals = [index for index, row in enumerate(table.rows) if _is_total(table, row)][:_MOST_TOTALS]
    if not totals or _is_adjusted(table):
        return
    for index in totals:
        since = max((each + 1 for each in totals if each < index), default=0)
        section = table.rows[since:index]
        everything = [row for number, row in enumerate(table.rows[:index]) if number not in totals]
        subtotals = [table.rows[each] for each in totals if each < index]
        readings = [rows for rows in (section, everything, subtotals[-1:] + section, subtotals) if len(rows) > 1]
        reach = _reach(table, table.rows[index])
        for column in table.rows[index]:
            if readings and (total := table.value(table.rows[index], column)):
                yield from _check_total(table, total, column, readings, reach)


def _label(table: Table, row: dict[int, int]) -> str:
    return next(filter(None, (table.text(row, column) for column in row)), "").lower()


def _reach(table: Table, total: dict[int, int]) -> float:
    """By what factor a total may be off and still be meant as the sum. "Total height" may be another measure."""
    label = set(TOKEN.findall(_label(table, total))) - words_of(table.language, "counts")["totals"] - {":"}
    return 2.0 if not label or not label.isdisjoint(TOKEN.findall(" ".join(table.headers.values()).lower())) else 1.15


def _is_adjusted(table: Table) -> bool:
    """Whether a row is taken off or left out, or the total has a factor in it."""
    adjusting = words_of(table.language, "counts")["adjusting"]
    return any(not adjusting.isdisjoint(TOKEN.findall(_label(table, row))) for row in table.rows)


def _is_total(table: Table, row: dict[int, int]) -> bool:
    label = _label(table, row)
    words, (first, *rest) = words_of(table.language, "counts"), label.rstrip(":").split(" ")
    if first in words["wholes"] and rest and row is table.rows[-1]:  # "All rooms", under the header "Room"
        header = table.headers.get(min(row), "").lower()
        return bool(header) and rest[-1].startswith(header)
    return label.rstrip(":") in words["totals"] or first in words["totals"]


def _check_total(
    table: Table, total: Written, column: int, readings: list[list[dict[int, int]]], reach: float
) -> Iterator[Slip]:
    """Each reading is a set of rows that the total may be the sum of."""
    sums = []
    for rows in readings:
        filled = [row for row in rows if not table.is_blank(row, column)]
        parts = [part.amount for row in filled if (part := table.value(row, column))]
        if len(parts) < max(len(filled), 2) or any(part.dimension != total.amount.dimension for part in parts):
            return
        sums.append(fsum(part.base for part in parts))
        rounding = sum(part.precision for part in parts if part.number % 1 or part.unit == "%")
        if abs(sums[-1] - total.amount.base) <= max(rounding, total.amount.precision):
            return
        is_average = total.amount.base <= max(part.base for part in parts) and total.amount.base < 0.8 * sums[-1]
        if is_average or _is_weighted(table, filled, column, total):
            return
    is_near = sums[0] / reach <= total.amount.base <= sums[0] * reach
    if is_near and total.amount.dimension not in ("temperature", "level"):
        correct = rewrite(total.source, total.amount, sums[0], table.language, "exact")
        message = f"The rows above add up to {correct}, not {total.text}."
        yield Slip(CHECK, total.place, message, (total.change_to(correct),), certain=False)


def _is_weighted(table: Table, rows: list[dict[int, int]], column: int, total: Written) -> bool:
    """Whether the total is the sum of each value times a quantity in another column."""
    for other in rows[0].keys() - {column}:
        pairs = [(table.value(row, column), table.value(row, other)) for row in rows]
        products = [value.amount.base * count.amount.number for value, count in pairs if value and count]
        if len(products) == len(rows) and abs(fsum(products) - total.amount.base) <= total.amount.precision:
            return True
    return False
