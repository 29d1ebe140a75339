"""Read one chunk: the commands that make blocks, name places, define macros or read other files."""

import re
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.model.document import PLACEHOLDER, Block, BlockKind, Include, MarkKind, Variable
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.latex import vocabulary
from coherence_ls.readers.latex.environments import Environments, State
from coherence_ls.readers.latex.syntax import Range
from coherence_ls.readers.latex.tables import Table
from coherence_ls.readers.nesting import Unread

Macro = tuple[str, str, str]
"""Its name, its key among the document's variables, and its value."""

# {\name}[2], \name#1
_DEFINED = re.compile(r"\*?+\s*+\{?\s*+\\([a-zA-Z@]++)\s*+\}?(?P<parameters>\s*+\[\d\]|(?:#\d)++)?")
_LONGEST_VALUE = 400
_RULES = {"hline": 0, "toprule": 0, "midrule": 0, "bottomrule": 0, "cline": 1, "cmidrule": 1, "specialrule": 3}
_TRIMMING = re.compile(r"(?:\([lr]{0,2}\))?")
_HEAD_OR_FOOT = re.compile(r"\\end(?:firsthead|head|foot|lastfoot)(?![a-zA-Z@])")
_OWN_NUMBERING = ("IEEEtran", "revtex", "beamer", "subfiles", "standalone")
_INPUTS = ("input", "include", "subfile", "bibliography", "addbibresource", "lstinputlisting", "verbatiminput")


class Parsed(Struct, frozen=True):
    blocks: list[Block]
    starts: list[int]
    definitions: list[tuple[str, str, Variable]]  # name, key, value
    used: set[str]
    includes: list[Include]
    state: State
    unread: list[Unread]


def parse(key: tuple[str, tuple[Macro, ...], State]) -> Parsed:
    source, macros, state = key
    walker = _Walker(source, macros, state)
    walker.scan(0, len(source))
    return walker.result()


class _Walker(Environments):
    def __init__(self, source: str, macros: tuple[Macro, ...], state: State) -> None:
        super().__init__(source, {name: value for name, _, value in macros}, state)
        self.keys = {name: key for name, key, _ in macros}
        self._definitions: list[tuple[str, str, Variable]] = []
        self._includes: list[Include] = []
        self._footnotes = BlockBuilder(source)

    def result(self) -> Parsed:
        self.builder.close()
        starts, blocks = self.builder.starts, self.builder.blocks
        if self._footnotes.blocks:
            both = zip(starts + self._footnotes.starts, blocks + self._footnotes.blocks, strict=True)
            ordered = sorted(both, key=lambda pair: pair[0])
            starts, blocks = [start for start, _ in ordered], [block for _, block in ordered]
        state = State(self.is_printed, tuple(self.frames), self.counters)
        return Parsed(blocks, starts, self._definitions, self.used, self._includes, state, self.unread)

    def command(self, name: str, start: int, end: int) -> int:
        if self.table and (after := self._table_command(self.table, name, start, end)):
            return after
        if name in vocabulary.DEFINITIONS:
            return self._define(name, end)
        if name == "item":
            return self.item(start, end)
        if name == "iffalse":
            return (self.syntax.environment_end(start) or (start, end))[1]
        if name == "par" and not self.table and not self.depth:
            self.builder.close()
            return end
        if name in ("appendix", "frontmatter", "mainmatter", "backmatter"):
            counters = self.counters.appendix() if name == "appendix" else self.counters
            self.counters = replace(counters, in_main_matter=name in ("appendix", "mainmatter"))
        groups, after = self.syntax.arguments(end, 2 if name in ("setcounter", "captionof") else 1)
        if not groups:
            return super().command(name, start, end)
        if name == "begin":
            return self.enter(self.syntax.text(groups[0]), start, after)
        return after if self._structure(name, groups, start, end) else super().command(name, start, end)

    def _structure(self, name: str, groups: list[Range], start: int, end: int) -> bool:
        """Act on a command with its arguments, if it is one of these."""
        first, is_starred = self.syntax.text(groups[0]), self.source.startswith("*", end)
        if name == "end":
            self.leave(first)
        elif (name in vocabulary.SECTIONS and self.is_printed) or name == "title":
            self._heading(name, groups[0], start, is_starred)
        elif name in ("caption", "captionof"):
            kind = first if name == "captionof" else self.float_name()
            self._caption(None if is_starred else kind, groups[-1], start)
        elif name == "label":
            self._label(groups[0], start)
        elif name in ("footnote", "footnotetext"):
            self._footnote(groups[0], start)
        elif name == "bibitem" and self.is_printed and not self.table:
            self.builder.open(BlockKind.PARAGRAPH, start)
            self.builder.begin_mark(MarkKind.ENTRY, first, groups[0][0])
        elif name in _INPUTS:
            self._input(name, groups[0], start)
        elif name == "documentclass":
            self.counters = replace(self.counters, is_known=not first.startswith(_OWN_NUMBERING))
        elif name == "setcounter":
            self.counters = self.counters.set(first, self._number(groups[-1]))
        else:
            return False
        return True

    def _number(self, group: Range) -> int:
        written = self.syntax.text(group).strip()
        return int(written) if written.isdecimal() and len(written) < 5 else 0

    def _table_command(self, table: Table, name: str, start: int, end: int) -> int | None:
        if name in ("\\", "tabularnewline") and table.depth == self.depth:
            table.end_row(start)
            return self.syntax.after_options(end + self.source.startswith("*", end))
        if name in _RULES:
            table.rule(ends_header=name == "midrule")
            trimming = _TRIMMING.match(self.source, self.syntax.after_options(end))
            return self.syntax.arguments(trimming.end() if trimming else end, _RULES[name])[1]
        if _HEAD_OR_FOOT.fullmatch(self.source, start, end):  # what follows the first is printed again on other pages
            table.end_row(start)
            table.rule(ends_header=True)
            return max(each.end() for each in _HEAD_OR_FOOT.finditer(self.source, start, self.syntax.limit))
        if name in ("multicolumn", "multirow"):
            groups, end = self.syntax.arguments(end, 3)
            if len(groups) == 3 and self.begin(start):
                span = self._number(groups[0])
                table.merge(*((span, 1) if name == "multirow" else (1, span)))
                self.argument(groups[2])
            return end
        return None

    def _heading(self, name: str, title: Range, start: int, is_starred: bool) -> None:
        number = ""
        if not is_starred and name not in ("title", "part"):
            self.counters, number = self.counters.step(name)
        if not self.table:
            del self.frames[1:]  # an environment that was left open ends here
            self.builder.box = ""
        level = 1 if name == "title" else vocabulary.SECTIONS.index(name) + 1
        self._block(BlockKind.HEADING, title, start, level, number)

    def _caption(self, kind: str | None, text: Range, start: int) -> None:
        label = ""
        if kind in ("table", "figure"):
            self.counters, number = self.counters.step(kind)
            label = number and f"{kind.capitalize()} {number}"
        if self.is_printed:
            self._block(BlockKind.CAPTION, text, start, self.frames[-1].level, label)

    def _block(self, kind: BlockKind, text: Range, start: int, level: int, label: str) -> None:
        if self.builder.kind is BlockKind.CELL:
            self.argument(text)
            return
        self.builder.open(kind, start, level, label)
        self.argument(text)
        self.builder.close()

    def _label(self, name: Range, start: int) -> None:
        builder, written = self.builder, self.syntax.text(name)
        if not self.syntax.names(name):
            return
        if not builder.kind and builder.blocks:
            builder.anchor_block(-1, written, name[0])
        elif self.begin(start):
            builder.anchor(written, name[0])

    def _footnote(self, text: Range, start: int) -> None:
        """It becomes a paragraph after the one that holds it."""
        self.put(PLACEHOLDER, start, text[1] + 1)
        if self.is_printed and not self.table and self.builder is not self._footnotes:
            outer, self.builder = self.builder, self._footnotes
            self._block(BlockKind.PARAGRAPH, text, text[0], self.frames[-1].level, "")
            self.builder = outer

    def _input(self, command: str, names: Range, start: int) -> None:
        suffix = ".bib" if "bib" in command else ".tex"
        for name in self.syntax.names(names):
            is_markup = command in _INPUTS[:3] and PurePosixPath(name[0]).suffix in ("", ".tex")
            paths = (name[0],) if name[0].endswith(suffix) else (name[0], name[0] + suffix)
            # A preamble may read a file of the TeX distribution, and so may a bibliography.
            is_optional = (suffix == ".tex" and not self.is_printed) or name[0].endswith("abrv")
            self._includes.append(Include(paths, *name.span(), is_markup, True, is_optional))
        if command in _INPUTS[:3] and self.is_printed and self.float_name() is None:
            self.counters = replace(self.counters, is_known=False)
        elif command == "lstinputlisting":
            self.display(start, names[1] + 1)

    def _define(self, command: str, end: int) -> int:
        head = _DEFINED.match(self.source, self.syntax.after_options(end))
        groups, after = self.syntax.arguments(head.end() if head else end, 1)
        if not head or not groups:
            return after
        name, (first, last) = head[1], groups[0]
        is_value = last - first < _LONGEST_VALUE and not re.search(r"\\(?:begin|end|item)\b", self.source[first:last])
        if head["parameters"] or not is_value or self.table or self.depth:
            return after
        outer, self.builder = self.builder, BlockBuilder(self.source)
        kept = self.counters, self.is_printed, self._includes
        self.is_printed, self._includes = False, []
        self.builder.open(BlockKind.PARAGRAPH, first)
        (self.unit if command == "DeclareSIUnit" else self.argument)((first, last))
        variable, self.builder = self.builder.value(), outer
        self.counters, self.is_printed, self._includes = kept
        if len(variable.block.text) < _LONGEST_VALUE:
            count = int(self.keys[name].partition("#")[2] or 1) if name in self.keys else 0
            self.keys[name], self.macros[name] = f"{name}#{count + 1}" if count else name, variable.block.text
            self._definitions.append((name, self.keys[name], variable))
        return after
