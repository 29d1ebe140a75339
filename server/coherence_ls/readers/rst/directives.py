"""What begins with two dots: directives, labels, substitutions, citations, footnotes and comments."""

import re
from typing import NamedTuple

from coherence_ls.model.document import PLACEHOLDER, BlockKind, Include, MarkKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.lightweight.lines import Line, Passage
from coherence_ls.readers.lightweight.writer import Writer
from coherence_ls.readers.rst.indents import paragraph_end, under_marker
from coherence_ls.readers.rst.inline import document_path, normalised, write_inline
from coherence_ls.readers.rst.tables import Body, in_rows, list_rows, write_cells

FIELD = re.compile(r":(?P<name>[^:\s`](?:[^:]|:(?![\s`]|$))*+):(?:\s++|$)")
_OPENER = re.compile(
    r"_(?:`(?P<quoted>[^`]++)`|(?P<label>(?:[^:]|:(?=\S))++)):(?:\s++|$)"  # _limits:
    r"|\[(?:(?P<footnote>\d++|\#[\w.-]*+|\*)|(?P<citation>[\w.+:-]++))\](?:\s++|$)"
    r"|(?:\|(?P<variable>[^|]++)\|\s++)?(?P<directive>[\w.+-]++(?::[\w.+-]++)*+) ?::(?:\s++|$)"
)
_CHARACTER = re.compile(r"(?i)(?:0x|\\x|\\u|u\+|u|x|&#x)(10[\da-f]{4}|[\da-f]{1,5})\b;?|(\d{1,5})\b|\.\. .*|(\S+)")
_ENTRY = re.compile(r"(?:[^<]*+<)?(?P<target>[^<>]++)>?")  # Limits <design/limits>
_DELIMITERS = {"tab": "\t", "space": " "}

# Their text may begin on the line of the directive.
_ADMONITIONS = {"attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning", "seealso"}
_WITHOUT_ARGUMENT = {*_ADMONITIONS, "todo", "epigraph", "highlights", "pull-quote", "compound", "centered", "glossary"}
_TITLED = {"admonition", "topic", "sidebar", "rubric", "dropdown", "tab", "tab-item", "card"}
_CHANGES = {"versionadded", "versionchanged", "versionremoved", "deprecated"}
_LISTINGS = {
    *("code", "code-block", "sourcecode", "parsed-literal", "literalinclude", "math", "doctest", "testcode", "image"),
    *("testoutput", "productionlist", "graphviz", "graph", "digraph", "uml", "mermaid", "plot", "tikz", "wavedrom"),
    *("ipython", "jupyter-execute", "code-tab", "prompt", "blockdiag", "seqdiag", "packetdiag", "kernel-render"),
    "contents",
}
_UNSEEN = {"raw", "meta", "index", "testsetup", "testcleanup", "autosummary", "tabularcolumns", "role"}


class _Directive(NamedTuple):
    name: str
    start: int
    argument: list[Line]
    options: dict[str, list[Line]]
    content: list[Line]


class Explicit:
    def __init__(self, writer: Writer, body: Body) -> None:
        self._writer = writer
        self._source = writer.source
        self._body = body

    def read(self, marker: re.Match[str], lines: list[Line]) -> None:
        """`lines` are what follows the marker."""
        writer, first = self._writer, lines[0]
        if marker["explicit"] == "__":
            return
        opener = _OPENER.match(self._source, first.start, first.end)
        if not opener:
            writer.comment(first.start, lines[-1].end)
            return
        rest, kind = [first._replace(start=opener.end()), *lines[1:]], opener.lastgroup or ""
        if opener["variable"]:
            self._define(normalised(opener["variable"]), self._directive(opener["directive"], marker.start(), rest))
        elif kind == "directive":
            self._run(self._directive(opener["directive"].lower(), marker.start(), rest))
        elif kind == "footnote":
            with writer.box("footnote"):
                if opener[kind].isdecimal():  # it may be an entry in a list of references
                    writer.open(BlockKind.PARAGRAPH, marker.start())
                    writer.builder.copy(opener.start(), opener.end(kind) + 1)
                    writer.builder.put(" ", opener.end(kind) + 1, opener.end())
                self._body(rest)
                writer.close()
        elif kind == "citation":
            writer.open(BlockKind.PARAGRAPH, marker.start())
            with writer.mark(MarkKind.ENTRY, opener[kind], opener.start(kind)):
                writer.builder.copy(opener.start(), opener.end(kind) + 1)
            writer.builder.put(" ", opener.end(kind) + 1, opener.end())
            self._body(rest)
            writer.close()
        elif rest[0].is_blank and (len(rest) == 1 or rest[1].is_blank):  # with an address, it names no place here
            writer.name_next(normalised(opener[kind]), opener.start(kind))
            self._body(rest)

    def _directive(self, name: str, start: int, lines: list[Line]) -> _Directive:
        head = lines[: paragraph_end(lines, 1)]
        index = 0
        while index < len(head) and not FIELD.match(self._source, lines[index].start, lines[index].end):
            index += 1
        argument = [line for line in lines[:index] if not line.is_blank]
        options = {}
        while index < len(head) and (field := FIELD.match(self._source, lines[index].start, lines[index].end)):
            options[field["name"]], index = under_marker(head, index, field.end(), hangs=True)
        if name in _WITHOUT_ARGUMENT:
            return _Directive(name, start, [], options, argument + lines[index:])
        return _Directive(name, start, argument, options, lines[index:])

    def _text(self, lines: list[Line] | None) -> str:
        return Passage(self._source, lines).text.strip() if lines else ""

    def _run(self, directive: _Directive) -> None:
        writer, (name, start, argument, options, content) = self._writer, directive
        if label := self._text(options.get("name")):
            writer.name_next(normalised(label), options["name"][0].start)
        if name in ("include", "literalinclude"):
            self._include(directive)
        if name in _LISTINGS:
            self._line(BlockKind.CAPTION, start, options.get("caption"))
            writer.code(start, max((line.end for line in argument + content), default=start + 2))
        elif name in ("table", "list-table", "flat-table", "csv-table"):
            self._table(directive)
        elif name.endswith("figure"):
            self._figure(directive)
        elif name == "toctree":
            self._toctree(content)
        elif name in _CHANGES:
            with writer.box(f"note {name}"):
                self._body([*self._after_first_word(argument), *content])
        elif name not in _UNSEEN:
            is_box = name in _ADMONITIONS or name in ("todo", "admonition", "sidebar")
            with writer.box(f"{name} {self._text(argument)}".strip() if is_box else ""):
                self._line(BlockKind.PARAGRAPH, start, argument if name in _TITLED else None, MarkKind.STRONG)
                self._body(content)

    def _after_first_word(self, lines: list[Line]) -> list[Line]:
        passage = Passage(self._source, lines)
        rest = passage.lines(len(passage.text) - len("".join(passage.text.split(None, 1)[1:])), len(passage.text))
        return [line._replace(indent=lines[0].indent) for line in rest] if lines else []

    def _line(self, kind: BlockKind, start: int, lines: list[Line] | None, mark: MarkKind | None = None) -> None:
        if lines:
            self._writer.open(kind, start)
            if mark:
                self._writer.builder.begin_mark(mark)
            write_inline(self._writer, lines)
            self._writer.close()

    def _include(self, directive: _Directive) -> None:
        name = self._text(directive.argument[:1])
        if name and not name.startswith("<"):  # <isonum.txt> comes with docutils
            is_markup = directive.name == "include" and not directive.options.keys() & {"literal", "code", "parser"}
            _, start, end = directive.argument[0]
            self._writer.includes.append(Include((name.lstrip("/"),), start, end, is_markup, name.startswith("/")))

    def _table(self, directive: _Directive) -> None:
        name, start, argument, options, content = directive
        self._line(BlockKind.CAPTION, start, argument)
        if name == "table":
            self._body(content)
            return
        count = self._text(options.get("header-rows"))
        header_rows = int(count) if count.isdecimal() and len(count) < 4 else 0
        if name == "csv-table":
            written = self._text(options.get("delim")) or ","
            delimiter = _DELIMITERS.get(written, written[0])
            head = Passage(self._source, options.get("header", [])).csv_rows()
            if len(head) == len(head[0] if head else ()) == 1:
                head = Passage(self._source, options["header"]).csv_rows(delimiter)
            cells = in_rows(head + Passage(self._source, content).csv_rows(delimiter), header_rows + len(head))
        else:
            cells = in_rows(list_rows(self._source, content), header_rows)
        write_cells(self._writer, cells, self._body)

    def _figure(self, directive: _Directive) -> None:
        """The first paragraph is the caption, and the rest a legend."""
        _, start, argument, _, content = directive
        first = next((index for index, line in enumerate(content) if not line.is_blank), len(content))
        end = paragraph_end(content, first)
        if first == end:
            self._writer.code(start, argument[-1].end if argument else start + 2)
        else:
            self._line(BlockKind.CAPTION, start, content[first:end])
            self._writer.code(content[end - 1].end, content[end - 1].end)
        self._body(content[end:])

    def _toctree(self, content: list[Line]) -> None:
        for line in content:
            entry = _ENTRY.fullmatch(self._source, line.start, line.end)
            if entry and entry["target"] not in ("genindex", "modindex", "search"):
                self._writer.open(BlockKind.CONTENTS, line.start)
                if path := document_path(entry["target"]):
                    self._writer.builder.begin_mark(MarkKind.LINK, path, entry.start("target"))
                self._writer.builder.put(PLACEHOLDER, line.start, line.end)
                self._writer.close()

    def _define(self, name: str, directive: _Directive) -> None:
        writer, lines = self._writer, directive.argument
        end = lines[-1].end if lines else directive.start
        main, writer.builder = writer.builder, BlockBuilder(self._source)
        writer.builder.open(BlockKind.PARAGRAPH, directive.start)
        if directive.name == "replace" and lines:
            write_inline(writer, lines)
        elif directive.name == "unicode":
            writer.put(_characters(self._text(lines)), directive.start, end)
        else:
            writer.builder.put(PLACEHOLDER, directive.start, end)
        variable = writer.builder.value()
        writer.definitions.append((name, variable))
        writer.builder = main


def _characters(codes: str) -> str:
    """The text for "U+00B0 C .. degrees"."""
    parts = [
        chr(int(hexadecimal, 16) if hexadecimal else int(decimal)) if hexadecimal or decimal else text
        for hexadecimal, decimal, text in _CHARACTER.findall(codes)
    ]
    return "".join(parts).encode(errors="replace").decode()
