"""Plain text has no comments, so a note to the checker stands in brackets: `[coherence: ignore-line]`."""

import re
from bisect import bisect_right

from coherence_ls.model.document import Block, BlockKind, Document, Piece

_NOTE = re.compile(r"\[(coherence:[^\[\]\r\n]*+)\]")
_ALONE = re.compile(r"\r?\n[ \t]*+\[coherence:[^\[\]\r\n]*+\][ \t]*+(?=\r?\n)")


def without_notes(text: str) -> str:
    """A text of the same length. A note on a line of its own does not split a paragraph."""
    if "[coherence:" not in text:
        return text
    text = _ALONE.sub(lambda line: " " * len(line[0]), text)
    return _NOTE.sub(lambda note: " " * len(note[0]), text)


def with_notes(document: Document, text: str) -> Document:
    """Add each note of the text as a comment, after the block or table that holds it."""
    blocks, starts = document.blocks, document.starts
    for note in _NOTE.finditer(text):
        index = bisect_right(starts, note.start(1))
        while index < len(blocks) and (cell := blocks[index].cell) and (cell.row or cell.column):
            index += 1
        blocks.insert(index, Block(BlockKind.COMMENT, note[1], (Piece(0, len(note[1]), 0, len(note[1])),)))
        starts.insert(index, note.start(1))
    return document
