"""The characters of LaTeX's running text: groups, ligatures, accents, maths and verbatim."""

import re
from unicodedata import normalize

from coherence_ls.model.document import PLACEHOLDER, BlockKind, MarkKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.latex.maths import readable_from
from coherence_ls.readers.latex.syntax import COMMAND, Range, Syntax
from coherence_ls.readers.latex.vocabulary import ACCENTS, DECLARATIONS, LIGATURES
from coherence_ls.readers.nesting import Unread, too_deep
from coherence_ls.readers.powers import is_power, raised

_TOKEN = re.compile(
    r"(?=[\\$%{}~&^`'+-])(?:"
    r"(?P<display>\$\$[^$]*+\$\$|\\\[(?:[^\\]|\\[^\]\[])*+\\\])"
    r"|(?P<maths>\$(?:[^$\\]|\\.){1,400}+\$|\\\((?:[^\\]|\\[^()]){1,400}+\\\))"
    r"|(?P<verbatim>\\(?:verb\*?+|lstinline)(?P<bar>[^\w\s\[{])[^\n]{0,200}?(?P=bar))"
    r"|(?P<accent>\\(?:['`^\"~]|[cv](?=\{))(?:\{\\?[a-zA-Z]\}|\\i\b|[a-zA-Z]))"
    r"|\\(?P<command>[a-zA-Z@]++|[\s\S])"
    r"|%++(?P<comment>[^\r\n]*+)(?:\r?\n[ \t]*+)?"
    r"|(?P<power>\^(?:\{?\\circ\}?|\d|\{[-+]?\d++\}))"
    r"|(?P<ligature>---?|``|''|~|\{,\}|\+-)"
    r"|(?P<special>[{}&]))"
)
_DECLARATION = re.compile(r"\s*+\\([a-z]++) *")
_DEEPEST = 40


class Text:
    """Adds stretches of source to the builder. Subclasses know the commands."""

    def __init__(self, builder: BlockBuilder, macros: dict[str, str]) -> None:
        self.builder = builder
        self.source = builder.source
        self.syntax = Syntax(builder.source)
        self.macros = macros  # the value of each
        self.used: set[str] = set()  # the names that are, or may be, the writer's own macros
        self.unread: list[Unread] = []
        self.depth = 0  # how many arguments hold the place that is being read

    def scan(self, start: int, end: int) -> None:
        outer, self.syntax.limit = self.syntax.limit, end
        while start < end and (token := _TOKEN.search(self.source, start, end)):
            self.copy(start, token.start())
            start = self._token(token)
        self.copy(start, end)
        self.syntax.limit = outer

    def argument(self, group: Range, mark: MarkKind | None = None, target: str = "", target_start: int = -1) -> None:
        if self.depth >= _DEEPEST:
            self.unread.append(too_deep(group[0], _DEEPEST))
            self.put(PLACEHOLDER, *group)
            return
        is_marked = mark and self.begin(group[0])
        if mark and is_marked:
            self.builder.begin_mark(mark, target, target_start)
        self.depth += 1
        self.scan(*group)
        self.depth -= 1
        if mark and is_marked:
            self.builder.end_mark(mark)

    def copy(self, start: int, end: int) -> None:
        if start < end and (self.builder.kind or (not self.source[start:end].isspace() and self.begin(start))):
            self.builder.copy(start, end)

    def put(self, text: str, start: int, end: int) -> None:
        if self.builder.kind or (text not in (" ", "", PLACEHOLDER) and self.begin(start)):
            self.builder.put(text, start, end)

    def begin(self, start: int) -> bool:
        """See that a block is open, if text is printed here."""
        if not self.builder.kind:
            self.builder.open(BlockKind.PARAGRAPH, start)
        return True

    def command(self, name: str, start: int, end: int) -> int:
        """Read the command source[start:end], and say where its arguments end."""
        raise NotImplementedError

    def display(self, start: int, end: int) -> None:
        self.put(PLACEHOLDER, start, end)

    def comment(self, start: int, end: int) -> None:
        self.builder.comment(start, end)

    def next_cell(self, start: int, end: int) -> None:
        self.put(" ", start, end)

    def maths(self, whole: Range, start: int, end: int) -> None:
        self.used.update(COMMAND.findall(self.source, start, end))
        first = readable_from(self.source, start, end, self.macros)
        superscript = self.source[start + 1 : end].strip("{}") if self.source.startswith("^", start) else "circ"
        if not self.begin(whole[0]):
            return
        if first is None or not ("circ" in superscript or is_power(self.source, whole[0], superscript)):
            self.put(PLACEHOLDER, *whole)
            return
        if first > start:
            self.put(PLACEHOLDER, start, first)
            self.put(" ", first, first)
        self.argument((first, end))

    def _token(self, token: re.Match[str]) -> int:
        kind, written, (start, end) = token.lastgroup, token[0], token.span()
        if kind == "command":
            return self.command(token["command"], start, end)
        if written == "{":
            return self._group(start)
        if written == "&":
            self.next_cell(start, end)
        elif kind == "ligature":
            self.put(LIGATURES[written], start, end)
        elif kind == "comment":
            self.comment(*token.span("comment"))
        elif kind == "maths":
            delimiter = 1 if written[0] == "$" else 2
            self.maths((start, end), start + delimiter, end - delimiter)
        elif kind == "display":
            self.display(start, end)
        elif kind == "power":
            self.put("°" if "circ" in written else raised(written.strip("^{}")), start, end)
        elif kind == "accent":
            self.put(normalize("NFC", written.rstrip("}")[-1] + ACCENTS[written[1]]), start, end)
        elif kind == "verbatim" and self.begin(start):
            self.builder.begin_mark(MarkKind.CODE)
            self.builder.copy(token.end("bar"), end - 1)
            self.builder.end_mark(MarkKind.CODE)
        return end

    def _group(self, start: int) -> int:
        r"""Braces print nothing, but `{\bf …}` is bold."""
        declaration, end = _DECLARATION.match(self.source, start + 1), self.syntax.group_end(start)
        if not declaration or not end or declaration[1] not in DECLARATIONS:
            return start + 1
        self.argument((declaration.end(), end), DECLARATIONS[declaration[1]])
        return end + 1
