"""Turn HTML tags and text into blocks and marks. It takes fragments, as they come between other markup."""

import re
from html import unescape

from coherence_ls.model.document import PLACEHOLDER, BlockKind, MarkKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.counting import counted
from coherence_ls.readers.html_grid import Grid
from coherence_ls.readers.labels import BULLET
from coherence_ls.readers.powers import is_power, raised

_TOKEN = re.compile(
    r"<!--(?P<comment>.*?)(?:-->|\Z)"
    r"|<(?P<closing>/?)(?P<name>[a-zA-Z][\w:-]*+)(?:\"[^\"<]*+\"|[^<>])*+>"
    r"|<[!?][^<>]*+>"
    r"|(?P<entity>&#?\w{1,30};)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""")
_POWER = re.compile(r"[-−–+]?\d{1,3}(?=</)")
_ORDINAL_OR_FRACTION = re.compile(r"(?:st|nd|rd|th|[oaº°])</|\d{1,2}</sup> ?(?:[/⁄]|&frasl;) ?(?:<sub|<small|\d)")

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
    **dict.fromkeys(("main", "dl", "address", "form", "fieldset", "legend"), BlockKind.PARAGRAPH),
    "li": BlockKind.ITEM,
}
_NOT_PROSE = {"pre", "script", "style", "svg", "math", "del", "s", "strike", "textarea"}
_BOXES = ("div", "aside")


class HtmlScanner:
    def __init__(self, builder: BlockBuilder) -> None:
        self._builder = builder
        self._grid = Grid()
        self._lists: list[tuple[str, int]] = []  # for each open list, its style of counting and its last number
        self._anchors: list[tuple[str, int]] = []  # names that wait for the next text
        self._outer_boxes: list[str] = []
        self.tables = 0  # how many are open; an inner one is read as the text of its cell
        self.skipping = ""  # the element whose content is not prose
        self._depth = 0  # how many such elements are open
        self._skipped_from = 0  # negative if nothing will stand in for it

    def feed(self, start: int, end: int) -> None:
        """Read source[start:end], which holds whole tags."""
        for token in _TOKEN.finditer(self._builder.source, start, end):
            self._text(start, token.start())
            start = token.end()
            if token["name"]:
                self._tag(token["name"].lower(), token)
            elif token["entity"]:
                self._text(token.start(), start, unescape(token[0]))
            elif token["comment"] and (not self.tables or self._builder.kind is BlockKind.CELL):
                self._builder.comment(*token.span("comment"))
        self._text(start, end)

    def finish(self, end: int) -> None:
        """Close the last block. Anchors that no text followed get a block of their own."""
        if self._anchors and not self._builder.kind:
            self._builder.open(BlockKind.PARAGRAPH, end, len(self._lists))
        self.place_anchors()
        self._builder.close()

    def place_anchors(self) -> None:
        if self._builder.kind:
            for anchor in self._anchors:
                self._builder.anchor(*anchor)
            self._anchors.clear()

    def _text(self, start: int, end: int, meaning: str | None = None) -> None:
        builder = self._builder
        if self.skipping or start == end:
            return
        if not builder.kind:
            if self.tables or builder.source[start:end].isspace():
                return
            builder.open(BlockKind.PARAGRAPH, start, len(self._lists))
        if self._anchors and meaning != "" and not builder.source[start:end].isspace():
            self.place_anchors()
        if meaning is None:
            builder.copy(start, end)
        else:
            builder.put(meaning, start, end)

    def _tag(self, name: str, tag: re.Match[str]) -> None:
        self._note_anchor(name, tag)
        if self.skipping:
            if name == self.skipping and (tag["closing"] or name not in ("script", "style")):
                self._depth += -1 if tag["closing"] else 1
                if not self._depth:
                    self._end_skipping(tag.end())
        elif name in ("table", "thead", "tbody", "tr", "td", "th"):
            self._table_tag(name, tag)
        elif name in _BLOCKS or name in ("ul", "ol", "br"):
            self._block_tag(name, tag)
        elif tag["closing"]:
            if name in _MARKS or name == "a":
                self._builder.end_mark(_MARKS.get(name, MarkKind.LINK))
        elif name in _NOT_PROSE:
            self._not_prose(name, tag)
        elif name == "sup":
            self._superscript(tag)
        elif name == "img":
            self._text(*tag.span(), PLACEHOLDER)
        elif tag.end("name") + 1 == tag.end() and name not in _MARKS and not self._is_markup(name, tag):
            self._text(*tag.span())
        else:
            self._inline_tag(name, tag)

    def _inline_tag(self, name: str, tag: re.Match[str]) -> None:
        self._text(*tag.span(), "")
        if self._builder.kind and name in _MARKS:
            self._builder.begin_mark(_MARKS[name])
        elif self._builder.kind and name == "a" and (link := attributes_of(tag).get("href")):
            self._builder.begin_mark(MarkKind.LINK, *link)

    def _note_anchor(self, name: str, tag: re.Match[str]) -> None:
        if "=" in tag[0] and self.skipping not in ("script", "style", "svg"):
            attributes = attributes_of(tag)
            if anchor := attributes.get("id") or (attributes.get("name") if name == "a" else None):
                self._anchors.append(anchor)

    def _block_tag(self, name: str, tag: re.Match[str]) -> None:
        builder = self._builder
        just_after_bullet = name == "p" and builder.kind is BlockKind.ITEM and not tag["closing"]
        in_caption = name == "p" and builder.kind is BlockKind.CAPTION
        if name == "br" or builder.kind is BlockKind.CELL or just_after_bullet or in_caption:
            builder.put(" ", *tag.span())
        elif name in ("ul", "ol"):
            builder.close()
            if tag["closing"]:
                del self._lists[-1:]
            else:
                style = attributes_of(tag).get("type", ("1", 0))[0] if name == "ol" else BULLET
                self._lists.append((style, _number(tag, "start") - 1))
        elif tag["closing"]:
            if _BLOCKS[name] is BlockKind.HEADING:
                self.place_anchors()
            builder.close()
            if name in _BOXES and self._outer_boxes:
                builder.box = self._outer_boxes.pop()
        else:
            if name in _BOXES:
                self._outer_boxes.append(builder.box)
                builder.box = attributes_of(tag).get("class", (builder.box, 0))[0]
            level = int(name[1]) if _BLOCKS[name] is BlockKind.HEADING else len(self._lists)
            builder.open(_BLOCKS[name], tag.start(), level, self._next_label() if name == "li" else "")

    def _next_label(self) -> str:
        if not self._lists or self._lists[-1][0] == BULLET:
            return BULLET
        style, number = self._lists.pop()
        self._lists.append((style, number + 1))
        return counted(number + 1, style)

    def _table_tag(self, name: str, tag: re.Match[str]) -> None:
        opening = not tag["closing"]
        if name == "table" and opening:
            self.tables += 1
        if self.tables == 1:
            self._builder.close()
            if name == "table":
                self._grid = Grid()
            elif name in ("thead", "tbody"):
                self._grid.in_head = opening and name == "thead"
            elif opening and name == "tr":
                self._grid.next_row()
            elif opening:
                spans = (_number(tag, span) for span in ("rowspan", "colspan"))
                self._builder.open(BlockKind.CELL, tag.start(), cell=self._grid.place(name == "th", *spans))
        else:
            self._builder.put(" ", *tag.span())
        if name == "table" and not opening:
            self.tables = max(self.tables - 1, 0)

    def _superscript(self, tag: re.Match[str]) -> None:
        """A power stays readable ("m²", "10⁻³"). Anything else is a footnote mark."""
        source = self._builder.source
        power = _POWER.match(source, tag.end())
        if _ORDINAL_OR_FRACTION.match(source, tag.end()):
            self._text(*tag.span(), " " if source[tag.end()].isdigit() else "")
        elif power and is_power(source, tag.start(), power[0]):
            self._builder.trim()
            self._text(*power.span(), raised(power[0]))
            self._skip("sup", -1)
        else:
            self._not_prose("sup", tag)

    def _not_prose(self, name: str, tag: re.Match[str]) -> None:
        if tag[0].endswith("/>"):
            return
        if name in ("pre", "script", "style", "svg") or _is_closed(name, tag):
            self._skip(name, tag.start())
        elif name != "sup" and not self._is_markup(name, tag):
            self._text(*tag.span())

    def _skip(self, name: str, start: int) -> None:
        self.skipping, self._depth, self._skipped_from = name, 1, start

    def _is_markup(self, name: str, tag: re.Match[str]) -> bool:
        """A tag that is not closed soon is more likely a name in angle brackets, as in "Vec<S>"."""
        return name in ("wbr", "colgroup", "col", "tfoot") or _is_closed(name, tag)

    def _end_skipping(self, end: int) -> None:
        name, self.skipping = self.skipping, ""
        if name == "pre" and self._builder.kind is not BlockKind.CELL:
            self._builder.add(BlockKind.CODE, max(self._skipped_from, 0), end, len(self._lists))
        elif self._skipped_from >= 0 and name not in ("script", "style"):
            self._text(self._skipped_from, end, PLACEHOLDER)


def _is_closed(name: str, tag: re.Match[str]) -> bool:
    return f"</{name}" in tag.string[tag.end() : tag.end() + 1000].lower()


def attributes_of(tag: re.Match[str]) -> dict[str, tuple[str, int]]:
    """Each value, and where it is written."""
    found = _ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end())
    return {each[1].lower(): (each[each.lastindex or 0], each.start(each.lastindex or 0)) for each in found}


def _number(tag: re.Match[str], attribute: str) -> int:
    value, _ = attributes_of(tag).get(attribute, ("", 0))
    return max(int(value), 1) if value.isdecimal() and len(value) < 6 else 1
