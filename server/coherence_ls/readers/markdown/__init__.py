"""Markdown. A file is cut into chunks that parse alone, so that a keystroke parses only one of them again."""

from coherence_ls.model.document import Block, Document, Include
from coherence_ls.readers.markdown.chunks import chunks
from coherence_ls.readers.markdown.dialects import parse
from coherence_ls.readers.markdown.front_matter import front_matter
from coherence_ls.readers.markdown.mdx import as_markdown, is_mdx
from coherence_ls.readers.markdown.myst import with_colon_fences
from coherence_ls.readers.markdown.rows import with_whole_tables
from coherence_ls.readers.markdown.variables import variables
from coherence_ls.readers.memo import Memo
from coherence_ls.readers.text import with_line_feeds

_PARSED = Memo(parse)


def read(path: str, text: str) -> Document:
    text = with_line_feeds(text)
    fields, field_starts, body = front_matter(text)
    has_jsx = is_mdx(path, text, body)
    defined = variables(text, body, has_jsx)
    blocks: list[Block] = []
    starts: list[int] = []
    for field, start in zip(fields, field_starts, strict=True):
        if field.text.partition(":")[0] not in defined:  # a variable is checked where it is used
            blocks.append(field)
            starts.append(start)
    includes: list[Include]
    text, includes = as_markdown(text, body, defined) if has_jsx else with_colon_fences(text)
    values = {name: variable.block.text for name, variable in defined.items()}
    parts, snippets = chunks(with_whole_tables(text), body, values)
    for start, chunk in parts:
        found, offsets = _PARSED.get(chunk, len(chunk.source))
        blocks += found
        for offset in offsets:
            starts.append(start + offset)
    return Document(path, blocks, starts, defined, includes=(*includes, *snippets))
