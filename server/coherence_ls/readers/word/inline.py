"""Read what is inside a paragraph, with tracked changes as if they were accepted."""

import re

from docx.opc.part import Part
from msgspec.structs import replace

from coherence_ls.model.document import Mark, MarkKind
from coherence_ls.readers.word.paragraph import Field, Paragraph, Segment, Stretch
from coherence_ls.readers.word.styles import Look, Styles
from coherence_ls.readers.word.xml import COMPATIBILITY, MATH, RELATIONSHIP, Element, W, child, is_on, name

_WRAPPERS = ("ins", "moveTo", "smartTag", "customXml", "sdtContent", "dir", "bdo")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_DRAWINGS = ("drawing", "pict", "object", "AlternateContent")
_ONE_LINE = str.maketrans("\r\n\x85\u2028\u2029", "     ")
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_SYMBOL_CODES, _SYMBOL_SIGNS = "£³±°´¸»¹¥·-¢²ÆmWDabdfhlpqrstw", "≤≥±°×÷≈≠∞•−′″ØµΩΔαβδφηλπθρστω"
_SYMBOL_FONT = str.maketrans(_SYMBOL_CODES, _SYMBOL_SIGNS)
_PRIVATE_USE = 0xF000  # Word may add this to the code of a letter in a symbol font
_FROM_PRIVATE_USE = {_PRIVATE_USE + code: code for code in range(0x20, 0x100)}
_HEXADECIMAL = re.compile(r"[0-9A-Fa-f]{1,4}")
_GENERATED_LIST = re.compile(r"\s*(?:TOC|INDEX|TOA)\b", re.IGNORECASE)


class InlineReader:
    """Call `read` for each paragraph, in order: fields and bookmarks reach across paragraphs."""

    def __init__(self, styles: Styles, part: Part) -> None:
        self.part = part  # whose relationships hold the addresses of links
        self.fields: list[Field] = []
        self.bookmarks: dict[str, Stretch] = {}
        self.boxes: list[Element] = []  # text boxes that were met and are still to be read
        self.notes: list[tuple[str, Element, int]] = []  # likewise: "footnote" or "endnote", its mark, its number
        self._styles = styles
        self._note_counts = {"footnote": 0, "endnote": 0}
        self._open_fields: list[Field] = []
        self._open_bookmarks: dict[str, Stretch] = {}
        self._waiting: list[Element] = []
        self._paragraph: Paragraph

    def between_paragraphs(self, bookmark: Element) -> None:
        self._waiting.append(bookmark)

    def read(self, paragraph: Paragraph, elements: list[Element]) -> None:
        """Fill a paragraph from its `w:p`, or from several if the breaks between them are deleted."""
        self._paragraph = paragraph
        while self._waiting:
            self._bookmark(self._waiting.pop(0))
        for element in elements:
            self._children(element)
        # A field that is never closed must not hide the rest of the document.
        self._open_fields = [field for field in self._open_fields if field.result]

    def is_in_contents(self) -> bool:
        return any(_GENERATED_LIST.match(field.instruction) for field in self._open_fields)

    def _children(self, parent: Element) -> None:
        for element in parent:
            tag = name(element)
            if tag == "r":
                self._run(element)
            elif tag in _WRAPPERS:
                self._children(element)
            elif tag in ("bookmarkStart", "bookmarkEnd"):
                self._bookmark(element)
            elif tag == "sdt":
                self._content_control(element)
            elif tag == "fldSimple":
                self._simple_field(element, element.get(f"{W}instr", ""))
            elif tag == "hyperlink":
                self._simple_field(element, self._link_as_field(element))
            elif tag in ("oMath", "oMathPara"):
                self._add("".join(part.text or "" for part in element.iter(f"{MATH}t")), element, is_prose=False)

    def _run(self, run: Element) -> None:
        look = Look()
        for element in run:
            tag = name(element)
            if tag == "rPr":
                look = self._styles.of_run(element)
            elif tag == "fldChar":
                self._field_character(element.get(f"{W}fldCharType"))
            elif tag == "instrText" and self._open_fields:
                self._open_fields[-1].instruction += element.text or ""
            elif not look.hidden:
                self._visible(tag, element, look)

    def _visible(self, tag: str, element: Element, look: Look) -> None:
        if tag == "t":
            self._styled(_as_shown(element.text or "", look), element, look)
        elif tag in _CHARACTERS:
            self._styled(_CHARACTERS[tag], element, look)
        elif tag == "sym":
            self._symbol(element, look)
        elif tag in ("footnoteReference", "endnoteReference"):
            kind = tag.removesuffix("Reference")
            self._note_counts[kind] += 1
            self.notes.append((kind, element, self._note_counts[kind]))
            self._add(f"[{self._note_counts[kind]}]", element, is_prose=False)
        elif tag in _DRAWINGS:
            # The alternatives hold the same text box, for newer and for older programs.
            shown = element if tag != "AlternateContent" else next(element.iterchildren(f"{COMPATIBILITY}*"), element)
            boxes = text_boxes(shown)
            self.boxes += boxes
            self._add("[text box]" if boxes else "[picture]", element, is_prose=False)

    def _symbol(self, element: Element, look: Look) -> None:
        code = element.get(f"{W}char", "")
        if element.get(f"{W}font") == "Symbol" and _HEXADECIMAL.fullmatch(code):
            self._styled(chr(max(int(code, 16) % 0x100, 0x20)).translate(_SYMBOL_FONT), element, look)
        else:
            self._add("[symbol]", element, is_prose=False)

    def _styled(self, text: str, element: Element, look: Look) -> None:
        marks, start = self._paragraph.marks, len(self._paragraph.text)
        self._add(text, element, is_prose=not look.struck)
        end = len(self._paragraph.text)
        is_code = look.monospace and not self._styles.default.look.monospace
        for kind, applies in ((MarkKind.STRONG, look.bold), (MarkKind.EMPHASIS, look.italic), (MarkKind.CODE, is_code)):
            if applies and start < end:
                last = next((mark for mark in marks[-3:] if mark.kind is kind and mark.end == start), None)
                if last:
                    marks.remove(last)
                marks.append(replace(last, end=end) if last else Mark(kind, start, end))

    def _add(self, text: str, element: Element, is_prose: bool) -> None:
        if text and all(field.result for field in self._open_fields):  # or it is part of an instruction
            paragraph, start = self._paragraph, len(self._paragraph.text)
            paragraph.text += text if text.isprintable() else text.translate(_ONE_LINE)
            paragraph.segments.append(Segment(start, len(paragraph.text), element, is_prose))

    def _content_control(self, control: Element) -> None:
        if is_on(control, "sdtPr", "showingPlcHdr"):  # "Click here to enter a date"
            self._add("[not filled in]", control, is_prose=False)
        elif (content := child(control, "sdtContent")) is not None:
            self._children(content)

    def _bookmark(self, element: Element) -> None:
        key = element.get(f"{W}id", "")
        if name(element) == "bookmarkStart":
            self._open_bookmarks[key] = self._here()
            self.bookmarks.setdefault(element.get(f"{W}name", ""), self._open_bookmarks[key])
        else:
            self._end(self._open_bookmarks.pop(key, None))

    def _field_character(self, kind: str | None) -> None:
        if kind == "begin":
            self._open_fields.append(Field())
            self.fields.append(self._open_fields[-1])
        elif kind == "separate" and self._open_fields:
            self._open_fields[-1].result = self._here()
        elif kind == "end" and self._open_fields:
            field = self._open_fields.pop()
            field.result = field.result or self._here()
            self._end(field.result)

    def _simple_field(self, element: Element, instruction: str) -> None:
        field = Field(instruction, self._here())
        self.fields.append(field)
        self._children(element)
        self._end(field.result)

    def _link_as_field(self, link: Element) -> str:
        relationship = self.part.rels.get(link.get(f"{RELATIONSHIP}id", ""))
        address = relationship.target_ref.replace('"', "%22") if relationship else ""
        return f'HYPERLINK "{address}" \\l "{link.get(f"{W}anchor", "")}"'

    def _here(self) -> Stretch:
        return Stretch(self._paragraph, len(self._paragraph.text))

    def _end(self, stretch: Stretch | None) -> None:
        if stretch and stretch.paragraph is self._paragraph:
            stretch.end = len(self._paragraph.text)


def _as_shown(text: str, look: Look) -> str:
    """Letter for letter. A raised 2 after "m" is a square, and one after "60" must not make it 602."""
    if look.symbol:
        text = text.translate(_FROM_PRIVATE_USE).translate(_SYMBOL_FONT)
    if look.raised:
        return "°" if text == "o" else text.translate(_RAISED)
    return text


def text_boxes(element: Element) -> list[Element]:
    """The outermost ones."""
    return [element] if element.tag == f"{W}txbxContent" else [box for inner in element for box in text_boxes(inner)]
