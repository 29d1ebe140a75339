"""Walk a document's body, tables, text boxes and notes into one list of paragraphs."""

import re
from collections import Counter

from docx.opc.part import Part, XmlPart
from docx.parts.document import DocumentPart

from coherence_ls.model.document import BlockKind, Cell
from coherence_ls.readers.labels import CAPTION, is_phrase
from coherence_ls.readers.word import tables
from coherence_ls.readers.word.inline import InlineReader
from coherence_ls.readers.word.numbering import Number, Numbering
from coherence_ls.readers.word.package import related, related_xml
from coherence_ls.readers.word.paragraph import Paragraph
from coherence_ls.readers.word.styles import Style, Styles
from coherence_ls.readers.word.xml import Element, W, child, name

_CONTENTS_STYLE = re.compile(r"(?:toc|index) \d|table of (?:figures|authorities)")
_CODE_STYLE = re.compile(r"(?:source )?code|html preformatted")
_LONGEST_HEADING = 200  # numbered clauses are often set in a heading's style
_LONGEST_PLACE = 60


class Body:
    """A text box follows the paragraph or table that holds it. Notes follow the section that calls them."""

    def __init__(self, main: DocumentPart) -> None:
        self.paragraphs: list[Paragraph] = []
        self.note_marks: dict[Element, Element] = {}  # where each note is called
        self._styles = Styles(related_xml(main, "styles"))
        self._numbering = Numbering(related_xml(main, "numbering"), self._styles)
        self.inline = InlineReader(self._styles, main)
        self._notes = _notes(main)
        self._section = ""
        self._tables: Counter[str] = Counter()  # in each section
        self._inner_tables: list[Element] = []
        self._blocks(main.element.find(f"{W}body"), "")
        self._add_notes()
        start = 0
        for paragraph in self.paragraphs:
            paragraph.start = start
            start += len(paragraph.text) + 1
        self.text = "".join(f"{paragraph.text}\n" for paragraph in self.paragraphs)

    def _blocks(self, parent: Element, within: str, cell: Cell | None = None) -> None:
        joined: list[Element] = []
        for element in tables.contents(parent):
            tag = name(element)
            if tag == "p":
                joined.append(element)
                if _runs_on(element):
                    continue
            if joined and tag in ("p", "tbl"):
                self._paragraph(joined, within, cell)
                joined = []
            if tag == "tbl":
                self._inner_tables.append(element)
            elif tag in ("bookmarkStart", "bookmarkEnd"):
                self.inline.between_paragraphs(element)
            if not cell:  # nothing may come between the cells of a table
                self._add_waiting(within)
        if joined:
            self._paragraph(joined, within, cell)

    def _add_waiting(self, within: str) -> None:
        waiting, self._inner_tables = self._inner_tables, []
        for table in waiting:
            self._table(table, within)
        boxes, self.inline.boxes = self.inline.boxes, []
        for box in boxes:
            self._blocks(box, _joined(within, "text box"))

    def _add_notes(self) -> None:
        notes, self.inline.notes = self.inline.notes, []
        part = self.inline.part
        for kind, mark, number in notes:
            if found := self._notes.pop((kind, mark.get(f"{W}id", "")), None):
                self.inline.part, note = found
                self.note_marks[note] = mark
                self._blocks(note, f"{kind} {number}")
        self.inline.part = part

    def _table(self, table: Element, within: str) -> None:
        placed = tables.grid(table)
        if not any(cell.column for cell, _ in placed):  # with one column it is only a frame round some text
            for element in (element for _, elements in placed for element in elements):
                self._blocks(element, within)
            return
        title = self._table_title()
        for cell, elements in placed:
            first, place = len(self.paragraphs), _joined(within, title, f"row {cell.row + 1}")
            for element in elements:
                self._blocks(element, place, cell)
            if len(self.paragraphs) == first:
                self._paragraph([], place, cell)
            for paragraph in self.paragraphs[first + 1 :]:
                paragraph.continues = True
        self._add_waiting(within)

    def _table_title(self) -> str:
        """By its caption, or else by counting from the heading."""
        self._tables[self._section] += 1
        before = self.paragraphs[-1] if self.paragraphs else None
        caption = CAPTION.match(before.text) if before and before.kind is BlockKind.CAPTION else None
        return caption["label"] if caption else f"table {self._tables[self._section]}"

    def _paragraph(self, elements: list[Element], within: str, cell: Cell | None) -> None:
        style = self._styles.of_paragraph(child(elements[-1], "pPr") if elements else None)
        if style.rank and not within:
            self._add_notes()
        is_deleted = not elements or _runs_on(elements[-1])
        number = Number() if is_deleted else self._numbering.next(style)
        paragraph = Paragraph(style, number, f"{number.text} " if number.text else "", cell=cell)
        was_in_contents = self.inline.is_in_contents()
        self.inline.read(paragraph, elements)
        paragraph.kind = BlockKind.CELL if cell else self._kind(paragraph, was_in_contents)
        if paragraph.kind is BlockKind.HEADING and not within:
            title = " ".join(paragraph.text.split())
            self._section = title if len(title) <= _LONGEST_PLACE else title[: _LONGEST_PLACE - 1] + "…"
        paragraph.place = _joined(self._section, within) or "before the first heading"
        self.paragraphs.append(paragraph)

    def _kind(self, paragraph: Paragraph, was_in_contents: bool) -> BlockKind:
        style, text = paragraph.style, paragraph.text.strip()
        if _CONTENTS_STYLE.fullmatch(style.name) or (was_in_contents and self.inline.is_in_contents()):
            return BlockKind.CONTENTS
        if style.name == "caption" or CAPTION.fullmatch(paragraph.number.text):
            return BlockKind.CAPTION
        if (style.rank or style.name == "title") and text and not _is_clause(paragraph):
            return BlockKind.HEADING
        if self._is_code(style):
            return BlockKind.CODE
        return BlockKind.ITEM if paragraph.number.text and paragraph.number.depth else BlockKind.PARAGRAPH

    def _is_code(self, style: Style) -> bool:
        stands_out = style.look.monospace and not self._styles.default.look.monospace and style.name != "plain text"
        return stands_out or bool(_CODE_STYLE.fullmatch(style.name))


def _is_clause(paragraph: Paragraph) -> bool:
    """Whether what is styled as a heading is running text."""
    text = paragraph.text.removeprefix(paragraph.number.text).strip()
    return len(text) > _LONGEST_HEADING or (text.endswith((".", ":", ";")) and not is_phrase(text))


def _runs_on(paragraph: Element) -> bool:
    """Whether its end is deleted as a tracked change."""
    mark = child(paragraph, "pPr", "rPr")
    return child(mark, "del") is not None or child(mark, "moveFrom") is not None


def _notes(main: DocumentPart) -> dict[tuple[str, str], tuple[Part, Element]]:
    return {
        (kind, note.get(f"{W}id", "")): (part, note)
        for kind in ("footnote", "endnote")
        for part in related(main, f"{kind}s")
        if isinstance(part, XmlPart)
        for note in part.element
    }


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
