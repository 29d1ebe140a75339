"""Find the part of an inline formula that reads as prose: a quantity, an operator or a unit."""

import re
from collections.abc import Container

_RELATION = r"[<>=]|\\(?:leq?|geq?|[lg]eqslant|neq?|approx|sim|simeq|lt|gt)(?![a-zA-Z])"
_SPACE = r"~|\\[,;: ]"
_UNIT = (
    r"\\(?:text|textrm|mathrm|mbox)\{(?:[^{}$]|\{[^{}$]*+\})++\}"  # \mathrm{mm}
    rf"|(?:{_SPACE}) *+[a-zA-Z][a-zA-Z/]*+"  # 5\,V: without the space, 5V may be a product
    r"|\^\{?\\circ\}?(?: *+[CF]\b)?|\\%|\\(?:mu|upmu) *+[a-zA-Z]?|[kM]?\\Omega"
    r"|\\(?:SI|qty|si|unit|ang)(?:range)?(?:\{(?:[^{}]|\{[^{}]*+\})*+\})++"
)
_TOKEN = re.compile(
    rf"(?P<unit>{_UNIT})|{_RELATION}|{_SPACE}|[\d\s.,+/:-]|\{{,\}}|\^(?:\d|\{{[-+]?\d++\}})"
    r"|\\(?:pm|times|cdot)(?![a-zA-Z])|\\!|\\num\{[^{}]*+\}|\\(?P<macro>[a-zA-Z]++)(?:\{\})?"
)
# V_{in} =
_SUBSCRIPT = r"_(?:\w|\\?[a-z]*+\{[\w\\{}, ]{1,30}\})"
_SYMBOL = re.compile(rf"\s*+(?:\\?[a-zA-Z]++ ?){{1,2}}(?:{_SUBSCRIPT})?\s*+(?={_RELATION})")
_LONGEST = 200


def readable_from(source: str, start: int, end: int, macros: Container[str]) -> int | None:
    """Where the plain part begins. A symbol may stand before it if it has a unit, as in "d ≤ 5 mm" but not "i = 1"."""
    if end - start > _LONGEST:
        return None
    symbol = _SYMBOL.match(source, start, end)
    first = position = symbol.end() if symbol else start
    has_unit = False
    while position < end:
        token = _TOKEN.match(source, position, end)
        if not token or (token["macro"] and token["macro"] not in macros):
            return None
        has_unit = has_unit or bool(token["unit"] or token["macro"])
        position = token.end()
    return first if has_unit or not symbol else None
