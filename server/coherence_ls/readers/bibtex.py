"""A BibTeX database. Only its keys matter: a title that holds a value states nothing of the project."""

import re

from coherence_ls.model.document import PLACEHOLDER, Block, BlockKind, Document, Mark, MarkKind, Piece

# @book{key,
_ENTRY = re.compile(r"@(?i:(?!comment|string|preamble))[a-zA-Z]++\s*+[{(]\s*+(?P<key>[^\s,{}()=@]++)\s*+[,})]")


def read(path: str, text: str) -> Document:
    r"""A database holds more than any one document cites, so each entry is also cited, as by `\nocite{*}`."""
    blocks, starts = [], []
    for entry in _ENTRY.finditer(text):
        if not text.endswith(("%", "% "), 0, entry.start()):
            blocks += _blocks(entry["key"])
            starts += [entry.start("key")] * 2
    return Document(path, blocks, starts)


def _blocks(key: str) -> list[Block]:
    pieces = (Piece(0, 1, 0, len(key)),)
    marks = (Mark(kind, 0, 1, key, 0) for kind in (MarkKind.CITATION, MarkKind.ENTRY))
    return [Block(BlockKind.PARAGRAPH, PLACEHOLDER, pieces, (mark,)) for mark in marks]
