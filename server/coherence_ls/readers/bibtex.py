"""A BibTeX database. Only its keys matter: a title that holds a value states nothing of the project."""

import re

from coherence_ls.model.document import PLACEHOLDER, Block, BlockKind, Document, Mark, MarkKind, Piece

# @book{key,
_ENTRY = re.compile(r"@(?i:(?!comment|string|preamble))[a-zA-Z]++\s*+[{(]\s*+(?P<key>[^\s,{}()=@]++)\s*+[,})]")


def read(path: str, text: str) -> Document:
    entries = [entry for entry in _ENTRY.finditer(text) if not text.endswith(("%", "% "), 0, entry.start())]
    return Document(path, [_block(entry["key"]) for entry in entries], [entry.start("key") for entry in entries])


def _block(key: str) -> Block:
    r"""A database holds more than any one document cites, so each entry counts as cited, as with `\nocite{*}`."""
    marks = Mark(MarkKind.ENTRY, 0, 1, key, 0), Mark(MarkKind.CITATION, 0, 1, key, 0)
    return Block(BlockKind.PARAGRAPH, PLACEHOLDER, (Piece(0, 1, 0, len(key)),), marks)
