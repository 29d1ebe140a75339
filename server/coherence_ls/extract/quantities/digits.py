"""Write a number, rounded in a given direction."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from coherence_ls.extract.quantities.words import words_of

Rounding = Literal["up", "down", "nearest", "exact"]
OPPOSITE: dict[Rounding, Rounding] = {"up": "down", "down": "up", "nearest": "nearest", "exact": "exact"}

_ROUND: dict[Rounding, Callable[[float], int]] = {"up": math.ceil, "down": math.floor, "nearest": round, "exact": round}
_ALLOWED_ERROR: dict[Rounding, float] = {"up": 0.01, "down": 0.01, "nearest": 0.004, "exact": 1e-9}
_MOST_DECIMALS = 15


def steps(number: float, per_unit: int, rounding: Rounding) -> int:
    """The number in whole steps of 1 / per_unit. Noise in a float's last digits is not rounded up."""
    return _ROUND[rounding](float(f"{number * per_unit:.13g}")) if number % 1 else int(number) * per_unit


def rounded(number: float, decimals: int, rounding: Rounding) -> tuple[float, int]:
    """The number with just enough decimals, and no fewer than given; and how many those are."""
    short = math.isclose(float(f"{number:.3g}"), number, rel_tol=1e-9)
    allowed = abs(number) * (1e-9 if short else _ALLOWED_ERROR[rounding])
    while True:
        result = steps(number, 10**decimals, rounding) / 10**decimals
        if abs(result - number) <= allowed or decimals >= _MOST_DECIMALS:
            return result, decimals
        decimals += 1


def decimal(number: float, decimals: int, language: str, thousands: str = "") -> str:
    whole, _, part = f"{number + 0.0:_.{decimals}f}".partition(".")
    mark: str = words_of(language, "numbers").data["decimal_mark"]
    return whole.replace("_", thousands) + (mark + part if part else "")


def nearest_fraction(number: float, rounding: Rounding) -> Fraction:
    """In halves, quarters and so on, as a tape measure has them; in thirds or tenths if that is exact."""
    exact = Fraction(number).limit_denominator(10)
    if math.isclose(exact, number, rel_tol=1e-9) and exact.denominator not in (7, 9):
        return exact
    if 0 < number < 1 and math.isclose(1 / number, round(1 / number), rel_tol=1e-9):
        return Fraction(1, round(1 / number))
    candidates = [Fraction(steps(number, parts, rounding), parts) for parts in (1, 2, 4, 8, 16, 32, 64)]
    for allowed in (1e-9, _ALLOWED_ERROR[rounding]):
        if close := [each for each in candidates if abs(each - number) <= allowed * abs(number)]:
            return close[0]
    return candidates[-1]


def fraction(number: Fraction, joiner: str = " ") -> str:
    """3 1/2."""
    whole, part = divmod(abs(number), 1)
    return "-" * (number < 0) + joiner.join(str(each) for each in (whole, part) if each) or "0"


def in_words(number: float, language: str) -> str | None:
    """A whole number below a hundred, in words."""
    data = words_of(language, "numbers").data
    names: dict[float, str] = {value: word for word, value in reversed(data["cardinals"].items())}
    if number in names:
        return names[number]
    tens, ones = number - number % 10, number % 10
    return f"{names[tens]}{data['tens_joiner']}{names[ones]}" if 20 < number < 100 and ones in names else None
