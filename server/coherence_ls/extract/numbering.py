"""How the labels of clauses follow one another: (a), (1), (i), (ii), (2), (b)."""

import re
from functools import lru_cache

from msgspec import Struct

_ENUMERATOR = re.compile(r"\(?(?:\d{1,3}|[a-zA-Z]|[ivx]+|[IVX]+|aa|bb|cc|dd)\)?")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _UNITS[number % 10]: number for number in range(1, 40)}


class Count(Struct, frozen=True, gc=False):
    """One reading of an enumerator. "(c)" is the third in the style "(a)"."""

    style: str
    ordinal: int


@lru_cache(maxsize=4096)
def enumerators(label: str) -> tuple[str, ...]:
    """The steps of a label that counts within its parent, such as "(b)(1)" or "A". "4.2" and "-" have none."""
    steps = tuple(label.replace(")(", ") (").split(" "))
    return steps if all(_ENUMERATOR.fullmatch(step) for step in steps) else ()


@lru_cache(maxsize=4096)
def readings(enumerator: str) -> tuple[Count, ...]:
    """One, or two for the likes of "(i)": as a letter, then as a Roman numeral."""
    name = enumerator.strip("()")
    if name.isdecimal():
        return (Count(enumerator.replace(name, "1"), int(name)),)
    letter, numeral = "AI" if name.isupper() else "ai"
    found = []
    if len(name) == 1 or name.lower() not in _ROMAN:
        ordinal = ord(name[0].lower()) - ord("a") + 1 + 26 * (len(name) - 1)
        found.append(Count(enumerator.replace(name, letter), ordinal))
    if name.lower() in _ROMAN:
        found.append(Count(enumerator.replace(name, numeral), _ROMAN[name.lower()]))
    return tuple(found)


def likely_readings(enumerator: str, upcoming: list[str]) -> tuple[Count, ...]:
    """Only the numeral, if the labels that follow show it to be one: "(ii)" comes before any "(j)" or "(i)"."""
    options = readings(enumerator)
    if len(options) == 1:
        return options
    letter, numeral = options
    for label in upcoming:
        styles = {count.style: count for step in enumerators(label)[:1] for count in readings(step)}
        if numeral.style in styles:
            return (numeral,) if styles[numeral.style].ordinal == numeral.ordinal + 1 else options
        if letter.style in styles:
            break
    return options


def joined(clause: str, enumerator: str) -> str:
    """The number of a sub-clause: "1926.403(i)", "3.2.B"."""
    if enumerator.endswith(")"):
        return f"{clause}({enumerator.strip('()')})"
    return f"{clause}.{enumerator}" if clause else enumerator


def is_within(number: str, parent: str) -> bool:
    """Whether "405.7.3" lies in "405.7", or "A.1" in "Appendix A"."""
    return bool(parent) and number.startswith(parent.rpartition(" ")[2] + ".")
