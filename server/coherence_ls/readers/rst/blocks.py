"""The structure of one chunk: headings, paragraphs, lists, fields and literal blocks."""

import re

from coherence_ls.model.document import BlockKind, MarkKind
from coherence_ls.readers.labels import BULLET
from coherence_ls.readers.lightweight.lines import Line, lines_of
from coherence_ls.readers.lightweight.writer import DEEPEST, Parsed, Values, Writer
from coherence_ls.readers.nesting import too_deep
from coherence_ls.readers.rst.directives import FIELD, Explicit
from coherence_ls.readers.rst.indents import indented_end, margin, paragraph_end, under_marker
from coherence_ls.readers.rst.inline import normalised, write_inline
from coherence_ls.readers.rst.tables import GRID_BORDER, SIMPLE_BORDER, grid_cells, simple_cells, write_cells

_COUNTER = r"\d{1,4}|\#|[a-zA-Z]|[ivxl]{2,6}|[IVXL]{2,6}"
_MARKER = re.compile(
    r"(?:(?P<bullet>[-*+•‣⁃])"
    rf"|(?P<enumerator>\((?:{_COUNTER})\)|(?:{_COUNTER})[.)])"
    r"|(?P<explicit>\.\.|__)"
    r"|(?P<verse>\|)"
    r"|(?P<doctest>>>>)"
    r")(?:\s++|$)"
)
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*+")
_SHORTEST_RULE = 4


def parse(chunk: tuple[str, Values]) -> Parsed:
    writer = Writer(*chunk)
    _Parser(writer).body(lines_of(writer.source))
    return writer.finish()


class _Parser:
    """Each method for a construct takes the lines and the index of its first, and gives the index after its last."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._source = writer.source
        self._explicit = Explicit(writer, self.body)
        self._depth = -1  # the chunk's own body is not nested
        self._last_labels: dict[int, tuple[int, str]] = {}  # for each depth: the end of its last item, and its label

    def body(self, lines: list[Line]) -> None:
        self._depth += 1
        self._last_labels.pop(self._depth, None)
        indent, index = margin(lines), 0
        while index < len(lines):
            if lines[index].is_blank:
                index += 1
            elif self._depth > DEEPEST:
                self._writer.unread.append(too_deep(lines[index].start, DEEPEST))
                index = self._prose(lines, index, len(lines))
            elif lines[index].indent > indent:
                end = indented_end(lines, index, indent)
                self.body(lines[index:end])
                index = end
            else:
                index = self._construct(lines, index)
        self._depth -= 1

    def _construct(self, lines: list[Line], index: int) -> int:
        _, start, end = lines[index]
        if after := self._heading(lines, index):
            return after
        if marker := _MARKER.match(self._source, start, end):
            return self._marked(lines, index, marker)
        if field := FIELD.match(self._source, start, end):
            return self._field(lines, index, field)
        for border, cells in ((GRID_BORDER, grid_cells), (SIMPLE_BORDER, simple_cells)):
            if border.fullmatch(self._source, start, end):
                found, after = cells(self._source, lines, index)
                write_cells(self._writer, found, self.body)
                if not found:  # half drawn
                    self._writer.code(start, lines[after - 1].end)
                return after
        if end - start >= _SHORTEST_RULE and self._adornment(lines, index):
            return index + 1
        return self._paragraph(lines, index)

    def _adornment(self, lines: list[Line], index: int) -> str:
        found = index < len(lines) and _ADORNMENT.fullmatch(self._source, lines[index].start, lines[index].end)
        return found[0] if found else ""

    def _heading(self, lines: list[Line], index: int) -> int | None:
        overline = self._adornment(lines, index)
        place = index + bool(overline)
        underline = self._adornment(lines, place + 1)
        if not underline or lines[place].is_blank or lines[place + 1].indent != lines[index].indent:
            return None
        title = lines[place]
        if len(underline) < min(_SHORTEST_RULE, title.end - title.start) or overline[:1] not in ("", underline[0]):
            return None
        self._writer.open(BlockKind.HEADING, lines[index].start, level=1)
        write_inline(self._writer, [title])
        self._writer.close(overline[:1] + underline[0], normalised(self._source[title.start : title.end]))
        return place + 2

    def _marked(self, lines: list[Line], index: int, marker: re.Match[str]) -> int:
        kind = marker.lastgroup
        if kind == "doctest":
            end = paragraph_end(lines, index)
            self._writer.code(marker.start(), lines[end - 1].end)
            return end
        content, end = under_marker(lines, index, marker.end(), hangs=kind == "explicit")
        if kind == "explicit":
            self._explicit.read(marker, content)
        elif kind == "verse":
            self._prose(content, 0, len(content))
        elif kind == "enumerator" and end == index + 1 and self._runs_on(lines, end):  # "A. Smith wrote…"
            return self._paragraph(lines, index)
        else:
            label = BULLET if kind == "bullet" else self._label(marker["enumerator"], lines, index, end)
            self._item(marker.start(), label, content)
        return end

    def _runs_on(self, lines: list[Line], index: int) -> bool:
        if index == len(lines) or lines[index].is_blank:
            return False
        return not _MARKER.match(self._source, lines[index].start, lines[index].end)

    def _label(self, written: str, lines: list[Line], index: int, end: int) -> str:
        label = written.removesuffix(".")
        if "#" in label:
            last_end, last = self._last_labels.get(self._depth, (index, "0"))
            last = last.strip("()") if all(lines[gap].is_blank for gap in range(last_end, index)) else "0"
            label = label.replace("#", str(int(last) + 1) if last.isdecimal() else chr(ord(last[-1]) + 1))
        self._last_labels[self._depth] = end, label
        return label

    def _item(self, start: int, label: str, content: list[Line], term: Line | None = None) -> None:
        writer = self._writer
        writer.level += 1
        writer.open(BlockKind.ITEM, start, label)
        if term:
            self._term(term, MarkKind.STRONG)
        self.body(content)
        writer.close()
        writer.level -= 1

    def _term(self, term: Line, kind: MarkKind | None = None) -> None:
        """Add "term: "."""
        builder = self._writer.builder
        if kind:
            builder.begin_mark(kind)
        write_inline(self._writer, [term])
        if kind:
            builder.end_mark(kind)
        if self._source[term.end - 1] != ":":
            builder.put(":", term.end, term.end)
        builder.put(" ", term.end, term.end)

    def _field(self, lines: list[Line], index: int, field: re.Match[str]) -> int:
        content, end = under_marker(lines, index, field.end(), hangs=True)
        self._writer.open(BlockKind.FIELD, field.start())
        self._term(Line(0, *field.span("name")))
        self.body(content)
        self._writer.close()
        return end

    def _paragraph(self, lines: list[Line], index: int) -> int:
        first, end = lines[index], index + 1
        while end < len(lines) and not lines[end].is_blank and lines[end].indent == first.indent:
            end += 1
        last, after = lines[end - 1], indented_end(lines, end, first.indent)
        if self._source.endswith("::", last.start, last.end):
            return self._literal(lines, index, end, after)
        if end == index + 1 < after and not lines[end].is_blank and not self._writer.builder.kind:
            self._item(first.start, BULLET, lines[end:after], term=first)
            return after
        # Lines that are indented by mistake, or to hang, are still the same sentence.
        while end < after and self._runs_on(lines, end):
            end += 1
        last = lines[end - 1]
        if self._source.endswith("::", last.start, last.end):
            return self._literal(lines, index, end, indented_end(lines, end, last.indent))
        return self._prose(lines, index, end)

    def _literal(self, lines: list[Line], index: int, end: int, after: int) -> int:
        """A paragraph that ends in "::", and the listing under it."""
        last = lines[end - 1]
        text = self._source[last.start : last.end - 2]
        kept = len(text) + 1 if text[-1:].strip() else len(text.rstrip())
        if kept or end - index > 1:
            self._prose([*lines[index : end - 1], last._replace(end=last.start + kept)], 0, end - index)
        if after > end:
            self._writer.code(next(line.start for line in lines[end:after] if not line.is_blank), lines[after - 1].end)
        return after

    def _prose(self, lines: list[Line], index: int, end: int) -> int:
        self._writer.open_prose(lines[index].start)
        write_inline(self._writer, lines[index:end])
        self._writer.close()
        return end
