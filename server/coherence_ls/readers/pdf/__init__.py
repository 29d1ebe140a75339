"""PDF files with a text layer. A PDF holds only letters and lines at places, so all structure is inferred."""

import re

from coherence_ls.model.document import Document
from coherence_ls.readers.binary import Rendition, UnreadableError
from coherence_ls.readers.pdf.furniture import remove_watermarks, without_furniture
from coherence_ls.readers.pdf.hyphens import Hyphens
from coherence_ls.readers.pdf.lines import lines_of
from coherence_ls.readers.pdf.pages import read_pages
from coherence_ls.readers.pdf.paragraphs import paragraphs
from coherence_ls.readers.pdf.roles import parts
from coherence_ls.readers.pdf.shapes import Page, usual_style
from coherence_ls.readers.pdf.tables import lines_and_tables
from coherence_ls.readers.pdf.unruled import with_unruled_tables
from coherence_ls.readers.pdf.writing import Writer

_NO_LETTER = re.compile("[\x00-\x1f\ue000-\uf8ff\ufffd]")
_OCR = "run it through text recognition (OCR), or exclude it"


def render(path: str, data: bytes) -> Rendition:
    pages = read_pages(path, data)
    if len(pages) == 1 and not pages[0].words and not pages[0].is_picture:  # a figure for another document
        return Rendition("", Document(path, [], []))
    _refuse_without_text(pages)
    body = usual_style(word for page in pages for word in page.words)
    remove_watermarks(pages, body.size)
    items = without_furniture(pages, [lines_and_tables(page) for page in pages], body.size)
    found = paragraphs([list(with_unruled_tables(on_page)) for on_page in items], body)
    writer = Writer(Hyphens([line.text for page in pages for line in lines_of(page.words, page.number)]), body)
    writer.write(parts(found, body))
    scans = ", ".join(str(page.number) for page in pages[1:-1] if page.is_picture)  # covers are often pictures
    return writer.rendition(path, ((-1, f"has scanned pages that were not read ({scans}): {_OCR}"),) if scans else ())


def _refuse_without_text(pages: list[Page]) -> None:
    text = "".join(word.text for page in pages if not page.is_picture for word in page.words)
    if not text:
        raise UnreadableError(f"is scanned, or has no text layer: {_OCR}")
    if len(_NO_LETTER.findall(text)) > len(text) / 3:
        raise UnreadableError(f"has fonts that do not say which letters they draw: {_OCR}")
