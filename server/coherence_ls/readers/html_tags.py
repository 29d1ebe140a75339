"""Turn HTML tags and text into blocks and marks. It takes fragments, as they come between other markup."""

import re
from html import unescape

from coherence_ls.model.document import PLACEHOLDER, BlockKind, Cell, MarkKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.labels import BULLET

_TOKEN = re.compile(
    r"<!--(?P<comment>.*?)(?:-->|\Z)"
    r"|<(?P<closing>/?)(?P<name>[a-zA-Z][\w:-]*+)(?:\"[^\"<]*+\"|[^<>])*+>"
    r"|<[!?][^<>]*+>"
    r"|(?P<entity>&#?\w{1,30};)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""")
# What a superscript continues when it is a power: "m", "mm", "10", "2"
_BASE = re.compile(r"(?:(?<![^\W\d])(?:[kcdmµ]?m ?|in|ft|yd|s)|(?<![\d.,])(?P<number>10|2))$")
_POWER = re.compile(r"[-−–+]?\d{1,3}(?=</)")
_ORDINAL_OR_FRACTION = re.compile(r"(?:st|nd|rd|th|[oaº°])</|\d{1,2}</sup> ?(?:[/⁄]|&frasl;)")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")

_MARKS = {
    **dict.fromkeys(("b", "strong"), MarkKind.STRONG),
    **dict.fromkeys(("i", "em", "dfn"), MarkKind.EMPHASIS),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), MarkKind.CODE),
}
_BLOCKS = {
    **{f"h{rank}": BlockKind.HEADING for rank in range(1, 7)},
    **dict.fromkeys(("caption", "figcaption"), BlockKind.CAPTION),
    **dict.fromkeys(("p", "div", "dt", "dd", "blockquote", "section", "summary", "details"), BlockKind.PARAGRAPH),
    **dict.fromkeys(("aside", "figure", "article", "center", "hr", "header", "footer", "nav"), BlockKind.PARAGRAPH),
    "li": BlockKind.ITEM,
}
_NOT_PROSE = {"pre", "script", "style", "svg", "math", "del", "s", "strike", "textarea"}
_BOXES = ("div", "aside")
_WIDEST_SPAN = 64


class _Grid:
    """Gives each cell of a table its place, past the merged cells from above."""

    def __init__(self) -> None:
        self.row = -1
        self.in_head = False
        self._column = 0
        self._row_is_empty = False
        self._taken_until: dict[int, int] = {}

    def next_row(self) -> None:
        if not self._row_is_empty:
            self.row, self._column, self._row_is_empty = self.row + 1, 0, True

    def place(self, header: bool, rows: int, columns: int) -> Cell:
        self.row, self._row_is_empty = max(self.row, 0), False
        while self._taken_until.get(self._column, 0) > self.row:
            self._column += 1
        cell = Cell(self.row, self._column, header or self.in_head, rows, columns)
        self._column += columns
        if rows > 1 and self._column <= _WIDEST_SPAN:
            self._taken_until.update(dict.fromkeys(range(cell.column, self._column), self.row + rows))
        return cell


class HtmlScanner:
    def __init__(self, builder: BlockBuilder) -> None:
        self._builder = builder
        self._grid = _Grid()
        self._counters: list[int | None] = []  # for each open list, its last number
        self._outer_boxes: list[str] = []
        self.tables = 0  # how many are open; an inner one is read as the text of its cell
        self.skipping = ""  # the element whose content is not prose
        self._skipped_from = 0

    def feed(self, start: int, end: int) -> None:
        """Read source[start:end], which holds whole tags."""
        for token in _TOKEN.finditer(self._builder.source, start, end):
            self._text(start, token.start())
            start = token.end()
            if token["name"]:
                self._tag(token["name"].lower(), token)
            elif token["entity"]:
                self._text(token.start(), start, unescape(token[0]))
            elif token["comment"] and not self.tables:
                self._builder.comment(*token.span("comment"))
        self._text(start, end)

    def _text(self, start: int, end: int, meaning: str | None = None) -> None:
        builder = self._builder
        if self.skipping or start == end:
            return
        if not builder.kind:
            if self.tables or builder.source[start:end].isspace():
                return
            builder.open(BlockKind.PARAGRAPH, start, len(self._counters))
        if meaning is None:
            builder.copy(start, end)
        else:
            builder.put(meaning, start, end)

    def _tag(self, name: str, tag: re.Match[str]) -> None:
        if self.skipping:
            if tag["closing"] and name == self.skipping:
                self._end_skipping(tag.end())
        elif name in ("table", "thead", "tbody", "tr", "td", "th"):
            self._table_tag(name, tag)
        elif name in _BLOCKS or name in ("ul", "ol", "br"):
            self._block_tag(name, tag)
        elif tag["closing"]:
            if name in _MARKS or name == "a":
                self._builder.end_mark(_MARKS.get(name, MarkKind.LINK))
        elif name in _NOT_PROSE:
            self._skip(name, tag)
        elif name == "sup":
            self._superscript(tag)
        elif name == "img":
            self._text(*tag.span(), PLACEHOLDER)
        elif tag.end("name") + 1 == tag.end() and name not in _MARKS and name != "wbr" and not _is_closed(name, tag):
            self._text(*tag.span())
        else:
            self._inline_tag(name, tag)

    def _inline_tag(self, name: str, tag: re.Match[str]) -> None:
        attributes = _attributes(tag)
        self._text(*tag.span(), "")
        self._anchor(attributes.get("id") or (attributes.get("name") if name == "a" else None))
        if self._builder.kind and name in _MARKS:
            self._builder.begin_mark(_MARKS[name])
        elif self._builder.kind and name == "a" and "href" in attributes:
            self._builder.begin_mark(MarkKind.LINK, *attributes["href"])

    def _anchor(self, name: tuple[str, int] | None) -> None:
        if name and self._builder.kind:
            self._builder.anchor(*name)

    def _block_tag(self, name: str, tag: re.Match[str]) -> None:
        builder = self._builder
        just_after_bullet = name == "p" and builder.kind is BlockKind.ITEM and not tag["closing"]
        if name == "br" or builder.kind is BlockKind.CELL or just_after_bullet:
            builder.put(" ", *tag.span())
        elif name in ("ul", "ol"):
            builder.close()
            if tag["closing"]:
                del self._counters[-1:]
            else:
                self._counters.append(_number(tag, "start") - 1 if name == "ol" else None)
        elif tag["closing"]:
            builder.close()
            if name in _BOXES and self._outer_boxes:
                builder.box = self._outer_boxes.pop()
        else:
            if name in _BOXES:
                self._outer_boxes.append(builder.box)
                builder.box = _attributes(tag).get("class", (builder.box, 0))[0]
            level = int(name[1]) if _BLOCKS[name] is BlockKind.HEADING else len(self._counters)
            builder.open(_BLOCKS[name], tag.start(), level, self._next_label() if name == "li" else "")
            self._anchor(_attributes(tag).get("id"))

    def _next_label(self) -> str:
        if not self._counters or self._counters[-1] is None:
            return BULLET
        self._counters[-1] += 1
        return str(self._counters[-1])

    def _table_tag(self, name: str, tag: re.Match[str]) -> None:
        opening = not tag["closing"]
        if name == "table" and opening:
            self.tables += 1
        if self.tables == 1:
            self._builder.close()
            if name == "table":
                self._grid = _Grid()
            elif name in ("thead", "tbody"):
                self._grid.in_head = opening and name == "thead"
            elif opening and name == "tr":
                self._grid.next_row()
            elif opening:
                spans = (min(_number(tag, span), _WIDEST_SPAN) for span in ("rowspan", "colspan"))
                self._builder.open(BlockKind.CELL, tag.start(), cell=self._grid.place(name == "th", *spans))
        else:
            self._builder.put(" ", *tag.span())
        if name == "table" and not opening:
            self.tables = max(self.tables - 1, 0)

    def _superscript(self, tag: re.Match[str]) -> None:
        """A power stays readable ("m²", "10⁻³"). Anything else is a footnote mark."""
        source = self._builder.source
        base = _BASE.search(source, max(tag.start() - 4, 0), tag.start())
        power = _POWER.match(source, tag.end())
        if _ORDINAL_OR_FRACTION.match(source, tag.end()):
            self._text(*tag.span(), " " if source[tag.end()].isdigit() else "")
        elif base and power and (base["number"] or power[0].lstrip("-−–") in ("2", "3") or not power[0].isdigit()):
            self._builder.trim()
            self._text(*power.span(), power[0].translate(_RAISED))
            self.skipping, self._skipped_from = "sup", -1
        else:
            self._skip("sup", tag)

    def _skip(self, name: str, tag: re.Match[str]) -> None:
        if name in ("pre", "script", "style", "svg") or _is_closed(name, tag):
            self.skipping, self._skipped_from = name, tag.start()
        elif name != "sup":
            self._text(*tag.span())

    def _end_skipping(self, end: int) -> None:
        name, self.skipping = self.skipping, ""
        if name == "pre" and self._builder.kind is not BlockKind.CELL:
            self._builder.add(BlockKind.CODE, self._skipped_from, end, len(self._counters))
        elif self._skipped_from >= 0 and name not in ("script", "style"):
            self._text(self._skipped_from, end, PLACEHOLDER)


def _is_closed(name: str, tag: re.Match[str]) -> bool:
    """A tag that is not closed soon is more likely a name in angle brackets, as in "Vec<S>"."""
    return f"</{name}" in tag.string[tag.end() : tag.end() + 1000].lower()


def _attributes(tag: re.Match[str]) -> dict[str, tuple[str, int]]:
    """Each value, and where it is written."""
    found = _ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end())
    return {each[1].lower(): (each[each.lastindex or 0], each.start(each.lastindex or 0)) for each in found}


def _number(tag: re.Match[str], attribute: str) -> int:
    value, _ = _attributes(tag).get(attribute, ("", 0))
    return max(int(value), 1) if value.isdecimal() and len(value) < 6 else 1
