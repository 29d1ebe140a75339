"""Plain text, from the layout of an RFC to everyday notes. Each run of lines is read alone and remembered."""

import re

from coherence_ls.model.document import Block, Document
from coherence_ls.readers.memo import Memo
from coherence_ls.readers.plain.layout import Setting, parse
from coherence_ls.readers.plain.notes import with_notes, without_notes
from coherence_ls.readers.plain.pages import without_page_breaks
from coherence_ls.readers.text import with_line_feeds

_PARSED = Memo(parse)
_BLANK_LINES = re.compile(r"(\n(?:[^\S\n]*+\n)++)")


def read(path: str, text: str) -> Document:
    written, text = text, without_page_breaks(without_notes(with_line_feeds(text)))
    setting = Setting(is_indented=text.count("\n  ") * 2 > text.count("\n") - text.count("\n\n") - text.count("\n\r"))
    blocks: list[Block] = []
    starts: list[int] = []
    start = 0
    parts = [*_BLANK_LINES.split(text), ""]
    for source, gap in zip(parts[::2], parts[1::2], strict=True):
        found, offsets, setting = _PARSED.get((source, setting), len(source))
        blocks += found
        for offset in offsets:
            starts.append(start + offset)
        start += len(source) + len(gap)
    return with_notes(Document(path, blocks, starts), written)
