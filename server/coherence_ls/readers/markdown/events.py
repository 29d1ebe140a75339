"""Follow the parser's events through one chunk of Markdown, building its blocks."""

import re
from typing import TYPE_CHECKING, Any

from pyromark import Markdown, Options

from coherence_ls.model.document import PLACEHOLDER, BlockKind, Cell, MarkKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.html_tags import HtmlScanner
from coherence_ls.readers.labels import BULLET, CAPTION
from coherence_ls.readers.markdown.chunks import Chunk, link_key
from coherence_ls.readers.markdown.entries import entry_after, is_field
from coherence_ls.readers.markdown.masks import ADMONITION, for_parser, without_templates

if TYPE_CHECKING:
    from coherence_ls.readers.latex.inline import Inline

_PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_HEADING_ATTRIBUTES
)
_MARKS = {"Strong": MarkKind.STRONG, "Emphasis": MarkKind.EMPHASIS, "Link": MarkKind.LINK}
_NOT_PROSE = ("Image", "Strikethrough")
_RUNNING_TEXT = (BlockKind.PARAGRAPH, BlockKind.ITEM, BlockKind.FIELD)
_ITEM_NUMBER = re.compile(r"[ \t]*(\d+)")
_FIGURE_TAG = re.compile(r"\{%-? *+\w++ ++([^\n%]++)%\}")  # {% figure Figure 3 %}


class Walker:
    def __init__(self, chunk: Chunk) -> None:
        self._written = chunk.source
        self._source = self._masked()
        self.builder = BlockBuilder(self._source)
        self.builder.box = chunk.box
        self._in_myst = chunk.in_myst
        self._definitions = dict(chunk.links)
        self._scanner: HtmlScanner | None = None
        self._formulas: Inline | None = None
        self._containers: list[tuple[int, str]] = []  # the level and box to return to after each item or quotation
        self._level = chunk.tabs
        self._row = self._column = 0
        self._hidden_until = 0  # the end of an image, a listing or a block of HTML

    def run(self) -> None:
        builder = self.builder
        self._figure_tag()
        links = "".join(f"[{key}]: x\n\n" for key in self._definitions)
        events: Any = _PARSER.events_with_range(for_parser(links + self._source))
        shift = len(links)
        for event, span in events:
            start, end = span["start"] - shift, span["end"] - shift
            if start < self._hidden_until:
                continue
            if event.__class__ is str:
                self._break(event, start, end)
                continue
            ((name, value),) = event.items()
            if name == "Text" and builder.kind and not self._scanner and len(value) == end - start:
                self._copy(start, end)
            elif name == "Start":
                tag, details = (value, None) if value.__class__ is str else next(iter(value.items()))
                self._start(tag, details, start, end)
            elif name == "End":
                self._end(value if value.__class__ is str else next(iter(value)))
            else:
                self._inline(name, value, start, end)
        builder.close()

    def _masked(self) -> str:
        return without_templates(self._written)

    def _copy(self, start: int, end: int) -> None:
        self.builder.copy(start, end)

    @property
    def _html(self) -> HtmlScanner:
        self._scanner = self._scanner or HtmlScanner(self.builder)
        return self._scanner

    @property
    def _in_html_table(self) -> bool:
        return self._scanner is not None and self._scanner.tables > 0

    def _figure_tag(self) -> None:
        tag = _FIGURE_TAG.match(self._written)
        if tag and CAPTION.match(tag[1]):
            figure = BlockBuilder(self._written)
            figure.add(BlockKind.CAPTION, *tag.span(1))
            self.builder.blocks, self.builder.starts = figure.blocks, figure.starts

    def _break(self, name: str, start: int, end: int) -> None:
        if name == "Rule":
            self._close()
        elif self._scanner and self._scanner.skipping:
            return
        elif self.builder.kind in _RUNNING_TEXT and (kind := entry_after(self._source, start, end)):
            self._entry(kind, start, end)
        elif name == "SoftBreak":
            self.builder.copy(start, end)
        else:
            self.builder.put(" ", start, end)

    def _entry(self, kind: BlockKind, start: int, end: int) -> None:
        """Begin a block in the middle of a paragraph, after the line break source[start:end]."""
        if kind is BlockKind.FIELD and self.builder.kind is BlockKind.PARAGRAPH and is_field(self._source, start):
            self.builder.kind = kind
        self.builder.open(kind, end, self._level)

    def _inline(self, name: str, value: Any, start: int, end: int) -> None:
        builder = self.builder
        if name == "InlineHtml":
            self._html.feed(start, end)
            self._html.place_anchors()
        elif name == "TaskListMarker" or (self._scanner and self._scanner.skipping):
            return
        else:
            if not builder.kind:
                builder.open(BlockKind.PARAGRAPH, start, self._level)
            if name == "Code":
                self._code(start, end)
            elif name == "InlineMath" and "\\" in value:
                self._maths((start, end), start + 1, end - 1)
            elif name != "Text":
                builder.put(PLACEHOLDER, start, end)
            elif len(value) == end - start:
                self._copy(start, end)
            else:
                builder.put(value, start, end)

    def _maths(self, whole: tuple[int, int], start: int, end: int) -> None:
        from coherence_ls.readers.latex.inline import Inline  # few files need it

        self._formulas = self._formulas or Inline(self.builder, {})
        self._formulas.maths(whole, start, end)

    def _code(self, start: int, end: int) -> None:
        ticks = end - start - len(self._source[start:end].lstrip("`"))
        self.builder.begin_mark(MarkKind.CODE)
        self.builder.copy(start + ticks, end - ticks)
        self.builder.end_mark(MarkKind.CODE)

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        builder = self.builder
        if tag in _MARKS or tag in _NOT_PROSE:
            self._start_inline(tag, details, start, end)
        elif tag == "HtmlBlock" or (tag == "CodeBlock" and details == "Indented" and self._in_html_table):
            self._close()
            self._html.feed(start, end)
            if not self._in_html_table:
                self._html.finish(end)
            self._hidden_until = end
        elif self._in_html_table:
            builder.put(" ", start, start)
        elif tag == "Paragraph":
            if builder.kind is not BlockKind.ITEM:
                builder.open(BlockKind.PARAGRAPH, start, self._level)
        elif tag == "CodeBlock":
            builder.add(BlockKind.CODE, start, end, self._level)
            self._hidden_until = end
        elif tag == "Heading":
            self._heading(details, start, end)
        elif tag == "TableCell":
            builder.open(BlockKind.CELL, start, self._level, cell=Cell(self._row, self._column, self._row == 0))
            self._column += 1
        elif tag in ("TableHead", "TableRow"):
            self._row, self._column = (self._row + 1 if tag == "TableRow" else 0), 0
        elif tag in ("Item", "BlockQuote"):
            self._container(tag, details, start)

    def _start_inline(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag in _NOT_PROSE:
            self._inline(tag, None, start, end)
            self._hidden_until = end
            return
        if not self.builder.kind:
            self.builder.open(BlockKind.PARAGRAPH, start, self._level)
        if tag == "Link":
            target, offset = self._destination(details, start, end)
            if not (self._in_myst and target.startswith("#")):
                self.builder.begin_mark(MarkKind.LINK, target, offset)
        else:
            self.builder.begin_mark(_MARKS[tag])

    def _destination(self, link: dict[str, str], start: int, end: int) -> tuple[str, int]:
        """A link's destination as written, and where; a reference link has it elsewhere."""
        written = self._written[start:end]
        if link["id"]:
            label = written.removesuffix("[]").rpartition("[")[2].removesuffix("]")
            return self._definitions.get(link_key(label), link["dest_url"]), -1
        after_text = written.rfind("](") + 1
        offset = for_parser(self._source[start:end]).find(link["dest_url"], after_text)
        if offset < 0:
            return link["dest_url"], -1
        return written[offset : offset + len(link["dest_url"])], start + offset

    def _heading(self, details: dict[str, Any], start: int, end: int) -> None:
        self.builder.open(BlockKind.HEADING, start, int(details["level"][1]))
        offset = self._source.rfind("#" + details["id"], start, end) + 1 if details["id"] else 0
        if offset:
            self.builder.anchor(details["id"], offset)

    def _container(self, tag: str, details: str | None, start: int) -> None:
        builder = self.builder
        builder.close()
        self._containers.append((self._level, builder.box))
        if tag == "BlockQuote":
            builder.box = details.lower() if details else builder.box
        elif admonition := ADMONITION.match(self._source, start):
            builder.box = admonition["title"].strip()
        else:
            number = _ITEM_NUMBER.match(self._source, start)
            self._level += 1
            builder.open(BlockKind.ITEM, start, self._level, number[1] if number else BULLET)

    def _end(self, tag: str) -> None:
        if tag in _MARKS:
            self.builder.end_mark(_MARKS[tag])
            return
        self._close()
        if tag in ("Item", "BlockQuote") and self._containers:
            self._level, self.builder.box = self._containers.pop()

    def _close(self) -> None:
        if not self._in_html_table:
            self.builder.close()
