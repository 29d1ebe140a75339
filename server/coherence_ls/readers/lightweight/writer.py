"""Build the blocks of one chunk, and note what the whole document has to know of it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from coherence_ls.model.document import PLACEHOLDER, Block, BlockKind, Cell, Include, Mark, MarkKind, Variable
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.lightweight.lines import Passage
from coherence_ls.readers.nesting import Unread

DEEPEST = 24
"""Levels of nesting. Below them, markup is no longer followed, and that is reported."""

Values = tuple[tuple[str, str, str], ...]
"""The name, key and value of each variable that a chunk uses."""

_LONGEST_VALUE = 1000  # values that hold each other could otherwise grow without bound
_POWER = re.compile(r"[-−+]?\d{1,3}")
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")


class Parsed(NamedTuple):
    """A chunk. Offsets count from its start."""

    blocks: list[Block]
    starts: list[int]
    styles: list[tuple[int, str, str]]  # index, style and title of each block whose level or number depends on others
    names: list[str]  # of the variables that it uses
    definitions: list[tuple[str, Variable]]
    includes: list[Include]
    unread: list[Unread]


class Writer:
    def __init__(self, source: str, values: Values) -> None:
        self.source = source
        self.builder = BlockBuilder(source)
        self.level = 0  # how many lists are open
        self.in_cell = False
        self.definitions: list[tuple[str, Variable]] = []
        self.includes: list[Include] = []
        self.unread: list[Unread] = []
        self._values = {name: (key, value) for name, key, value in values}
        self._names: dict[str, None] = {}
        self._styles: list[tuple[int, str, str]] = []
        self._anchors: list[tuple[str, int]] = []

    def finish(self) -> Parsed:
        if self._anchors:
            self.open(BlockKind.PARAGRAPH, self._anchors[0][1])
        self.builder.close()
        blocks, starts = self.builder.blocks, self.builder.starts
        return Parsed(blocks, starts, self._styles, list(self._names), self.definitions, self.includes, self.unread)

    def name_next(self, name: str, start: int) -> None:
        """Put an anchor, which is written at `start`, on the next block."""
        self._anchors.append((name, start))

    def open(self, kind: BlockKind, start: int, label: str = "", level: int = -1, cell: Cell | None = None) -> None:
        """Within a cell, all blocks run together as its text."""
        if self.in_cell:
            self.builder.put(" ", start, start)
        else:
            first = min(start, self._anchors[0][1]) if self._anchors else start
            self.builder.open(kind, first, self.level if level < 0 else level, label, cell)
        for anchor in self._anchors:
            self.builder.anchor(*anchor)
        self._anchors.clear()

    def open_prose(self, start: int) -> None:
        """The first paragraph of an item or a field goes on in the block that its marker opened."""
        if self.in_cell or not self.builder.kind:
            self.open(BlockKind.PARAGRAPH, start)

    def close(self, style: str = "", title: str = "") -> None:
        if self.in_cell:
            return
        count = len(self.builder.blocks)
        self.builder.close()
        if style and len(self.builder.blocks) > count:
            self._styles.append((count, style, title))

    def code(self, start: int, end: int) -> None:
        self.open(BlockKind.CODE, start)
        self.builder.put(PLACEHOLDER, start, end)
        self.close()

    def comment(self, start: int, end: int) -> None:
        self.close()
        self.builder.comment(start, end)

    @contextmanager
    def cell(self, place: Cell, start: int) -> Iterator[None]:
        self.open(BlockKind.CELL, start, cell=place)
        outer, self.in_cell = self.in_cell, True
        yield
        self.in_cell = outer
        self.close()

    @contextmanager
    def box(self, name: str) -> Iterator[None]:
        self.close()
        outer, self.builder.box = self.builder.box, name[:100] or self.builder.box
        yield
        self.close()
        self.builder.box = outer

    @contextmanager
    def mark(self, kind: MarkKind, target: str = "", target_start: int = -1) -> Iterator[None]:
        self.builder.begin_mark(kind, target, target_start)
        yield
        self.builder.end_mark(kind)

    def put(self, text: str, start: int, end: int) -> None:
        """Add a text for source[start:end] that must not map letter by letter, even if the lengths happen to agree."""
        if 1 < len(text) == end - start:
            self.builder.put(text[:-1], start, end)
            text = text[-1]
        self.builder.put(text, start, end)

    def superscript(self, passage: Passage, start: int, end: int) -> None:
        """A power stays readable: "m²", "10⁻³"."""
        if _POWER.fullmatch(passage.text, start, end):
            self.builder.put(passage.text[start:end].translate(_RAISED), passage.at(start), passage.at(end))
        else:
            passage.copy(self.builder, start, end)

    def value(self, name: str) -> str | None:
        self._names[name] = None
        return self._values[name][1] if name in self._values else None

    def variable(self, name: str, start: int, end: int) -> None:
        """Read a variable in place. One that is unknown may be set by the build, so it is no fault."""
        value = self.value(name)
        if value is None or len(value) > _LONGEST_VALUE:
            self.builder.put(PLACEHOLDER, start, end)
        elif not value:  # white space, which a definition's block does not keep
            self.builder.put(" ", start, end)
        else:
            self.builder.variable(*self._values[name], start, end)


@lru_cache(maxsize=4096)
def restyled(block: Block, level: int, label: str, anchors: tuple[str, ...] = ()) -> Block:
    """The block with what follows from its place in the document. A label that is written in it prevails."""
    marks = (*block.marks, *(Mark(MarkKind.ANCHOR, 0, 0, name) for name in anchors))
    return replace(block, level=level, label=block.label or label, marks=marks)


def shifted(include: Include, offset: int) -> Include:
    return replace(include, start=include.start + offset, end=include.end + offset)


def count_section(counters: list[int], depth: int) -> str:
    """The number of the next section at a depth, from 1."""
    counters[:] = [*counters, *[0] * depth][:depth]
    counters[-1] += 1
    return ".".join(map(str, counters))
