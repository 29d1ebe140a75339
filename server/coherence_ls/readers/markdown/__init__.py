"""Markdown. A file is cut into chunks that parse alone, so that a keystroke parses only one of them again."""

from coherence_ls.model.document import Block, Document
from coherence_ls.readers.markdown.chunks import chunks
from coherence_ls.readers.markdown.events import parse
from coherence_ls.readers.markdown.front_matter import front_matter
from coherence_ls.readers.memo import Memo
from coherence_ls.readers.text import with_line_feeds

_PARSED = Memo(parse)


def read(path: str, text: str) -> Document:
    text = with_line_feeds(text)
    blocks: list[Block]
    blocks, starts, body = front_matter(text)
    for start, chunk in chunks(text, body):
        found, offsets = _PARSED.get(chunk, len(chunk[0]))
        blocks += found
        for offset in offsets:
            starts.append(start + offset)
    return Document(path, blocks, starts)
