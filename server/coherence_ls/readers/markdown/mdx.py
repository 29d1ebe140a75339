"""Turn MDX into Markdown of the same length: no imports, no JavaScript, and no indents that would make code."""

import re
from collections.abc import Container

from coherence_ls.model.document import PLACEHOLDER, Include
from coherence_ls.readers.markdown.masks import COMPONENT, SILENT

_IMPORT = r"import [^\n'\"]*+['\"](?P<module>[^\n'\"]++)['\"]"
_FIRST_IMPORT = re.compile(rf"\s*+{_IMPORT}")
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}+\}){0,2000}+\}){0,2000}+\}"
_TOKEN = re.compile(
    r"\n[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?s:.*?)(?:\n[ \t]*+(?P=fence)|\Z)"
    r"|`[^`\n]++`|\\.|\$\$[^$]*+\$\$|\$[^\s$][^$\n]{0,200}+\$(?!\d)"
    r"|\n(?P<script>(?:import (?=[\w*{][^\n]*?(?:['\"];?|[{,]) *+\n|['\"])|export (?=const|let|default|function|\{))"
    r"(?:[^\n]|\n(?! *+\n))*+)"
    r"|\{/\*(?P<comment>(?:[^*{]|\*(?!/)|\{(?!/\*))*+)\*/\}"
    rf"|(?P<tag></?[A-Z][\w.]*+(?:[^<>{{}}\"]|\"[^\"<]*+\"|{_BRACES})*+>|</?>)"
    r"|(?P<layout></?(?:div|section|details|center)\b(?![^\n<>]*? id=)[^\n<>]*+>(?= *+\n))"
    rf"|(?P<expression>{_BRACES})"
)
_IMPORTED = re.compile(_IMPORT)
_LINE = re.compile(r"\n([ \t]*+)(?=(<[^\n]*+|/>)|\S)")
_OPENS = re.compile(r"<([A-Za-z][\w.]*+)(?:[^<>]*+(?<!/)>)?[ \t]*+")


def is_mdx(path: str, text: str, body: int) -> bool:
    """Docusaurus reads MDX in files named ".md" too."""
    return path.lower().endswith(".mdx") or _FIRST_IMPORT.match(text, body) is not None


def as_markdown(text: str, body: int, variables: Container[str]) -> tuple[str, list[Include]]:
    includes = []
    source = _unindented("\n" + text[body:].replace("\r\n", " \n") + "\n")  # so that the first line is like any other

    def mask(token: re.Match[str]) -> str:
        kind, written = token.lastgroup, token[0]
        if kind == "script":
            for found in _IMPORTED.finditer(source, *token.span()):
                if found["module"].startswith(".") and found["module"].endswith((".md", ".mdx")):
                    start, end = (body + offset - 1 for offset in found.span("module"))
                    includes.append(Include((found["module"],), start, end))
            return "\n".ljust(len(written))
        if kind == "comment":
            return f"<!--{written[4:-3]}-->" if written[3].isspace() else SILENT * len(written)
        if kind in ("tag", "layout"):
            return _tag(token)
        if kind == "expression" and written[1:-1].strip().removeprefix("frontMatter.") not in variables:
            return written if written.startswith("{#") else PLACEHOLDER * len(written)
        return written

    return text[:body] + _TOKEN.sub(mask, source)[1:-1], includes


def _tag(token: re.Match[str]) -> str:
    """One on a line of its own stays, as it may open an admonition or a tab."""
    source, (start, end) = token.string, token.span()
    starts_line = source[max(start - 40, 0) : start].rstrip(" \t").endswith("\n")
    if starts_line and source[end : end + 40].lstrip(" \t")[:1] in ("\n", ""):
        return token[0] if COMPONENT.fullmatch(token[0]) else " " * len(token[0])
    return (PLACEHOLDER if token[0].endswith("/>") else SILENT) * len(token[0])


def _unindented(text: str) -> str:
    """Move the indent of what a tag holds to the end of the line before, so that nothing else moves."""
    opened: list[tuple[str, int | None]] = []  # each tag, with the indent of its first line

    def move(line: re.Match[str]) -> str:
        indent, words = line[1], line[2] or ""
        if opened and opened[-1][1] is None:
            opened[-1] = opened[-1][0], len(indent)
        width = (opened[-1][1] or 0) if opened else 0
        if opened and words.startswith((f"</{opened[-1][0]}>", "/>")):
            opened.pop()
        elif tag := _OPENS.fullmatch(words):
            opened.append((tag[1], None))
        return indent[:width] + "\n" + indent[width:]

    return _LINE.sub(move, text) if "<" in text else text
