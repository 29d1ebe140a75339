"""Turn a rule base's degree into a probability, by a least-squares polynomial."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from coherence_ls.fuzzy.rulebase import DECIMALS, Floats

_ORDER = 3
_GRID = np.linspace(0, 1, 101)
_SUREST = 0.99


def fit(degrees: Floats, outcomes: Floats, weights: Floats) -> list[float]:
    """The coefficients, constant first."""
    coefficients = np.polynomial.polynomial.polyfit(degrees, outcomes, _ORDER, w=np.sqrt(weights))
    return [round(float(coefficient), DECIMALS) for coefficient in coefficients]


def probabilities(coefficients: Sequence[float], degrees: Floats) -> Floats:
    found: Floats = np.interp(degrees, _GRID, _curve(*coefficients))
    return found


@lru_cache(maxsize=8)
def _curve(*coefficients: float) -> Floats:
    """A polynomial may dip or overshoot; this never does, so a higher degree is never less probable."""
    return np.maximum.accumulate(np.polynomial.polynomial.polyval(_GRID, coefficients).clip(0, _SUREST))
