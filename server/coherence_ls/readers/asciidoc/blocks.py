"""The structure of one chunk: headings, paragraphs, lists, delimited blocks and block macros."""

import re

from coherence_ls.model.document import BlockKind, Include, MarkKind
from coherence_ls.readers.asciidoc.inline import expanded, write_inline
from coherence_ls.readers.asciidoc.lists import ITEM, Lists
from coherence_ls.readers.asciidoc.syntax import DELIMITER, HIDDEN, Options, closer
from coherence_ls.readers.asciidoc.tables import cells
from coherence_ls.readers.lightweight.lines import Line, line_at, lines_of
from coherence_ls.readers.lightweight.writer import DEEPEST, Parsed, Values, Writer
from coherence_ls.readers.nesting import too_deep

_LINE = re.compile(
    rf"(?P<delimiter>{DELIMITER})$"
    r"|(?P<comment>//)(?!/).*"
    r"|\[\[(?P<anchor>[^\W\d][\w:.-]*+)(?:,[^\]]*+)?\]\]$"
    r"|\[(?P<options>(?:[\w#.%,\"'{].*)?)\]$"
    r"|(?P<macro>\w[\w-]*+)::(?P<target>[^\s\[][^\[]*+)?\[(?P<arguments>.*)\]$"
    r"|(?P<continuation>\+)$"
    r"|(?P<heading>={1,6}+|#{1,6}+)\s++"
    r"|(?P<title>\.)(?=\.?[^\s.])"
    r"|(?P<rule>'{3,}+|<{3,}+|---|\*\*\*|- - -|\* \* \*)$"
)
_INTERRUPTING = ("delimiter", "anchor", "options", "continuation")
_ADMONITIONS = ("note", "tip", "important", "warning", "caution")
_ADMONITION = re.compile(rf"({'|'.join(_ADMONITIONS).upper()}):\s++")
_VERBATIM = {"source", "listing", "literal", "pass", "stem", "latexmath", "asciimath", "plantuml", "ditaa", "mermaid"}
_MARKUP_SUFFIXES = (".adoc", ".asciidoc", ".asc", ".ad", ".txt")
_CLOSING_SIGNS = re.compile(r" (?:=++|#++)$")


def parse(chunk: tuple[str, Values]) -> Parsed:
    writer = Writer(*chunk)
    source, lines = writer.source, lines_of(writer.source)
    if HIDDEN in source:
        shown = source.replace(HIDDEN, " ")
        parts = ((line, line_at(shown, line.start, line.end)) for line in lines)
        lines = [part._replace(indent=line.indent) for line, part in parts if line.is_blank or not part.is_blank]
    _Parser(writer).body(lines)
    return writer.finish()


class _Parser:
    """Reads one run of blocks. A method for a construct gives the index of the line after it."""

    def __init__(self, writer: Writer, depth: int = 0) -> None:
        self._writer = writer
        self._source = writer.source
        self._depth = depth
        self._lists = Lists(writer)
        self._options = Options()
        self._title: Line | None = None
        self._comments: list[tuple[int, int]] = []  # those that come after a title which is not yet written

    def body(self, lines: list[Line]) -> None:
        index = 0
        while index < len(lines):
            index = index + 1 if lines[index].is_blank else self._block(lines, index)
        self._begin()
        self._lists.end()

    def _match(self, line: Line) -> re.Match[str] | None:
        return None if line.indent else _LINE.match(self._source, line.start, line.end)

    def _block(self, lines: list[Line], index: int) -> int:
        line, writer = lines[index], self._writer
        found = self._match(line)
        if not found:
            return self._text(lines, index)
        if found["delimiter"]:
            return self._delimited(lines, index, found["delimiter"])
        if found["heading"]:
            return self._heading(lines, index, found)
        if found["comment"]:
            self._comment(found.end("comment"), line.end)
        elif found["anchor"]:
            writer.name_next(found["anchor"], found.start("anchor"))
        elif found["options"]:
            for anchor in self._options.add(self._source, *found.span("options")):
                writer.name_next(*anchor)
        elif found["macro"]:
            self._macro(found)
        elif found["title"]:
            self._title = line._replace(start=found.end())
            self._comments.clear()
        elif found["continuation"]:
            self._lists.is_continued = True
        return index + 1

    def _comment(self, start: int, end: int) -> None:
        if self._title:
            self._comments.append((start, end))
        else:
            self._writer.comment(start, end)

    def _begin(self, caption: str = "") -> Options:
        """Write the title of the block that begins, and take its options."""
        options, title = self._options, self._title
        self._options, self._title = Options(), None
        if title:
            self._writer.open(BlockKind.CAPTION if caption else BlockKind.PARAGRAPH, title.start - 1)
            if not caption:
                self._writer.builder.begin_mark(MarkKind.STRONG)
            write_inline(self._writer, [title])
            self._writer.close(caption if caption != "listing" and "caption" not in options.named else "")
        while self._comments:
            self._writer.comment(*self._comments.pop(0))
        return options

    def _heading(self, lines: list[Line], index: int, found: re.Match[str]) -> int:
        self._lists.end()
        style, level, end = self._begin().style, len(found["heading"]), lines[index].end
        if closing := _CLOSING_SIGNS.search(self._source, found.end(), end):
            end = closing.start()
        self._writer.open(BlockKind.HEADING, found.start(), level=level)
        write_inline(self._writer, [Line(0, found.end(), end)])
        title = self._source[found.end() : end]
        self._writer.close(style or "section", expanded(self._writer, title) or title)
        if level == 1:  # the author and the revision
            for following in lines[index + 1 : index + 3]:
                if following.is_blank or self._match(following):
                    break
                self._writer.code(following.start, following.end)
                index += 1
        return index + 1

    def _macro(self, found: re.Match[str], is_verbatim: bool = False) -> None:
        if found["macro"] != "include":
            self._lists.leave()
            self._begin("figure" if found["macro"] == "image" else "listing")
            self._writer.code(*found.span())
            return
        name = expanded(self._writer, found["target"] or "")
        if name and not any(sign in name for sign in "$:"):  # an address, or a resource that only Antora can find
            is_markup = name.endswith(_MARKUP_SUFFIXES) and not is_verbatim
            is_optional = "optional" in found["arguments"]
            self._writer.includes.append(Include((name,), *found.span("target"), is_markup, False, is_optional))

    def _delimited(self, lines: list[Line], index: int, delimiter: str) -> int:
        writer, sign, last = self._writer, delimiter[0], closer(delimiter)
        ends = (at for at in range(index + 1, len(lines)) if self._source[lines[at].start : lines[at].end] == last)
        end = next((at for at in ends if not lines[at].indent), len(lines))
        content, style = lines[index + 1 : end], self._options.style
        if sign == "/" or style == "comment":
            self._options.style = ""
            self._comment(lines[index].end, lines[end - 1].end)
            return end + 1
        self._lists.leave()
        is_verbatim = (sign in "-.+`" and delimiter != "--") or style in _VERBATIM
        if self._depth >= DEEPEST and not is_verbatim:
            writer.unread.append(too_deep(lines[index].start, DEEPEST))
        if sign in "|,:" and self._depth < DEEPEST:
            self._table(content, sign, self._begin("table"))
        elif is_verbatim or self._depth >= DEEPEST:
            self._begin("listing")
            writer.code(lines[index].start, lines[min(end, len(lines) - 1)].end)
            self._without_includes(content)
        else:
            with writer.box(style if style in _ADMONITIONS else {"=": "example", "*": "sidebar"}.get(sign, "")):
                self._begin()
                _Parser(writer, self._depth + 1).body(content)
        return end + 1

    def _without_includes(self, lines: list[Line]) -> list[Line]:
        """Note the includes among the lines of a listing or a table, and give the others, without comments."""
        kept = []
        for line in lines:
            found = self._match(line)
            if found and found["macro"] == "include":
                self._macro(found, is_verbatim=True)
            elif not self._is_comment(line):
                kept.append(line)
        return kept

    def _table(self, lines: list[Line], sign: str, options: Options) -> None:
        comments = [line for line in reversed(lines) if self._is_comment(line)]
        for place, cell in cells(self._source, self._without_includes(lines), sign, options):
            with self._writer.cell(place, cell.lines[0].start):
                while comments and comments[-1].start < cell.lines[0].start:
                    self._writer.comment(comments[-1].start + 2, comments.pop().end)
                if cell.style == "a":
                    _Parser(self._writer, self._depth + 1).body([line._replace(indent=0) for line in cell.lines])
                else:
                    write_inline(self._writer, cell.lines)

    def _text(self, lines: list[Line], index: int) -> int:
        """A paragraph or a list item."""
        first, writer = lines[index], self._writer
        item = None if self._options.style in _VERBATIM else ITEM.match(self._source, first.start, first.end)
        if not item:
            self._lists.leave()
        end = self._text_end(lines, index + 1)
        if item and item["term"] and item.end() == first.end and end == index + 1:
            end = self._definition_end(lines, end)
        comments = [line for line in lines[index + 1 : end] if self._is_comment(line)]
        text = [first, *(line for line in lines[index + 1 : end] if not self._is_comment(line))]
        options = self._begin()
        if item:
            self._lists.item(item, options)
            write_inline(writer, [first._replace(start=item.end()), *text[1:]])
        elif first.indent or options.style in _VERBATIM:
            writer.code(first.start, lines[end - 1].end)
        elif options.style == "comment":
            writer.comment(first.start, lines[end - 1].end)
        else:
            self._paragraph(text, options.style)
        writer.close()
        for line in comments:
            writer.comment(line.start + 2, line.end)
        return end

    def _is_comment(self, line: Line) -> bool:
        return not line.indent and self._source.startswith("//", line.start, line.end)

    def _text_end(self, lines: list[Line], end: int) -> int:
        in_list = self._lists.is_open or ITEM.match(self._source, lines[end - 1].start, lines[end - 1].end)
        while end < len(lines) and not lines[end].is_blank:
            found = self._match(lines[end])
            if found and (found.lastgroup in _INTERRUPTING or found["macro"] == "include"):
                break
            if in_list and ITEM.match(self._source, lines[end].start, lines[end].end):
                break
            end += 1
        return end

    def _definition_end(self, lines: list[Line], end: int) -> int:
        """A term's definition may follow after a blank line."""
        following = lines[end + 1] if end + 1 < len(lines) and lines[end].is_blank else None
        if not following or following.is_blank or self._match(following):
            return end
        return end if ITEM.match(self._source, following.start, following.end) else self._text_end(lines, end + 2)

    def _paragraph(self, lines: list[Line], style: str) -> None:
        first = lines[0]
        if admonition := _ADMONITION.match(self._source, first.start, first.end):
            style, lines = admonition[1].lower(), [first._replace(start=admonition.end()), *lines[1:]]
        with self._writer.box(style if style in (*_ADMONITIONS, "example", "sidebar") else ""):
            self._writer.open(BlockKind.PARAGRAPH, first.start)
            write_inline(self._writer, lines)
