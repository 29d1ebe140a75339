"""A value and its restatement differ.

## What it does

Compares a value with the same value in brackets after it, and the cells of two columns that differ only in their unit.
Loose conversions (4 inches as 100 mm), trade sizes (1/2 inch as 15 mm), differences of temperature, imperial gallons
and kilobytes of 1024 bytes are accepted.

## Why it matters

Each reader uses the figure in the unit that they know, so two people build two different things.

## Example

    Leave a gap of 25 mm (2 in) for ten (12) days.

## Fix

Either figure may be the wrong one, so there is a fix for each. Neither is safe.
"""

from collections.abc import Iterator
from itertools import combinations
from math import isclose

from coherence_ls import knowledge
from coherence_ls.checks.base import Check
from coherence_ls.checks.slips import Slip, Table, Written
from coherence_ls.extract.quantities import describe, rewrite, same_amount
from coherence_ls.extract.quantities.equality import base_as, meanings
from coherence_ls.extract.quantities.headers import header_topic, unit_in_header
from coherence_ls.model.finding import Kind
from coherence_ls.model.values import Amount, Notation, Quantity

CHECK = Check("conversion-mismatch", Kind.NUMERICAL, __doc__)

_ROUND_FIGURE = 0.04  # how far a multiple of ten may be from the exact conversion


def in_quantity(text: str, quantity: Quantity, language: str) -> Iterator[Slip]:
    for first, second in zip(quantity.amounts, quantity.restated, strict=False):
        if _differ(first, second):
            yield _slip(Written(0, text, first), Written(0, text, second), language)


def in_table(table: Table) -> Iterator[Slip]:
    units = {column: unit for column, text in table.headers.items() if (unit := unit_in_header(text, table.language))}
    for left, right in combinations(units, 2):
        topics = {header_topic(table.headers[column], table.language, keep_bounds=True) for column in (left, right)}
        if units[left] == units[right] or len(topics) > 1:
            continue
        cells = [(table.value(row, left), table.value(row, right)) for row in table.rows]
        pairs = [(one, other) for one, other in cells if one and other and base_as(one.amount, other.amount)]
        wrong = [(one, other) for one, other in pairs if _differ(one.amount, other.amount)]
        if len(wrong) * 3 <= len(pairs):  # else the columns are not conversions of each other
            yield from (_slip(one, other, table.language) for one, other in wrong)


def _differ(first: Amount, second: Amount) -> bool:
    if same_amount(first, second) or base_as(first, second) is None:
        return False
    if first.unit == "bit" and first.number < 129 and second.base > 1000 * first.base:  # what 48 bits can address
        return False
    if first.dimension == "temperature":  # a rise of 10 °C (18 °F)
        ratios = (1.8, 1 / 1.8, 1)
        return not any(isclose(first.number * ratio, second.number, rel_tol=0.03, abs_tol=0.5) for ratio in ratios)
    if first.dimension == "ratio" and first.unit != second.unit:  # other shares are seldom of the same whole
        return Notation.RATIO in (first.notation, second.notation) and not _is_slope(first, second)
    if first.dimension == "time" and first.unit != second.unit:  # a working day, a working week
        return not _is_shift(first, second)
    return not (_is_nominal(first, second) or _is_round(first, second))


def _is_nominal(first: Amount, second: Amount) -> bool:
    numbers = {first.unit: first.number, second.unit: second.number}
    return [numbers.get("in"), numbers.get("mm")] in knowledge.table("slips.toml")["nominal_sizes"]


def _is_round(first: Amount, second: Amount) -> bool:
    """As in "50 km/h (30 mph)"."""
    systems = {next(meanings(amount)).metric for amount in (first, second)}
    is_tens = first.number % 10 == second.number % 10 == 0 and second.number < 100
    return len(systems) == 2 and is_tens and isclose(first.base, second.base, rel_tol=_ROUND_FIGURE)


def _is_slope(first: Amount, second: Amount) -> bool:
    """Some write the run first (2:1 for 50%), and a mix of 1:4 is 20%."""
    ratio, share = (first, second) if first.notation is Notation.RATIO else (second, first)
    readings = (ratio.base, 1 / ratio.base, ratio.base / (1 + ratio.base)) if ratio.base > 0 else ()
    return any(isclose(reading, share.base, rel_tol=0.05) for reading in readings)


def _is_shift(first: Amount, second: Amount) -> bool:
    numbers = {first.unit: first.number, second.unit: second.number}
    working = (("h", "d", 8), ("h", "wk", 40), ("d", "wk", 5))
    return any(small in numbers and numbers[small] == numbers.get(large, -1) * size for small, large, size in working)


def _slip(first: Written, second: Written, language: str) -> Slip:
    right = base_as(first.amount, second.amount) or 0.0
    if first.amount.unit == second.amount.unit:
        words = first.source[first.amount.number_start : first.amount.number_end]
        message = f"The words say {words}, but the figure is {second.text}."
    else:
        meant, said = describe(right, second.amount.unit, language), _said(second, language)
        message = f"{_said(first, language)} is {meant}, not {said}."
    changes = [
        wrong.change_to(rewrite(wrong.source, wrong.amount, base_as(other.amount, wrong.amount) or 0.0, language))
        for wrong, other in ((second, first), (first, second))
    ]
    return Slip(CHECK, second.place, message, tuple(changes), ((first.place, "The value that it restates"),))


def _said(written: Written, language: str) -> str:
    """With its unit, even if that stands in a header or at the far end of a range."""
    amount = written.amount
    return written.text if amount.end > amount.number_end else describe(amount.base, amount.unit, language)
