"""Hide from the parser what is not CommonMark. Every mask is as long as what it hides, so offsets stay true."""

import re

from coherence_ls.model.document import PLACEHOLDER

_HINT = re.compile(r"\{[{%:#]|\[\^|:::|\$\$|\\[(\[]")
_HIDDEN = re.compile(
    r"(?P<code>`[^`\n]{1,200}`)"
    # {% comment %}…{% endcomment %}
    r"|\{%-? *+(?P<raw>highlight|comment)\b(?:[^{]|\{(?!%))*+\{%-? *+end(?P=raw) *+-?%\}"
    # Display maths, which may hold blank lines
    r"|(?<![^\n ])\$\$ *+\r?\n[^$]*+\$\$|\\\[ *+\r?\n(?:[^\\]|\\[^\]\[])*+\\\]"
    # A line of its own: {% endif %}, {: .note}, ::: tip
    r"|^[ \t]*+(?P<line>\{%[^\n%]*+%\}|\{\{[<%][^\n{}]*+\}\}|\{:[^\n{}]*+\}|:::[^\n]*+)(?=[ \t\r]*+$)"
    # {{ value }}, {% tag %}, \(x\), [^1]
    r"|\{\{[^{}`]{0,300}+\}\}|\{%[^%`]{0,300}+%\}|\\\((?=[^\n()]{0,80}[=^_])[^\n()]{1,200}\\\)"
    r"|(?P<footnote>^\[\^[^\s\]\[]++\]:)|\[\^[^\s\]\[]++\]"
    r"|(?P<attributes>\{:[^\n{}]{0,200}+\})",
    re.MULTILINE,
)
# !!! note "Title"
ADMONITION = re.compile(r"(?P<indent>[ \t]*+)(?:!!!|\?\?\?\+?|===) +(?P<title>[\w\"][^\r\n]*)")
_ADMONITION_LINE = re.compile(rf"^{ADMONITION.pattern}", re.MULTILINE)
_NOT_ASCII = re.compile(r"[^\x01-\x7f]")
_SILENT = "\u200b"  # the builder drops it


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
    filler = " " if found["line"] else _SILENT if found["attributes"] else PLACEHOLDER
    return filler * len(found[0])


def _stand_in(found: re.Match[str]) -> str:
    """Emphasis depends on whether its neighbours are letters or punctuation, so that much is kept."""
    return "\x7f" if found[0].isalnum() else "%"
