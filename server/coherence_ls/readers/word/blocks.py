"""From Word's paragraphs to blocks, with offsets in the rendition."""

import re
from collections import defaultdict

from coherence_ls.model.document import PLACEHOLDER, BlockKind, Defect, Document, Mark, MarkKind
from coherence_ls.readers import labels
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.markdown.entries import entry_after, is_field
from coherence_ls.readers.word import numbering
from coherence_ls.readers.word.body import Body
from coherence_ls.readers.word.paragraph import Paragraph, Segment
from coherence_ls.readers.word.xml import W

_TYPED_BULLET = re.compile(r"\s*[•▪◦‣·*–-]\s+(?=\D)")
_PAGE_NUMBER = re.compile(r"\t(?:\d+|[ivxl]+) *$")
_NESTED_LIST_STYLE = re.compile(r"list (?:bullet|number|continue)(?: (\d))?")


def build(path: str, body: Body, defects: list[Defect]) -> Document:
    assembler = _Assembler(body)
    for paragraph in body.paragraphs:
        assembler.add(paragraph)
    assembler.finish()
    builder = assembler.builder
    return Document(path, builder.blocks, builder.starts, defects=tuple(defects), places=tuple(assembler.places))


class _Assembler:
    def __init__(self, body: Body) -> None:
        self.builder = BlockBuilder(body.text)
        self.places: list[str] = []
        self._place = ""
        self._anchors: list[str] = []  # those of empty paragraphs go to the next text
        # A title stands above all headings, as the first heading of a Markdown file does.
        self._has_title = any(_is_title(paragraph) for paragraph in body.paragraphs)

    def add(self, paragraph: Paragraph) -> None:
        builder, start = self.builder, paragraph.start
        is_empty = not paragraph.text.strip()
        if is_empty or paragraph.kind is BlockKind.CODE:
            self._anchors += [mark.target for mark in paragraph.marks if mark.kind is MarkKind.ANCHOR]
        if is_empty and not paragraph.cell:
            return
        if paragraph.kind is builder.kind is BlockKind.CODE:  # the first line of a listing stands for all
            return
        if paragraph.continues:
            builder.put(" ", start - 1, start)
        else:
            self._open(paragraph)
        self._add_anchors()
        if paragraph.kind is BlockKind.CODE:
            builder.put(PLACEHOLDER, start, start + len(paragraph.text))
        elif not is_empty:
            self._text(paragraph)

    def finish(self) -> None:
        if self.builder.kind:
            self._add_anchors()
        self._close()

    def _add_anchors(self) -> None:
        while self._anchors:
            self.builder.anchor(self._anchors.pop(0))

    def _close(self) -> None:
        self.builder.close()
        self.places += [self._place] * (len(self.builder.blocks) - len(self.places))

    def _open(self, paragraph: Paragraph) -> None:
        self._close()
        self._place = paragraph.place
        kind, number = paragraph.kind, paragraph.number
        label = labels.BULLET if number.text == numbering.BULLET else number.text.strip(" .:–—-")
        level = number.depth if kind is BlockKind.ITEM else 0
        if kind is BlockKind.HEADING:
            level = 1 if _is_title(paragraph) else paragraph.style.rank + self._has_title
        elif kind is BlockKind.PARAGRAPH and not label and _TYPED_BULLET.match(paragraph.text):
            kind, label, level = BlockKind.ITEM, labels.BULLET, 1
        elif nested := _NESTED_LIST_STYLE.fullmatch(paragraph.style.name):
            level = max(level, int(nested[1] or 1))
        self.builder.open(kind, paragraph.start, level, "" if paragraph.cell else label, paragraph.cell)

    def _text(self, paragraph: Paragraph) -> None:
        first, last = _extent(paragraph)
        entries = _entries(paragraph) if self.builder.kind is BlockKind.PARAGRAPH else {}
        if BlockKind.FIELD in entries.values() and is_field(paragraph.text[: min(entries)], 0):
            self.builder.kind = BlockKind.FIELD
        beginning: dict[int, list[Mark]] = defaultdict(list)
        ending: dict[int, list[Mark]] = defaultdict(list)
        for mark in paragraph.marks:
            beginning[mark.start].append(mark)
            ending[mark.end].append(mark)
        if paragraph.cell and paragraph.number.text not in ("", numbering.BULLET):  # a row's number is its text
            self.builder.copy(paragraph.start, paragraph.start + len(paragraph.number.text) + 1)
        for segment in paragraph.segments:
            if kind := entries.get(segment.start):
                self.builder.open(kind, paragraph.start + segment.start, int(kind is BlockKind.ITEM))
            self._begin(beginning.pop(segment.start, []))
            self._copy(paragraph.start, segment, first, last)
            for mark in ending.get(segment.end, ()):
                self.builder.end_mark(mark.kind)
        self._begin([mark for marks in beginning.values() for mark in marks])

    def _begin(self, marks: list[Mark]) -> None:
        for mark in marks:
            self.builder.end_mark(mark.kind)  # the builder holds one open mark of a kind
            self.builder.begin_mark(mark.kind, mark.target)
            if mark.start == mark.end:
                self.builder.end_mark(mark.kind)

    def _copy(self, origin: int, segment: Segment, first: int, last: int) -> None:
        start, end = origin + max(segment.start, first), origin + min(segment.end, last)
        if start < end and segment.is_prose:
            self.builder.copy(start, end)
        elif start < end:
            self.builder.put(PLACEHOLDER, start, end)


def _is_title(paragraph: Paragraph) -> bool:
    return paragraph.kind is BlockKind.HEADING and paragraph.style.name == "title"


def _extent(paragraph: Paragraph) -> tuple[int, int]:
    """The text without a typed bullet, and without the page number of an entry in the contents."""
    bullet = _TYPED_BULLET.match(paragraph.text) if paragraph.kind is BlockKind.PARAGRAPH else None
    page = _PAGE_NUMBER.search(paragraph.text) if paragraph.kind is BlockKind.CONTENTS else None
    return bullet.end() if bullet else 0, page.start() if page else len(paragraph.text)


def _entries(paragraph: Paragraph) -> dict[int, BlockKind]:
    """Where a line break is followed by what stands alone: "Key: value", "b) …"."""
    breaks = [segment for segment in paragraph.segments if segment.element.tag == f"{W}br"]
    if not breaks:
        return {}
    letters = list(paragraph.text)
    for segment in breaks:
        letters[segment.start] = "\n"
    lines = "".join(letters)
    return {segment.end: kind for segment in breaks if (kind := entry_after(lines, segment.start, segment.end))}
