"""Decide whether two written amounts say the same."""

from collections.abc import Iterator
from math import isclose

from coherence_ls.extract.quantities.units import Unit, unit_named
from coherence_ls.model.values import Amount, Notation

# Rounding to the last written digit explains a difference only up to these shares: 3 V is not 3.3 V.
_SAME_UNIT = 0.01
_SAME_SYSTEM = 0.025
_SLOPES = 0.05  # 1:48 is called 2%
_ACROSS_SYSTEMS = 0.1  # 3 ft is called 1 m
_LOOSE = 0.017  # standards take 25 mm to the inch, however many digits they write
FREEZING = 273.15
_SYMBOLS = "en"  # symbols read alike in every language


def same_amount(one: Amount, other: Amount) -> bool:
    """Equality that allows for written precision, for loose conversions, and for units with two meanings."""
    if one.unit == other.unit:
        unit = unit_named(one.unit, _SYMBOLS)
        return _close(one, unit, other, unit)
    return any(_close(one, left, other, right) for left in meanings(one) for right in meanings(other))


def meanings(amount: Amount) -> Iterator[Unit]:
    """The amount's unit, then what else writers mean by it: 1024 bytes by kB, a force by pounds."""
    unit = unit_named(amount.unit, _SYMBOLS)
    yield unit
    if unit.also:
        yield unit_named(unit.also, _SYMBOLS)


def _close(one: Amount, left: Unit, other: Amount, right: Unit) -> bool:
    if left.dimension != right.dimension:
        return False
    first, second = one.number * left.factor + left.offset, other.number * right.factor + right.offset
    if isclose(first, second, rel_tol=1e-9):
        return True
    difference = abs(first - second)
    if left.dimension == "temperature":
        loose = 0.6 + 0.02 * abs(first - FREEZING)
        return difference <= (loose if left.metric != right.metric else 0.2 if left != right else 0)
    size = max(abs(first), abs(second))
    if difference > _ACROSS_SYSTEMS * size:  # the most that anything below allows
        return False
    rounding = max(_precision(one, left), _precision(other, right))
    if left.metric != right.metric:
        return difference <= max(_LOOSE * size, min(rounding, _ACROSS_SYSTEMS * size))
    if left.dimension == "ratio" and {one.notation, other.notation} != {Notation.DECIMAL} and left != right:
        return difference < min(rounding, _SLOPES * size)
    is_exact = left == right or (left.dimension == "data" and not (one.number % 1 or other.number % 1))
    return difference < min(rounding, (_SAME_UNIT if is_exact else _SAME_SYSTEM) * size)


def _precision(amount: Amount, unit: Unit) -> float:
    """Half a step of the last written digit, with the amount read in this unit."""
    return amount.precision * unit.factor / unit_named(amount.unit, _SYMBOLS).factor


def base_as(amount: Amount, like: Amount) -> float | None:
    """The amount in the base unit of another's dimension, if it can have that dimension: pounds as newtons."""
    target = unit_named(like.unit, _SYMBOLS)
    for unit in meanings(amount):
        for meaning in meanings(like):
            if unit.dimension == meaning.dimension:
                return (amount.number * unit.factor + unit.offset) * target.factor / meaning.factor
    return None
