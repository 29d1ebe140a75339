"""Read an inexact value as a Gaussian number, so that a narrow breach is only probably one."""

from math import erf, hypot, isclose, log10, sqrt

from coherence_ls.matching.values import Comparison, Outcome, direction
from coherence_ls.model.statement import Statement
from coherence_ls.model.values import Amount, Operator

# Standard deviations, as shares of the value.
_ABOUT = 0.12
_COARSEST_ROUNDING = 0.02
_TOLERANCE_IN_DEVIATIONS = 3


def certainty(stated: Statement, reference: Statement, comparison: Comparison) -> float:
    """The probability that the values' own error is less than the gap between them. 1 for exact values."""
    wrong, right = comparison.wrong, comparison.right
    if not (wrong and right and stated.quantity and reference.quantity) or comparison.outcome is Outcome.UNIT:
        return 1.0
    sides = (stated.quantity, wrong), (reference.quantity, right)
    deviations = [_ABOUT * abs(amount.base) for quantity, amount in sides if quantity.operator is Operator.ABOUT]
    if not direction(stated.quantity):  # a limit means just what it says
        if not reference.quantity.tolerance:
            deviations.append(stated.quantity.tolerance / _TOLERANCE_IN_DEVIATIONS)
        if _is_converted(wrong, right):  # an error spread evenly over ±1 has the deviation 1/√3
            deviations.append(min(wrong.precision / sqrt(3), _COARSEST_ROUNDING * abs(wrong.base)))
    deviation = hypot(*deviations)
    return erf(abs(wrong.base - comparison.target) / deviation / sqrt(2)) if deviation else 1.0


def _is_converted(one: Amount, other: Amount) -> bool:
    """Whether going from one unit to the other needs rounding: inches and millimetres, but not metres and those."""
    if one.unit == other.unit or min(one.number, one.base, other.number, other.base) <= 0:
        return False
    shift = log10(one.base) - log10(one.number) - log10(other.base) + log10(other.number)
    return not isclose(shift, round(shift), abs_tol=1e-6)
