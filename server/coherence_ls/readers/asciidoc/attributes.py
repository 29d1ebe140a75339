"""The attributes that are set at a point in a document, and the conditions that test them."""

import operator
import re
from collections.abc import Iterable
from functools import lru_cache

from coherence_ls.model.document import BlockKind, Outer, Variable
from coherence_ls.readers.asciidoc.inline import REFERENCE, entry_name, write_inline
from coherence_ls.readers.lightweight.lines import lines_of
from coherence_ls.readers.lightweight.writer import Values, Writer

_ENTRY = re.compile(r"\[\[\[([\w:.-]++)(?:, *+([^\]\[\n]++))?\]\]\]")  # [[[iso-80000,ISO 80000]]]
_COMPARISON = re.compile(r"([^=!<>]*+)([=!<>]=|[<>])(.*)")
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,15})?")
_OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Attributes:
    """The label of each entry in the bibliography is kept here too, as it is shared with other files alike."""

    def __init__(self, text: str, outer: Outer) -> None:
        self.variables: dict[str, Variable] = {}
        self.undefined: set[str] = set()
        self._outer = dict(outer)
        self._own: dict[str, tuple[str, str] | None] = {}  # the key and the value; None once it is unset
        for entry in _ENTRY.finditer(text):
            label = entry.lastindex or 1
            self.define(entry_name(entry[1]), entry[label], entry.start(label))

    def define(self, name: str, written: str, start: int) -> None:
        variable = _definition(written, self.values(REFERENCE.findall(written.lower())) if "{" in written else ())
        key = f"{name}#{len(self.variables)}" if name in self.variables or name in self._outer else name
        self.variables[key] = Variable(start, variable.block)
        self._own[name] = key, variable.block.text

    def unset(self, name: str) -> None:
        self._own[name] = None

    def setting(self, name: str, default: str | None = None) -> str | None:
        """The value that this file gives to a built-in attribute."""
        if name not in self._own:
            return default
        return found[1] if (found := self._own[name]) else None

    def values(self, names: Iterable[str]) -> Values:
        return tuple((name, *found) for name in names if (found := self._find(name)))

    def holds(self, directive: str, names: str, expression: str) -> bool:
        """Whether the lines under `ifdef`, `ifndef` or `ifeval` are kept."""
        if directive == "ifeval":
            return self._evaluate(expression)
        are_set = [self._find(name) is not None for name in re.split("[,+]", names.lower())]
        return (all(are_set) if "+" in names else any(are_set)) == (directive == "ifdef")

    def _find(self, name: str) -> tuple[str, str] | None:
        if name in self._own:
            return self._own[name]
        self.undefined.add(name)
        return (name, self._outer[name]) if name in self._outer else None

    def _evaluate(self, expression: str) -> bool:
        found = _COMPARISON.fullmatch(expression)
        if not found:
            return False
        left, right = (
            REFERENCE.sub(lambda use: (self._find(use[1].lower()) or ("", ""))[1], side).strip().strip("\"'")
            for side in (found[1], found[3])
        )
        if _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right):
            return bool(_OPERATORS[found[2]](float(left), float(right)))
        return bool(_OPERATORS[found[2]](left, right)) and (found[2] in ("==", "!=") or bool(left and right))


@lru_cache(maxsize=4096)
def _definition(written: str, values: Values) -> Variable:
    writer = Writer(written, values)
    writer.builder.open(BlockKind.PARAGRAPH, 0)
    write_inline(writer, lines_of(written))
    return writer.builder.value()
