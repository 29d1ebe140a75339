"""Tell a power ("m²", "10⁻³") from a footnote mark. Both are set as superscripts, in any format."""

import re

# What a superscript continues when it is a power: "m", "mm", "10", "2"
_BASE = re.compile(r"(?:(?<![^\W\d])(?:[kcdmµ]?m ?|in|ft|yd|s|h|kg)|(?<![\d.,])(?P<number>10|2))$")
_POWER = re.compile(r"[-−–+]?\d{1,3}")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")


def is_power(source: str, position: int, superscript: str) -> bool:
    """Whether a superscript that follows source[:position] is a power."""
    base = _BASE.search(source, max(position - 4, 0), position)
    if not base or not _POWER.fullmatch(superscript):
        return False
    return bool(base["number"]) or superscript in ("2", "3") or not superscript.isdigit()


def raised(power: str) -> str:
    return power.translate(_RAISED)
