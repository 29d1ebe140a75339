"""AsciiDoc. Attributes and conditions are followed through the file, and then its chunks parse alone."""

from coherence_ls.model.document import Block, Document, Include, Outer
from coherence_ls.readers.asciidoc.attributes import Attributes
from coherence_ls.readers.asciidoc.blocks import parse
from coherence_ls.readers.asciidoc.chunks import chunks
from coherence_ls.readers.asciidoc.numbering import Numbering
from coherence_ls.readers.lightweight.writer import shifted
from coherence_ls.readers.memo import Memo
from coherence_ls.readers.nesting import Unread, moved
from coherence_ls.readers.text import with_line_feeds

_PARSED = Memo(parse)


def read(path: str, text: str, outer: Outer = ()) -> Document:
    text = with_line_feeds(text)
    attributes = Attributes(text, outer)
    numbering = Numbering(attributes)
    blocks: list[Block] = []
    starts: list[int] = []
    includes: list[Include] = []
    unread: list[Unread] = []
    for start, source in chunks(text, attributes):
        parsed = _PARSED.get((source, ()), len(source))
        if parsed.names and (values := attributes.values(parsed.names)):
            parsed = _PARSED.get((source, values), len(source))
        first = len(blocks)
        blocks += parsed.blocks
        for offset in parsed.starts:
            starts.append(start + offset)
        for index, style, title in parsed.styles:
            blocks[first + index] = numbering.numbered(blocks[first + index], style, title)
        if parsed.unread:
            unread += moved(parsed.unread, start)
        for include in parsed.includes:
            includes.append(shifted(include, start))
            numbering.pass_include(include)
    undefined = tuple(sorted(attributes.undefined))
    return Document(
        path,
        blocks,
        starts,
        attributes.variables,
        undefined,
        tuple(includes),
        unread=tuple(unread),
        lacks_numbers=numbering.is_partial,
    )
