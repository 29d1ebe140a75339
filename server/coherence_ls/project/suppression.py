"""Comments that silence findings, such as `<!-- coherence: ignore-line limit-violated -- approved -->`."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.model.document import Block, BlockKind, Document, MarkKind, Span
from coherence_ls.model.lines import LineIndex

ACTIONS = ("ignore-line", "ignore-block", "ignore-start", "ignore-end", "ignore-file")

_OPENING = "coherence:"
_DIRECTIVE = re.compile(rf"\s*+{_OPENING}\s*+(?P<action>[\w-]*+)(?P<rest>.*)", re.DOTALL)
_BEFORE_REASON = re.compile(r"\s(?:--|–|—)\s|:\s")
_CODE = re.compile(r"[^\s,]+")
_WORD = re.compile(r"[^\W_]")


class Suppression(Struct, frozen=True):
    comment: Span
    action: str  # as written; one that is not in ACTIONS covers nothing
    codes: tuple[str, ...]  # none for all
    reason: str
    start: int = 0  # of what it covers
    end: int = 0

    def covers(self, span: Span, code: str) -> bool:
        return self.start < max(span.end, span.start + 1) and span.start < self.end and code in (self.codes or [code])


def suppressions(document: Document, text: str) -> list[Suppression]:
    if _OPENING not in text:
        return []
    written = sorted(_directives(document), key=lambda directive: directive.comment.start)
    if not written:
        return []
    layout = _Layout(document, text)
    found: list[Suppression] = []
    unended: list[int] = []
    for directive in written:
        if directive.action == "ignore-end" and unended:
            opening = unended.pop()
            found[opening] = replace(found[opening], end=directive.comment.start)
            continue
        if directive.action == "ignore-start":
            unended.append(len(found))
        start, end = layout.reach(directive)
        found.append(replace(directive, start=start, end=end))
    return found


def _directives(document: Document) -> Iterator[Suppression]:
    for span, comment in _comments(document):
        if match := _DIRECTIVE.match(comment):
            codes, *reason = _BEFORE_REASON.split(match["rest"], maxsplit=1)
            yield Suppression(span, match["action"], tuple(_CODE.findall(codes)), " ".join("".join(reason).split()))


def _comments(document: Document) -> Iterator[tuple[Span, str]]:
    comment, in_cell = BlockKind.COMMENT, MarkKind.COMMENT  # looking one up takes longer than the rest of the loop
    for index, block in enumerate(document.blocks):
        if block.kind is comment:
            yield document.span(index, 0, len(block.text)), block.text
        for mark in block.marks:
            if mark.kind is in_cell:
                start = document.starts[index] + mark.target_offset
                yield Span(document.path, start, start + len(mark.target)), mark.target


class _Layout:
    """Where a document's lines and blocks are, its comments aside."""

    def __init__(self, document: Document, text: str) -> None:
        kept = [index for index, block in enumerate(document.blocks) if block.kind is not BlockKind.COMMENT]
        self._blocks = [document.blocks[index] for index in kept]
        self._starts = [document.starts[index] for index in kept]
        self._lines = LineIndex(text)
        self._length = len(text)

    def reach(self, directive: Suppression) -> tuple[int, int]:
        if directive.action == "ignore-file":
            return 0, self._length + 1
        if directive.action == "ignore-start":
            return directive.comment.start, self._length + 1
        subject = self._subject(directive.comment)
        if subject is None or directive.action not in ("ignore-line", "ignore-block"):
            return 0, 0
        return self._line_at(subject) if directive.action == "ignore-line" else self._block_at(subject)

    def _subject(self, comment: Span) -> int | None:
        """An offset in the text that a comment speaks of: that before it on its line, or else the next."""
        line_start, _ = self._line_at(comment.start)
        index = bisect_right(self._starts, comment.start) - 1
        if index >= 0 and self._end(index) > line_start and _WORD.search(self._lines.text, line_start, comment.start):
            return comment.start
        for following in range(max(index, 0), len(self._blocks)):
            block, start = self._blocks[following], self._starts[following]
            for piece in block.pieces:
                word = _WORD.search(block.text, piece.text_start, piece.text_end)
                if word and start + piece.source_start >= comment.end:
                    return start + block.source_range(*word.span())[0]
        return None

    def _line_at(self, offset: int) -> tuple[int, int]:
        line, _ = self._lines.position(offset)
        return self._lines.starts[line], self._lines.starts[line] + len(self._lines.line(line))

    def _block_at(self, offset: int) -> tuple[int, int]:
        """A table is one block."""
        blocks = self._blocks
        first = last = max(bisect_right(self._starts, offset) - 1, 0)
        if blocks[last].kind is BlockKind.CAPTION and last + 1 < len(blocks) and blocks[last + 1].cell:
            last += 1
        while first and _continues_table(blocks[first]):
            first -= 1
        while last + 1 < len(blocks) and _continues_table(blocks[last + 1]):
            last += 1
        return self._starts[first], self._end(last)

    def _end(self, index: int) -> int:
        pieces = self._blocks[index].pieces
        return self._starts[index] + (pieces[-1].source_end if pieces else 0)


def _continues_table(block: Block) -> bool:
    return block.cell is not None and bool(block.cell.row or block.cell.column)
