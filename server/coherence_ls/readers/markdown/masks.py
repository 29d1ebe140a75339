"""Hide from the parser what is not CommonMark. Every mask is as long as what it hides, so offsets stay true."""

import re

from coherence_ls.model.document import PLACEHOLDER
from coherence_ls.readers.markdown.myst import ADMONITIONS

SILENT = "\u200b"  # the builder drops it
# <Tabs>, </Tabs>
COMPONENT = re.compile(r"<(?P<closing>/?)(?P<component>[A-Z][a-z][\w.]*+)(?P<properties>[^\n<>]*+)>")
# {ref}`…`
ROLE = r"\{(?P<role>[a-zA-Z][\w:+-]{0,40}+)\}(?=`)"
# (name)=
TARGET = r"\((?P<target>[^\n()]{1,200}+)\)="
# {: .note}, { #name }, { width="30" }
_ATTRIBUTES = r"\{ ?(?:[.#][\w-]|[\w-]++=|data-)[^\n{}]{0,200}+\}"

_HINT = re.compile(r"\{|\[\^|:::|///|\$\$|\\[(\[]|\)=|--8<--|:[mfos]\w++-|</?[A-Z][a-z]")
_HIDDEN = re.compile(
    r"(?:^|(?=[`{$\\:\[]))(?:"  # how all of these begin, which spares most places the trial of each
    r"(?P<code>`[^`\n]{1,200}`)"
    # {% comment %}…{% endcomment %}
    r"|\{%-? *+(?P<raw>highlight|comment)\b(?:[^{]|\{(?!%))*+\{%-? *+end(?P=raw) *+-?%\}"
    # Display maths, which may hold blank lines
    r"|(?<![^\n ])\$\$ *+\r?\n[^$]*+\$\$|\\\[ *+\r?\n(?:[^\\]|\\[^\]\[])*+\\\]"
    # \begin{align}…\end{align}, :material-check:
    r"|\\begin\{(?:equation|align|gather|multline)\*?\}(?:[^\\]|\\(?!begin\{[agem]|end\{[agem]))*+\\end\{\w++\*?\}"
    r"|:(?:material|fontawesome|octicons|simple)-[\w-]++:"
    # :::{note} The text may begin here.
    rf"|^(?P<opening>:::++\{{(?:{ADMONITIONS})\}} ++)(?=[^\r\n]++(?!\r?\n:\w))"
    # A line of its own: {% endif %}, {: .note}, ::: tip, and a directive with its options
    r"|^[ \t]*+(?P<line>\{%[^\n%]*+%\}|\{\{[<%][^\n{}]*+\}\}|\{:[^\n{}]*+\}|--8<--[^\n]*+"
    r"|:::++\{[^\n]*+(?:\n[ \t]*+:[\w-]++:[^\n]*+)*+|(?::::|///)[^\n]*+"
    rf"|{TARGET}|{_ATTRIBUTES}|{COMPONENT.pattern})(?=[ \t\r]*+$)"
    # {{ value }}, {% tag %}, \(x\), [^1]
    r"|\{\{[^{}`]{0,300}+\}\}|\{%[^%`]{0,300}+%\}|\\\((?=[^\n()]{0,80}[=^_])[^\n()]{1,200}\\\)"
    r"|(?P<footnote>^\[\^[^\s\]\[]++\]:)|\[\^[^\s\]\[]++\]"
    rf"|(?P<attributes>\{{:[^\n{{}}]{{0,200}}+\}}|(?<=[)\]*_`:]){_ATTRIBUTES}|{ROLE}|\{{# [^{{}}]*+(?<=#)\}}))",
    re.MULTILINE,
)
# !!! note "Title"
ADMONITION = re.compile(r"(?P<indent>[ \t]*+)(?:!!!|\?\?\?\+?|===) +(?P<title>[\w\"][^\r\n]*)")
_ADMONITION_LINE = re.compile(rf"^{ADMONITION.pattern}", re.MULTILINE)
_NOT_ASCII = re.compile(r"[^\x01-\x7f]")


def without_templates(source: str) -> str:
    """The source with placeholders for template tags and footnote marks."""
    return _HIDDEN.sub(_mask, source) if _HINT.search(source) else source


def for_parser(source: str) -> str:
    """The source in ASCII, so that the parser's byte offsets count code points.

    An admonition becomes a list item with an empty heading: its indented body is then prose, not code.
    """
    if "!!! " in source or "???" in source or '=== "' in source:
        source = _ADMONITION_LINE.sub(lambda line: f"{line['indent']}-   #".ljust(len(line[0])), source)
    return source if source.isascii() and "\0" not in source else _NOT_ASCII.sub(_stand_in, source)


def _mask(found: re.Match[str]) -> str:
    if found["code"]:
        return found[0]
    filler = " " if found["line"] else SILENT if found["attributes"] or found["opening"] else PLACEHOLDER
    return filler * len(found[0])


def _stand_in(found: re.Match[str]) -> str:
    """Emphasis depends on whether its neighbours are letters or punctuation, so that much is kept."""
    return "\x7f" if found[0].isalnum() else "%"
