"""What MyST, MDX and MkDocs add to a chunk: roles, captions, tabs, targets and variables."""

import re
from bisect import bisect_left, bisect_right
from typing import Any

from msgspec.structs import replace

from coherence_ls.model.document import PLACEHOLDER, Block, BlockKind, Cell, MarkKind
from coherence_ls.readers.labels import BULLET
from coherence_ls.readers.markdown.chunks import Chunk
from coherence_ls.readers.markdown.events import Walker
from coherence_ls.readers.markdown.masks import ROLE, TARGET
from coherence_ls.readers.markdown.variables import USE
from coherence_ls.readers.powers import is_power, raised

_HINT = re.compile(r"\{|\)=|=== \"|\$\$ \(")
_OPENING = re.compile(r"\s*+(?:%|<Tab|///)")
_ROLE = re.compile(rf"{ROLE}|`[^`\n]{{1,200}}`")
_TITLED = re.compile(r"(?s)(?P<title>.*?\S) *+<(?P<name>[^<>]++)>")
_KEY = re.compile(r"[^\s,]++")
_POINTERS = {
    **dict.fromkeys(("ref", "numref", "eq", "std:ref", "prf:ref"), MarkKind.REFERENCE),
    **dict.fromkeys(("doc", "download"), MarkKind.LINK),
}
_PLAIN_ROLES = ("term", "abbr", "sub", "subscript", "guilabel", "menuselection", "dfn", "emphasis", "strong")
_DIRECTIVE = re.compile(r":::++\{(?P<name>[\w-]++)\} *+(?P<argument>[^\r\n]*+)(?:\r?\n:(?!header-rows)\w[^\r\n]*+)*+")
_HEADER_ROWS = re.compile(r"\r?\n:header-rows: *+(\d)")
_TAB = re.compile(
    r"(?::::++\{tab-item\}|///++ *+tab \|) ++(?P<title>[^\r\n]++)"
    r"|<Tab(?:Item)? (?:[^\n>]*?\b(?:label|title)=|[^\n>]*?\bvalue=)[\"'](?P<property>[^\n\"']++)"
    r"|[ \t]*+=== ++\"(?P<quoted>[^\n\"]++)"
)
_COMMENT = re.compile(r"%++(?!\S) ?([^\r\n]*+)\r?\n?")
_COMMENTS = re.compile(rf"\s*+(?:{_COMMENT.pattern})++")
_ANCHOR = re.compile(
    rf"^[ \t]*+{TARGET}"
    r"|^[ \t]*+[:`~]{3,}+\{[^\n]*+(?:\n[ \t]*+:(?!name:|label:)\w[^\n]*+)*+\n[ \t]*+:(?:name|label): ++(?P<option>\S++)"
    r"|\$\$ \((?P<equation>[^\s()]++)\)"
    r"|(?:\{:|(?<=[)\]*`\n])\{|\A\{) ?(?:\.[\w-]++ )*+#(?P<attribute>[\w:.-]++)",
    re.MULTILINE,
)


def parse(chunk: Chunk) -> tuple[list[Block], list[int]]:
    """The blocks of a chunk, and where each starts in it."""
    walker = _DialectWalker(chunk) if _HINT.search(chunk.source) or _OPENING.match(chunk.source) else Walker(chunk)
    walker.run()
    return walker.builder.blocks, walker.builder.starts


class _DialectWalker(Walker):
    def __init__(self, chunk: Chunk) -> None:
        self._values = dict(chunk.values)
        self._uses = [use for use in USE.finditer(chunk.source) if use["name"] in self._values]
        comments = _COMMENTS.match(chunk.source)
        self._comments_end = comments.end() if comments else 0
        super().__init__(chunk)
        self._roles = {role.end(): role for role in _ROLE.finditer(chunk.source) if role["role"]}
        self._directive = ""
        self._header_rows = 0

    def run(self) -> None:
        for comment in _COMMENT.finditer(self._written, 0, self._comments_end):
            self._hidden_block(BlockKind.COMMENT, *comment.span(1))
        self._tab(0)
        if directive := _DIRECTIVE.match(self._written):
            self._open_directive(directive)
        super().run()
        for anchor in _ANCHOR.finditer(self._written):
            self._anchor(anchor)

    def _masked(self) -> str:
        source = super()._masked()
        if self._comments_end:
            source = "\n".rjust(self._comments_end) + source[self._comments_end :]
        if self._values:
            source = USE.sub(lambda use: PLACEHOLDER * len(use[0]) if use["name"] in self._values else use[0], source)
        return source

    def _copy(self, start: int, end: int) -> None:
        first = bisect_left(self._uses, start, key=re.Match.start)
        for use in self._uses[first : bisect_right(self._uses, end, key=re.Match.end)]:
            self.builder.copy(start, use.start())
            self.builder.variable(use["name"], self._values[use["name"]], *use.span())
            start = use.end()
        self.builder.copy(start, end)

    def _open_directive(self, directive: re.Match[str]) -> None:
        self._directive = directive["name"]
        header_rows = _HEADER_ROWS.match(self._written, directive.end())
        self._row, self._header_rows = -1, int(header_rows[1]) if header_rows else 0
        if self._directive in ("table", "list-table"):
            self._hidden_block(BlockKind.CAPTION, *directive.span("argument"))

    def _tab(self, start: int) -> None:
        """The title of a tab says for which case its values hold, as that of a list item would."""
        tab = _TAB.match(self._written, start)
        if tab and self._level and self._hidden_block(BlockKind.ITEM, *tab.span(tab.lastindex or 0), BULLET):
            title = self.builder.blocks[-1]
            self.builder.blocks[-1] = replace(title, title_end=len(title.text))

    def _hidden_block(self, kind: BlockKind, start: int, end: int, label: str = "") -> bool:
        """A block from a line that the parser does not see."""
        builder, count = self.builder, len(self.builder.blocks)
        builder.source = self._written
        builder.open(kind, start, self._level, label)
        builder.copy(start, end)
        builder.close()
        builder.source = self._source
        return len(builder.blocks) > count

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag == "Paragraph" and self._directive == "figure":
            self._directive = ""
            self.builder.open(BlockKind.CAPTION, start, self._level)
        elif self._directive != "list-table" or tag not in ("Paragraph", "Item", "CodeBlock", "Heading"):
            super()._start(tag, details, start, end)
        elif tag == "Item":
            self._list_table_item(start)
        else:
            self.builder.put(" ", start, start)
            self._hidden_until = end if tag == "CodeBlock" else self._hidden_until

    def _list_table_item(self, start: int) -> None:
        self._containers.append((self._level, self.builder.box))
        if len(self._containers) == 1:
            self._row, self._column = self._row + 1, 0
        elif len(self._containers) == 2:
            cell = Cell(self._row, self._column, self._row < self._header_rows)
            self.builder.open(BlockKind.CELL, start, self._level, cell=cell)
            self._column += 1
        else:
            self.builder.put(" ", start, start)

    def _close(self) -> None:
        if self._directive != "list-table":
            super()._close()

    def _container(self, tag: str, details: str | None, start: int) -> None:
        box = self.builder.box
        super()._container(tag, details, start)
        if (tab := _TAB.match(self._written, start)) and tab["quoted"]:
            self._level, self.builder.box = self._level + 1, box
            self._tab(start)

    def _code(self, start: int, end: int) -> None:
        name = self._roles[start]["role"] if start in self._roles else ""
        first, last, builder = start + 1, end - 1, self.builder
        written = self._written[first:last]
        if name in _POINTERS:
            self._pointer(_POINTERS[name], first, last)
        elif name.startswith(("cite", "footcite")):
            for key in _KEY.finditer(self._written, first, last):
                builder.begin_mark(MarkKind.CITATION, key[0], key.start())
                builder.put(PLACEHOLDER, *key.span())
                builder.end_mark(MarkKind.CITATION)
        elif name == "math":
            self._maths((start, end), first, last)
        elif name in ("sup", "superscript"):
            is_raised = is_power(self._written, self._roles[start].start(), written)
            builder.put(raised(written) if is_raised else PLACEHOLDER, first, last)
        elif name in _PLAIN_ROLES:
            titled = _TITLED.fullmatch(self._written, first, last)
            builder.copy(*(titled.span("title") if titled else (first, last)))
        else:
            super()._code(start, end)

    def _pointer(self, kind: MarkKind, start: int, end: int) -> None:
        titled = _TITLED.fullmatch(self._written, start, end)
        first, last = titled.span("name") if titled else (start, end)
        name = self._written[first:last]
        self.builder.begin_mark(kind, name.lower() if kind is MarkKind.REFERENCE else name, first)
        if titled and "%s" not in titled["title"] and "{number}" not in titled["title"]:
            self.builder.copy(*titled.span("title"))
        else:
            self.builder.put(PLACEHOLDER, start, end)
        self.builder.end_mark(kind)

    def _anchor(self, found: re.Match[str]) -> None:
        """A target names the block after it, and an attribute the block that holds it."""
        builder, group = self.builder, found.lastgroup or ""
        name = found[group] if group == "attribute" else found[group].lower()
        if not builder.blocks:
            builder.open(BlockKind.PARAGRAPH, found.start(), self._level)
            builder.anchor(name, found.start(group))
            builder.close()
            return
        index = bisect_left(builder.starts, found.start()) - (group in ("attribute", "equation"))
        builder.anchor_block(min(max(index, 0), len(builder.blocks) - 1), name, found.start(group))
