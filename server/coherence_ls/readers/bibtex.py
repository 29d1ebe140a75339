"""A BibTeX database. Only its keys matter: a title that holds a value states nothing of the project."""

import re

from coherence_ls.model.document import PLACEHOLDER, Block, BlockKind, Document, Mark, MarkKind, Piece

# @book{key,
_ENTRY = re.compile(r"@(?i:(?!comment|string|preamble))[a-zA-Z]++\s*+[{(]\s*+(?P<key>[^\s,{}()=@]++)\s*+[,})]")


def read(path: str, text: str) -> Document:
    blocks, starts = [], []
    for entry in _ENTRY.finditer(text):
        if not text.endswith(("%", "% "), 0, entry.start()):
            blocks.append(_block(entry["key"]))
            starts.append(entry.start("key"))
    return Document(path, blocks, starts)


def _block(key: str) -> Block:
    return Block(BlockKind.PARAGRAPH, PLACEHOLDER, (Piece(0, 1, 0, len(key)),), (Mark(MarkKind.ENTRY, 0, 1, key, 0),))
