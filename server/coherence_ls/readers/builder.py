"""Assemble blocks from stretches of source. Every reader uses this, so offsets and labels work alike in all formats."""

import re
from unicodedata import is_normalized, normalize

from msgspec.structs import replace

from coherence_ls.model.document import PLACEHOLDER, Block, BlockKind, Cell, Mark, MarkKind, Piece, Variable
from coherence_ls.readers.labels import labelled

_TWO_PLACEHOLDERS = PLACEHOLDER * 2
# White space, placeholders, a letter whose accent is stored apart, and what is not seen: a terminal's colour codes too
_COLLAPSIBLE = re.compile(
    rf"(\s{{2,}}|[^\S ])|({PLACEHOLDER}{{2,}})|([a-zA-Z][\u0300-\u036f]{{1,2}})|[\u00ad\u200b\ufeff]+|\x1b\[[\d;]*+m"
)
# A converted PDF repeats "D R A F T  C O P Y" on each page, where it would cut a section in two.
_LETTER_SPACED = re.compile(r"(?: [A-Z]){8}")
_SPACED_LENGTH = 16


class BlockBuilder:
    """Call `open`, then `copy`, `put` and the marks in source order, and `close` at the end.

    All offsets are into `source`. White space is collapsed and trimmed, and so is a run of placeholders: a reader can
    mask what is not prose without moving anything.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.blocks: list[Block] = []
        self.starts: list[int] = []
        self.box = ""  # the admonition that the next blocks stand in
        self.kind: BlockKind | None = None  # of the open block
        self._start = 0
        self._details: tuple[int, str, Cell | None, str] = (0, "", None, "")
        self._text = ""
        self._pieces: list[Piece] = []
        self._marks: list[Mark] = []
        self._open_marks: dict[MarkKind, tuple[int, str, int]] = {}
        self._comments: list[tuple[int, int]] = []
        self._run_start = self._run_end = 0  # copied source that is not yet in the text

    def open(self, kind: BlockKind, start: int, level: int = 0, label: str = "", cell: Cell | None = None) -> None:
        """Begin a block, closing the last. A label that is written in the text is found when the block closes."""
        if self.kind:
            self.close()
        if self.starts and kind is not BlockKind.COMMENT:
            start = max(start, self.starts[-1])  # ill-nested markup can reach back over other blocks
        self.kind = kind
        self._start = self._run_start = self._run_end = start
        self._details = level, label, cell, self.box

    def copy(self, start: int, end: int) -> None:
        """Add source[start:end] as it is written."""
        if start != self._run_end:
            self._flush()
            self._run_start = start
        self._run_end = end

    def put(self, text: str, start: int, end: int) -> None:
        """Add a text that stands for source[start:end]: an entity's letter, a space, a placeholder."""
        self._flush()
        self._append(" " if text.isspace() else text, max(start, self._start), end)

    def trim(self) -> None:
        """Drop a space at the end of the text so far."""
        self._flush()
        if not self._text.endswith(" "):
            return
        self._text = self._text[:-1]
        last = self._pieces.pop()
        if last.text_end - last.text_start > 1:
            self._pieces.append(Piece(last.text_start, last.text_end - 1, last.source_start, last.source_end - 1))

    def begin_mark(self, kind: MarkKind, target: str = "", target_start: int = -1) -> None:
        self._flush()
        self._open_marks[kind] = len(self._text), target, max(target_start - self._start, -1)

    def end_mark(self, kind: MarkKind) -> None:
        if kind in self._open_marks:
            self._flush()
            start, target, target_offset = self._open_marks.pop(kind)
            end = len(self._text) - self._text.endswith(" ")
            if start < end or target:
                self._marks.append(Mark(kind, min(start, end), end, target, target_offset))

    def anchor(self, name: str, name_start: int = -1) -> None:
        """Name this place for links."""
        self.begin_mark(MarkKind.ANCHOR, name, name_start)
        self.end_mark(MarkKind.ANCHOR)

    def anchor_block(self, index: int, name: str, name_start: int) -> None:
        """Name a block that is already closed."""
        block = self.blocks[index]
        mark = Mark(MarkKind.ANCHOR, len(block.text), len(block.text), name, max(name_start - self.starts[index], -1))
        self.blocks[index] = replace(block, marks=(*block.marks, mark))

    def variable(self, key: str, value: str, start: int, end: int) -> None:
        """Add the value of the variable that is used at source[start:end]."""
        self.begin_mark(MarkKind.VARIABLE, key)
        self.put(value, start, end)
        self.end_mark(MarkKind.VARIABLE)

    def value(self) -> Variable:
        """Close the open block as the definition of a variable: it has no label, and is not one of the blocks."""
        self.trim()
        block = Block(BlockKind.PARAGRAPH, self._text, tuple(self._pieces), tuple(self._marks))
        self.kind, self._text, self._pieces, self._marks, self._open_marks = None, "", [], [], {}
        return Variable(self._start, block)

    def add(self, kind: BlockKind, start: int, end: int, level: int = 0) -> None:
        """A whole block without inline markup."""
        self.open(kind, start, level)
        if kind is BlockKind.CODE:
            self.put(PLACEHOLDER, start, end)
        else:
            self.copy(start, end)
        self.close()

    def comment(self, start: int, end: int) -> None:
        """A comment in the markup. One within a block comes after it, and one in a cell is a mark."""
        if self.kind is None:
            self.add(BlockKind.COMMENT, start, end)
        elif self.kind is not BlockKind.CELL:
            self._comments.append((start, end))
        else:
            self.begin_mark(MarkKind.COMMENT, self.source[start:end], start)
            self.end_mark(MarkKind.COMMENT)

    def close(self) -> None:
        if self.kind is None:
            return
        for kind in list(self._open_marks):
            self.end_mark(kind)
        self.trim()
        is_page_header = self.kind is BlockKind.HEADING and _LETTER_SPACED.fullmatch(self._text[-_SPACED_LENGTH:])
        if (self._text or self._marks or self.kind is BlockKind.CELL) and not is_page_header:
            level, label, cell, box = self._details
            block = Block(self.kind, self._text, tuple(self._pieces), tuple(self._marks), level, label, 0, cell, box)
            for offset, part in labelled(block):
                self.blocks.append(part)
                self.starts.append(self._start + offset)
        self.kind, self._text, self._pieces, self._marks = None, "", [], []
        comments, self._comments = self._comments, []
        for start, end in comments:
            self.add(BlockKind.COMMENT, start, end)

    def _flush(self) -> None:
        start, end = self._run_start, self._run_end
        if start >= end:
            return
        self._run_start = end
        text = self.source[start:end].replace("\n", " ")
        if text.isprintable() and "  " not in text and _TWO_PLACEHOLDERS not in text and is_normalized("NFC", text):
            self._append(text, start, end)
            return
        done = 0
        for run in _COLLAPSIBLE.finditer(text):
            self._append(text[done : run.start()], start + done, start + run.start())
            done = run.end()
            meaning = " " if run[1] else PLACEHOLDER if run[2] else normalize("NFC", run[3] or "")
            self._append(meaning, start + run.start(), start + done)
        self._append(text[done:], start + done, end)

    def _append(self, text: str, start: int, end: int) -> None:
        length = len(self._text)
        if text[:1] == " " and (not length or self._text[-1] == " "):
            text, start = text[1:], start + 1
        if text and self.kind:
            self._pieces.append(Piece(length, length + len(text), start - self._start, end - self._start))
            # Through a local name, CPython extends the string in place.
            whole, self._text = self._text, ""
            whole += text
            self._text = whole
