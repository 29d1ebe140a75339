"""Word files. `render` reads one, and `review.reviewed` writes a copy with comments."""

from coherence_ls.readers.binary import Rendition
from coherence_ls.readers.word.blocks import build
from coherence_ls.readers.word.body import Body
from coherence_ls.readers.word.citations import mark_citations
from coherence_ls.readers.word.fields import resolve_fields
from coherence_ls.readers.word.package import open_package


def render(path: str, data: bytes) -> Rendition:
    main = open_package(data)
    body = Body(main)
    mark_citations(main, body)
    defects = resolve_fields(body)
    return Rendition(body.text, build(path, body, defects))
