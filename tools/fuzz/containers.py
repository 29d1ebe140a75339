"""Turn any bytes into a well-formed Word, Excel or PDF file, so that the fuzzer gets past the libraries to our code."""

from functools import cache
from io import BytesIO
from zipfile import ZipFile

import docx
import openpyxl
from lxml import etree

from coherence_ls.readers.word.xml import W

_TAGS = """p p r r t t pPr rPr pStyle numPr ilvl numId outlineLvl tbl tr tc tcPr trPr gridSpan gridBefore vMerge
tblHeader ins del moveTo sdt sdtContent hyperlink fldSimple fldChar instrText bookmarkStart bookmarkEnd tab br sym b
footnoteReference vertAlign vanish txbxContent drawing num abstractNum abstractNumId lvl lvlText numFmt start
lvlOverride startOverride lvlRestart style basedOn name"""
_VALUES = (
    "0|1|2|9|-1|999999999|²||begin|separate|end|restart|superscript|Heading1|Caption|a|decimal|lowerRoman|upperLetter|"
    r'%1.%2|%9|REF a \r \h|SEQ Table \* ROMAN|SEQ Table \r 9 \s 1|STYLEREF 1 \s|TOC|HYPERLINK "|CITATION x|Table |2 mm'
)
_ATTRIBUTES = (
    "val",
    "id",
    "name",
    "instr",
    "fldCharType",
    "anchor",
    "char",
    "ilvl",
    "numId",
    "abstractNumId",
    "styleId",
)
_WORD_PARTS = ("word/document.xml", "word/numbering.xml", "word/styles.xml")


def word(data: bytes) -> bytes:
    """Each three bytes add an element: its tag, its value, and how far to climb before the next."""
    tags, values = _TAGS.split(), _VALUES.split("|")
    document = etree.Element(f"{W}document")
    parent = body = etree.SubElement(document, f"{W}body")
    for tag, choice, climb in zip(data[::3], data[1::3], data[2::3], strict=False):
        value = values[choice % len(values)]
        parent = etree.SubElement(parent, W + tags[tag % len(tags)], {W + name: value for name in _ATTRIBUTES})
        parent.text = value
        for _ in range(climb % 4):
            parent = body if parent is body else next(parent.iterancestors())
    contents = map(etree.tostring, (document, body, body))
    return _replaced(_empty("docx"), dict(zip(_WORD_PARTS, contents, strict=True)))


def word_with(body: str) -> bytes:
    """From XML with no prefix on its tags."""
    document = f'<document xmlns="{W[1:-1]}" xmlns:w="{W[1:-1]}"><body>{body}</body></document>'
    return _replaced(_empty("docx"), {"word/document.xml": document.encode()})


def workbook(data: bytes) -> bytes:
    """Lines and commas make rows and cells. A cell that starts with a digit or a sign claims to be a number."""
    sheet = etree.Element("worksheet", xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main")
    rows = etree.SubElement(sheet, "sheetData")
    for line in data.decode(errors="ignore").splitlines():
        row = etree.SubElement(rows, "row")
        for text in "".join(filter(str.isprintable, line)).split(","):
            cell = etree.SubElement(row, "c", t="n" if text.lstrip("-")[:1].isdigit() and " " not in text else "str")
            etree.SubElement(cell, "v").text = text
    return _replaced(_empty("xlsx"), {"xl/worksheets/sheet1.xml": etree.tostring(sheet)})


def pdf(data: bytes) -> bytes:
    """Each four bytes draw a word or a rule on a coarse grid, so that things line up as they do in tables."""
    words = [b"1", b"2.1", b"Table 1", b"-", b"\\(a\\)", b"36 mm", b"The width is", b"hy-", b"Page 2", b"....", b" "]
    pages = [bytearray() for _ in range(3)]
    for kind, column, row, size in zip(data[::4], data[1::4], data[2::4], data[3::4], strict=False):
        x, y, length = column % 16 * 36, row % 64 * 12, size % 8 * 36
        shapes = [b"%d %d m %d %d l S\n" % (x, y, *end) for end in ((x + length, y), (x, y + length))]
        shapes += [b"BT /F %d Tf %d %d Td (%s) Tj ET\n" % ((10, 10, 6, 16, 0)[size % 5], x, y, each) for each in words]
        pages[column // 86] += shapes[kind % len(shapes)]
    font = b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count 3/Kids[3 0 R 5 0 R 7 0 R]>>"]
    for page in pages:
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]%s/Contents %d 0 R>>" % (font, len(objects) + 2)
        )
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(page), page))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


@cache
def _empty(suffix: str) -> dict[str, bytes]:
    (docx.Document() if suffix == "docx" else openpyxl.Workbook()).save(stream := BytesIO())
    archive = ZipFile(stream)
    return {name: b"<a/>" if "WithEffects" in name else archive.read(name) for name in archive.namelist()}


def _replaced(members: dict[str, bytes], new: dict[str, bytes]) -> bytes:
    with ZipFile(stream := BytesIO(), "w") as archive:
        for name, content in (members | new).items():
            archive.writestr(name, content)
    return stream.getvalue()
