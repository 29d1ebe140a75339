"""An HTML page, without its navigation. It is cut after block tags, so that a keystroke scans one part again."""

import re
from collections.abc import Iterator

from msgspec import Struct

from coherence_ls.model.document import PLACEHOLDER, Block, Document
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.html_tags import HtmlScanner, attributes_of
from coherence_ls.readers.memo import Memo

_FURNITURE = ("nav", "title", "footer", "template", "noscript", "button", "select", "dialog", "iframe")
_MAY_BE_FURNITURE = ("div", "aside", "header", "ul", "a", "span")
_FURNITURE_ROLES = {"navigation", "search", "banner", "contentinfo"}
_FURNITURE_CLASSES = {
    *("nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs", "sidebar", "sphinxsidebar", "footer"),
    *("toc", "toctree-wrapper", "headerlink", "pilcrow", "mw-editsection", "sr-only", "visually-hidden"),
}
_MATHS_CLASSES = {"math", "katex", "arithmatex"}
_SWALLOWING = (*_FURNITURE, "script", "style", "pre", "svg", "table")  # if left open, these would hide all the rest
_OPENER = re.compile(rf"<(?:!--|({'|'.join(_SWALLOWING)})\b[^<>]*+>)", re.IGNORECASE)
_LANDMARK = re.compile(
    r"<(?:!--.*?-->|(?P<raw>script|style)\b.*?(?:</(?P=raw)>|\Z)"
    r"|(?P<table>table\b)|(?P<table_end>/table>)|(?P<heading>h[1-6]\b)|(?P<end>/(?:p|h[1-6]|li|ul|ol|div|pre)>))",
    re.DOTALL | re.IGNORECASE,
)
# {{ value }}, {% tag %}, \(x\)
_NOT_PROSE = re.compile(r"\{\{[^{}<>]{0,300}+\}\}|\{%[^%<>]{0,300}+%\}|\\\((?:[^\\<>]|\\[^()<>]){1,300}+\\\)")
_DEEPEST = 64  # open lists, and open boxes, that are carried from part to part
_HEADINGS = {f"h{rank}" for rank in range(1, 7)}


class _State(Struct, frozen=True):
    """What is open where one part ends and the next begins."""

    lists: tuple[tuple[str, int], ...] = ()
    boxes: tuple[str, ...] = ("",)
    skipping: str = ""
    depth: int = 0


def read(path: str, text: str) -> Document:
    blocks: list[Block] = []
    starts: list[int] = []
    state = _State()
    for start, part in _parts(_without_unclosed(text)):
        found, offsets, state = _SCANNED.get((part, state), len(part))
        blocks += found
        starts += [start + offset for offset in offsets]
    return Document(path, blocks, starts)


def _without_unclosed(text: str) -> str:
    last_closer: dict[str, int] = {}

    def mask(opener: re.Match[str]) -> str:
        closer = f"</{opener[1].lower()}" if opener[1] else "-->"
        if closer not in last_closer:
            last_closer[closer] = max(text.rfind(closer), text.rfind(closer.upper()))
        return opener[0] if last_closer[closer] >= opener.end() else " " * len(opener[0])

    return _OPENER.sub(mask, text)


def _parts(text: str) -> Iterator[tuple[int, str]]:
    start = tables = 0
    for landmark in _LANDMARK.finditer(text):
        kind = landmark.lastgroup
        if kind == "table":
            tables += 1
        elif kind == "heading":
            tables = 0
        elif kind == "table_end":
            tables = max(tables - 1, 0)
        if kind in ("end", "table_end") and not tables:
            yield start, text[start : landmark.end()]
            start = landmark.end()
    yield start, text[start:]


def _scan(key: tuple[str, _State]) -> tuple[list[Block], list[int], _State]:
    part, state = key
    builder = BlockBuilder(_NOT_PROSE.sub(lambda found: PLACEHOLDER * len(found[0]), part))
    scanner = _PageScanner(builder, state)
    scanner.feed(0, len(part))
    scanner.finish(len(part))
    return builder.blocks, builder.starts, scanner.state()


class _PageScanner(HtmlScanner):
    def __init__(self, builder: BlockBuilder, state: _State) -> None:
        super().__init__(builder)
        self._lists = list(state.lists)
        *self._outer_boxes, builder.box = state.boxes
        self.skipping, self._depth, self._skipped_from = state.skipping, state.depth, -1

    def state(self) -> _State:
        boxes = (*self._outer_boxes[-_DEEPEST:], self._builder.box)
        return _State(tuple(self._lists[-_DEEPEST:]), boxes, self.skipping, self._depth)

    def _tag(self, name: str, tag: re.Match[str]) -> None:
        if name in _HEADINGS and self.tables:  # the table only lays out the page
            self._builder.close()
            self.tables = 0
        if name == "main" and self.skipping not in ("script", "style"):
            self.skipping = ""
        if self.skipping or tag["closing"] or tag[0].endswith("/>") or name not in (*_FURNITURE, *_MAY_BE_FURNITURE):
            super()._tag(name, tag)
            return
        values = {attribute: value.lower() for attribute, (value, _) in attributes_of(tag).items()}
        classes = set(values.get("class", values.get("id", "") if name == "div" else "").split())
        if name in _FURNITURE or classes & _FURNITURE_CLASSES or values.get("role") in _FURNITURE_ROLES:
            self._skip(name, -1)
            self._note_anchor(name, tag)
        elif classes & _MATHS_CLASSES:
            self._skip(name, tag.start())
            self._note_anchor(name, tag)
        else:
            super()._tag(name, tag)

    def _is_markup(self, name: str, tag: re.Match[str]) -> bool:
        return True


_SCANNED = Memo(_scan)
