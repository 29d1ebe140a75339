"""Lists, tables, displays and the other environments."""

import re

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.model.document import PLACEHOLDER, BlockKind, MarkKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.counting import counted
from coherence_ls.readers.labels import BULLET, ENUMERATOR
from coherence_ls.readers.latex import vocabulary
from coherence_ls.readers.latex.counters import Counters
from coherence_ls.readers.latex.inline import Inline
from coherence_ls.readers.latex.syntax import Range
from coherence_ls.readers.latex.tables import Table

_LABEL = re.compile(r"\\label\{([^{}\\#]++)\}|[\[,]\s*+label *+= *+\{?([^{}\],\s\\#]++)")
_DEFAULT_STYLES = ("1", "(a)", "i", "A")
# [label=(\alph*)], [(a)]
_STYLE = re.compile(r"(\(?)\\(alph|Alph|roman|Roman|arabic)\*|^(\(?)([aAiI1])[.)]*+$")
_FIRSTS = {"alph": "a", "Alph": "A", "roman": "i", "Roman": "I", "arabic": "1"}
_MOST_OPEN = 24


class Frame(Struct, frozen=True):
    name: str
    box: str = ""
    level: int = 0
    style: str = BULLET  # the label of a list's first item
    items: int = 0


class State(Struct, frozen=True):
    """What one chunk leaves to the next."""

    is_printed: bool  # not in the preamble, nor after the document's end
    frames: tuple[Frame, ...] = (Frame(""),)
    counters: Counters = Counters()


class Environments(Inline):
    def __init__(self, source: str, macros: dict[str, str], state: State) -> None:
        super().__init__(BlockBuilder(source), macros)
        self.is_printed, self.frames, self.counters = state.is_printed, list(state.frames), state.counters
        self.builder.box = self.frames[-1].box
        self.table: Table | None = None

    def begin(self, start: int) -> bool:
        if self.builder.kind or not self.is_printed:
            return bool(self.builder.kind)
        if self.table:
            self.table.begin_cell(start)
        else:
            self.builder.open(BlockKind.PARAGRAPH, start, self.frames[-1].level)
        return True

    def display(self, start: int, end: int, label: str = "") -> None:
        if self.table or self.depth:
            self.put(PLACEHOLDER, start, end)
        elif self.is_printed:
            self.builder.open(BlockKind.CODE, start, self.frames[-1].level, label)
            self.builder.put(PLACEHOLDER, start, end)
            for found in _LABEL.finditer(self.source, start, end):
                self.builder.anchor(found[found.lastindex or 0], found.start(found.lastindex or 0))
            self.builder.close()

    def comment(self, start: int, end: int) -> None:
        """One between the blocks of a float would part the caption from its table."""
        if self.builder.kind is BlockKind.CELL or (not self.table and self.float_name() is None):
            self.builder.comment(start, end)

    def next_cell(self, start: int, end: int) -> None:
        if self.table and self.table.depth == self.depth:
            self.table.end_cell(start)
        else:
            self.put(" ", start, end)

    def float_name(self) -> str | None:
        """What a caption here is numbered as."""
        return next((vocabulary.FLOATS[f.name] for f in reversed(self.frames) if f.name in vocabulary.FLOATS), None)

    def enter(self, written: str, start: int, end: int) -> int:
        name, closer, option = written.removesuffix("*"), self.syntax.environment_end(start), self.syntax.option(end)
        if closer and name in vocabulary.OPAQUE:
            return self._opaque(written, start, closer)
        count = vocabulary.TABLES.get(written, vocabulary.LAYOUTS.get(name, self.source.startswith("{", end)))
        groups, end = self.syntax.arguments(end, count) if count else ([], self.syntax.after_options(end))
        if not self.table:
            self.builder.close()
        self.is_printed = self.is_printed or name == "document"
        self._push(self._frame(name, self.syntax.text(option) if option else ""))
        if groups and self.frames[-1].box.startswith(name) and self.is_prose(groups[0]):
            self.argument(groups[0])
        return self._tabular(end, closer[0]) if closer and name in vocabulary.TABLES and self.is_printed else end

    def leave(self, written: str) -> None:
        name = written.removesuffix("*")
        if not self.table:
            self.builder.close()
        self.is_printed = self.is_printed and name != "document"
        if index := next((i for i in range(len(self.frames) - 1, 0, -1) if self.frames[i].name == name), 0):
            del self.frames[index:]
            self.builder.box = self.frames[-1].box

    def item(self, start: int, end: int) -> int:
        frame, option = self.frames[-1], self.syntax.option(end)
        if self.table or not self.is_printed:
            self.put(" ", start, end)
            return end
        label = BULLET
        if frame.style != BULLET and not option:
            self.frames[-1] = replace(frame, items=frame.items + 1)
            first = frame.style.strip("()")
            label = frame.style.replace(first, counted(frame.items + 1, first))
        self.builder.open(BlockKind.ITEM, start, max(frame.level, 1), label)
        if not option:
            return end
        written = self.syntax.text(option)
        is_term = len(written) > 2 and not ENUMERATOR.fullmatch(written)
        self.argument(option, MarkKind.STRONG if is_term else None)
        end = option[1] + 1
        if is_term and not written.rstrip("}").endswith((":", ".")):
            self.builder.trim()
            self.put(":", end, end)
        self.put(" ", end, end)
        return end

    def _frame(self, name: str, option: str) -> Frame:
        outer = self.frames[-1]
        if name in vocabulary.LISTS:
            return Frame(name, outer.box, outer.level + 1, self._style(option) if "enum" in name else BULLET)
        is_box = not any(name in names for names in (vocabulary.LAYOUTS, vocabulary.FLOATS, vocabulary.TABLES))
        return Frame(name, f"{name} {option}".strip() if is_box else outer.box, outer.level)

    def _style(self, option: str) -> str:
        if found := _STYLE.search(option):
            first = found[4] or _FIRSTS[found[2]]
            return f"({first})" if found[1] or found[3] else first
        return _DEFAULT_STYLES[sum(frame.style != BULLET for frame in self.frames) % len(_DEFAULT_STYLES)]

    def _push(self, frame: Frame) -> None:
        del self.frames[_MOST_OPEN:]
        self.frames.append(frame)
        self.builder.box = frame.box

    def _opaque(self, name: str, start: int, closer: Range) -> int:
        body_end, end = closer
        label = ""
        if name in vocabulary.EQUATIONS:
            body = self.source[start:body_end]
            rows = 1 if name in ("equation", "multline") else body.count("\\\\") + 1
            rows -= sum(map(body.count, ("\\nonumber", "\\notag", "\\tag")))
            if rows > 0:
                self.counters, number = self.counters.step("equation", rows)
                label = number and f"Equation {number}"
        if name != "comment":
            self.display(start, end, label)
        return end

    def _tabular(self, start: int, end: int) -> int:
        """One within a cell only breaks the lines of that cell."""
        if start > end:
            return start
        if self.table:
            self.argument((start, end))
            return end
        table = self.table = Table(self.builder, self.frames[-1].level, self.depth)
        self.scan(start, end)
        table.finish(end)
        self.table = None
        return end
