"""The commands that stand within a paragraph."""

import re

from coherence_ls.model.document import PLACEHOLDER, MarkKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.latex import vocabulary
from coherence_ls.readers.latex.siunitx import unit_symbol
from coherence_ls.readers.latex.syntax import COMMAND, Range
from coherence_ls.readers.latex.text import Text
from coherence_ls.readers.powers import is_power, raised

# How many numbers come before the unit, and whether there is one.
_QUANTITIES = {
    **dict.fromkeys(("SI", "qty", "SIlist", "qtylist", "qtyproduct"), (1, True)),
    **dict.fromkeys(("SIrange", "qtyrange"), (2, True)),
    **dict.fromkeys(("si", "unit"), (0, True)),
    **dict.fromkeys(("num", "numlist", "tablenum", "numprint", "ang"), (1, False)),
    "numrange": (2, False),
}
_EATEN_SPACE = re.compile(r"(?<=[a-zA-Z])[ \t]*+")
_WORDS = re.compile(r"[^=#]{0,200}?[^\W\d]{2}\s++[^\W\d]++\s++[^\W\d]")
_SEMICOLON = re.compile(";")


class Inline(Text):
    def __init__(self, builder: BlockBuilder, macros: dict[str, str]) -> None:
        super().__init__(builder, macros)
        self.keys: dict[str, str] = {}  # of the macros that have been defined more than once

    def command(self, name: str, start: int, end: int) -> int:
        if name in _QUANTITIES:
            return self._quantity(name, start, end)
        if name in vocabulary.SYMBOLS:
            self.put(vocabulary.SYMBOLS[name], start, end)
            eaten = _EATEN_SPACE.match(self.source, end) if vocabulary.SYMBOLS[name] in "µ°" else None
            return eaten.end() if eaten else end
        if name in vocabulary.SPACES or name == "\\":
            end = self.syntax.after_options(end) if name == "\\" else end
            self.put(" ", start, end)
            return end
        if name in vocabulary.SILENT:
            return self.syntax.arguments(end, vocabulary.SILENT[name])[1]
        if name in vocabulary.WRAPPERS or name in vocabulary.STYLES:
            return self._wrapper(name, end)
        if name in vocabulary.REFERENCES or name in vocabulary.CITATIONS or name in vocabulary.RANGES_OF_REFERENCES:
            return self._keys(name, start, end)
        if name in ("url", "href", "hyperref"):
            return self._link(name, start, end)
        groups, after = self.syntax.arguments(end, 1)
        if groups and name in vocabulary.REMARKS:
            self.comment(*groups[0])
        elif groups and name in vocabulary.NOT_PROSE:
            self.put(PLACEHOLDER, start, after)
        elif groups and name == "ensuremath":
            self.maths((start, after), *groups[0])
        elif groups and name == "textsuperscript":
            self._superscript(self.syntax.text(groups[0]), start, after)
        else:
            return self._macro(name, start, end)
        return after

    def is_prose(self, argument: Range) -> bool:
        return _WORDS.match(self.source, *argument) is not None

    def _wrapper(self, name: str, end: int) -> int:
        count = vocabulary.WRAPPERS.get(name, 1)
        groups, end = self.syntax.arguments(end, count + (name in ("replaced", "texorpdfstring")))
        if len(groups) >= count:
            self.argument(groups[count - 1], vocabulary.STYLES.get(name))
        return end

    def _quantity(self, name: str, start: int, end: int) -> int:
        count, has_unit = _QUANTITIES[name]
        groups, end = self.syntax.arguments(end, count + has_unit)
        if len(groups) < count + has_unit or (name == "ang" and ";" in self.syntax.text(groups[0])):
            self.put(PLACEHOLDER, start, end)
            return end
        # What the package adds stands for no source, so that a fix can never remove a brace.
        for index, (first, last) in enumerate(groups[:count]):
            for sign in " – " * index:
                self.put(sign, first, first)
            for semicolon in _SEMICOLON.finditer(self.source, first, last if name.endswith("list") else first):
                self.argument((first, semicolon.start()))
                self.put(",", semicolon.start(), semicolon.start())
                self.put(" ", semicolon.start(), semicolon.start())
                first = semicolon.end()
            self.argument((first, last))
        if name == "ang":
            self.put("°", end - 1, end - 1)
        elif has_unit:
            if count:
                self.put(" ", groups[-2][1], groups[-2][1])
            self.unit(groups[-1])
        return end

    def unit(self, group: Range) -> None:
        written = self.syntax.text(group)
        self.used.update(COMMAND.findall(written))
        self.put(unit_symbol(written, self.macros), *group)

    def _keys(self, name: str, start: int, end: int) -> int:
        groups, end = self.syntax.arguments(end, 1 + (name in vocabulary.RANGES_OF_REFERENCES))
        kind = MarkKind.CITATION if name in vocabulary.CITATIONS else MarkKind.REFERENCE
        keys = [key for group in groups for key in self.syntax.names(group) if key[0] != "*"]
        for key in keys if keys and self.begin(start) else ():
            self.builder.begin_mark(kind, key[0], key.start())
            self.builder.put(PLACEHOLDER, *key.span())
            self.builder.end_mark(kind)
        if not keys:
            self.put(PLACEHOLDER, start, end)
        return end

    def _link(self, name: str, start: int, end: int) -> int:
        label = self.syntax.option(end)
        groups, end = self.syntax.arguments(end, 1 + (name == "href"))
        if groups and name == "hyperref":
            target = (MarkKind.REFERENCE, self.syntax.text(label), label[0]) if label else (None, "", -1)
            self.argument(groups[0], *target)
        elif len(groups) == 2:
            self.argument(groups[1], MarkKind.LINK, self.syntax.text(groups[0]).replace("\\", ""), groups[0][0])
        elif groups and self.begin(start):
            self.builder.begin_mark(MarkKind.CODE)
            self.builder.copy(*groups[0])
            self.builder.end_mark(MarkKind.CODE)
        return end

    def _superscript(self, written: str, start: int, end: int) -> None:
        if written in ("st", "nd", "rd", "th"):
            self.put(written, end - 3, end - 1)
        else:
            self.put(raised(written) if is_power(self.source, start, written) else PLACEHOLDER, start, end)

    def _macro(self, name: str, start: int, end: int) -> int:
        """The value of the writer's macro. Of one that is unknown, only an argument with several words is read."""
        self.used.add(name)
        if name in self.macros:
            if self.macros[name] and self.begin(start):
                self.builder.variable(self.keys.get(name, name), self.macros[name], start, end)
            return end
        self.put(PLACEHOLDER, start, end)
        while self.source.startswith(("{", "[", "*{"), end):
            groups, after = self.syntax.arguments(end, 1)
            if not groups:
                break
            if self.is_prose(groups[0]):
                self.put(" ", groups[0][0], groups[0][0])
                self.argument(groups[0])
            end = after
        return end
