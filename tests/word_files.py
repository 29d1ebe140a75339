"""Build Word files from small pieces of XML."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:r="{OFFICE}/relationships" xmlns:m="{OFFICE}/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def inline(*parts):
    return "".join(part if part.startswith("<") else run(part) for part in parts)


def p(*parts, style="Normal", properties=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{inline(*parts)}</w:p>'


def heading(rank, *parts):
    return p(*parts, style=f"H{rank}")


def item(list_id, level, *parts):
    return p(*parts, properties=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>')


def field(instruction, *shown):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{inline(*shown)}{end}"


def bookmark(name, *parts):
    key = sum(name.encode())
    return f'<w:bookmarkStart w:id="{key}" w:name="{name}"/>{inline(*parts)}<w:bookmarkEnd w:id="{key}"/>'


def tracked(kind, text):
    content = run(text).replace("w:t ", "w:delText ").replace("w:t>", "w:delText>") if kind == "del" else run(text)
    return f'<w:{kind} w:id="{sum(text.encode())}" w:author="Editor">{content}</w:{kind}>'


def cell(*parts, properties=""):
    content = "".join(part if part.startswith(("<w:p>", "<w:tbl>")) else p(part) for part in parts)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content or p()}</w:tc>"


def table(*rows):
    cells = ("".join(each if each.startswith("<") else cell(each) for each in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def text_box(*paragraphs):
    content = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    shape = f'<w:pict><v:rect style="width:300pt;height:40pt"><v:textbox>{content}</v:textbox></v:rect></w:pict>'
    choices = f'<mc:Choice Requires="v">{shape}</mc:Choice><mc:Fallback>{shape}</mc:Fallback>'
    return f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"


def _level(index, form, text, extra=""):
    values = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/>{extra}<w:lvlText w:val="{text}"/>'
    return f'<w:lvl w:ilvl="{index}">{values}</w:lvl>'


def _style(key, name, content=""):
    return f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/>{content}</w:style>'


FOOTNOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
CLAUSES, STEPS, BULLETS, ANNEXES, STEPS_CONTINUED, STEPS_AGAIN = range(1, 7)
_LISTS = {
    CLAUSES: _level(0, "decimal", "%1") + _level(1, "decimal", "%1.%2", '<w:pStyle w:val="H2"/>')
    + _level(2, "lowerLetter", "(%3)") + _level(3, "lowerRoman", "(%4)"),
    STEPS: _level(0, "decimal", "%1."),
    BULLETS: _level(0, "bullet", "o") + _level(1, "bullet", "o"),
    ANNEXES: _level(0, "upperRoman", "Annex %1.") + _level(1, "decimal", "%1.%2", "<w:isLgl/>"),
}  # fmt: skip
_NUMBERING = (
    "".join(f'<w:abstractNum w:abstractNumId="{key}">{levels}</w:abstractNum>' for key, levels in _LISTS.items())
    + "".join(f'<w:num w:numId="{key}"><w:abstractNumId w:val="{key}"/></w:num>' for key in _LISTS)
    + f'<w:num w:numId="{STEPS_CONTINUED}"><w:abstractNumId w:val="{STEPS}"/></w:num>'
    + f'<w:num w:numId="{STEPS_AGAIN}"><w:abstractNumId w:val="{STEPS}"/>'
    + '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
)
_STYLES = (
    _style("Normal", "Normal")
    + _style("Title", "Title")
    + _style("H1", "heading 1", f'<w:pPr><w:numPr><w:numId w:val="{CLAUSES}"/></w:numPr></w:pPr>')
    + _style("H2", "heading 2", '<w:basedOn w:val="H1"/>')
    + _style("Annex", "Annex", f'<w:basedOn w:val="H1"/><w:pPr><w:numPr><w:numId w:val="{ANNEXES}"/></w:numPr></w:pPr>')
    + _style("Caption", "caption")
    + _style("TOC1", "toc 1")
    + _style("Sources", "Bibliography")
    + _style("Listing", "Listing", '<w:rPr><w:rFonts w:ascii="Courier New"/></w:rPr>')
)


def docx(*body, footnote="", custom="", prologue=""):
    parts = {
        "styles": _STYLES,
        "numbering": _NUMBERING,
        "footnotes": f'<w:footnote w:id="2">{p(footnote)}</w:footnote>',
        "document": f"<w:body>{''.join(body)}</w:body>",
    }
    kinds = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    types += '<Default Extension="xml" ContentType="application/xml"/>'
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"{prologue}<w:{name} {NAMESPACES}>{content}</w:{name}>")
            kind = "document.main" if name == "document" else name
            types += f'<Override PartName="/word/{name}.xml" ContentType="{kinds}.{kind}+xml"/>'
        archive.writestr("word/customXml.xml", custom or "<kept/>")
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{PACKAGE}/content-types">{types}</Types>')
        archive.writestr("_rels/.rels", _relationships({"officeDocument": "word/document.xml"}))
        inner = {name: f"{name}.xml" for name in ("styles", "numbering", "footnotes", "customXml")}
        archive.writestr("word/_rels/document.xml.rels", _relationships(inner))
    return stream.getvalue()


def _relationships(targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{OFFICE}/relationships/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{links}</Relationships>'
