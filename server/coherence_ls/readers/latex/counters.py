"""The numbers that LaTeX gives to sections, floats and equations."""

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.readers.counting import counted

_SECTIONS = ("chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")
_NAMES = (*_SECTIONS, "table", "figure", "equation")


class Counters(Struct, frozen=True):
    is_known: bool = False  # not in a file that goes on from another, nor after one is read in
    has_chapters: bool = False
    in_appendix: bool = False
    in_main_matter: bool = True
    deepest: int | None = None  # secnumdepth
    values: tuple[int, ...] = (0,) * len(_NAMES)

    def set(self, name: str, value: int) -> "Counters":
        if name == "secnumdepth":
            return replace(self, deepest=value)
        return replace(self, values=tuple(value if n == name else v for n, v in zip(_NAMES, self.values, strict=True)))

    def appendix(self) -> "Counters":
        return replace(self.set("chapter", 0).set("section", 0), in_appendix=True)

    def step(self, name: str, times: int = 1) -> tuple["Counters", str]:
        """The counters after one more of something, and its number if it has one."""
        index = _NAMES.index(name)
        counters = replace(self, has_chapters=True) if name == "chapter" else self
        deepest = (2 if counters.has_chapters else 3) if self.deepest is None else self.deepest
        if name in _SECTIONS and (index > deepest or not self.in_main_matter):
            return counters, ""
        counters = counters.set(name, self.values[index] + 1)
        if name in _SECTIONS:
            for inner in _NAMES[1:] if name == "chapter" else _SECTIONS[index + 1 :]:
                counters = counters.set(inner, 0)
        return counters.set(name, self.values[index] + times), counters._number(index) if self.is_known else ""

    def _number(self, index: int) -> str:
        top = 0 if self.has_chapters else 1
        is_section = index < len(_SECTIONS)
        if not is_section and not self.has_chapters:
            return str(self.values[index])
        rest = self.values[top + 1 : index + 1] if is_section else [self.values[index]]
        return ".".join([counted(self.values[top], "A" if self.in_appendix else "1"), *map(str, rest)])
