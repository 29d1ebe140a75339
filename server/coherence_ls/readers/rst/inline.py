"""Inline markup: emphasis, literals, roles, references and substitutions."""

import re

from coherence_ls.model.document import PLACEHOLDER, MarkKind
from coherence_ls.readers.lightweight.lines import Line, Passage
from coherence_ls.readers.lightweight.writer import Writer

_ROLE = r"[A-Za-z][\w.+:-]{0,60}"
_TOKEN = re.compile(
    r"(?=[\\`*|\[:_])(?:"
    r"\\(?P<escaped>.)"
    r"|(?<=[^\W_])(?P<simple>__?)(?=[\s.,;:!?)]|\Z)"  # name_
    r"|(?<![\w*`|])(?:"
    r"``(?!\s)(?P<literal>(?:[^`]|`(?!`)|`(?=``))++)``"
    r"|\*\*(?!\s)(?P<strong>(?:[^*]|\*(?!\*))++)(?<!\s)\*\*"
    r"|\*(?!\s)(?P<emphasis>[^*]++)(?<![\s\\])\*"
    rf"|(?::(?P<role>{_ROLE}):|(?P<target>_))?`(?!\s)(?P<content>[^`]++)(?<!\s)`(?:(?P<link>__?)|:(?P<suffix>{_ROLE}):)?"
    r"|\|(?!\s)(?P<variable>[^|]++)(?<!\s)\|_{0,2}"
    r"|\[(?:\d++|\#[\w.-]*+|\*)\](?P<footnote>_)"  # [1]_, [#wet]_
    r"|\[(?P<citation>[\w.+:-]++)\]_"
    r")(?!\w))",
    re.DOTALL,
)
_TITLED = re.compile(r"(?P<title>[^<]*+)<(?P<target>[^<>]++)>")  # the limits <limits>
_KEY = re.compile(r"[^\s,{}]++")
_MARKS = {"literal": MarkKind.CODE, "strong": MarkKind.STRONG, "emphasis": MarkKind.EMPHASIS}
_PROSE_ROLES = {
    **dict.fromkeys(("", "emphasis", "dfn", "term", "title-reference", "title", "t"), MarkKind.EMPHASIS),
    **dict.fromkeys(("strong", "guilabel", "menuselection"), MarkKind.STRONG),
}
_PLAIN_ROLES = ("abbr", "abbreviation", "acronym", "sub", "subscript", "index")
_HIDDEN_ROLES = ("math", "eq", "raw", "raw-html", "raw-latex", "cspan", "rspan")
_SERIES = {"rfc": "RFC ", "rfc-reference": "RFC ", "pep": "PEP ", "pep-reference": "PEP "}


def normalised(name: str) -> str:
    """Names match whatever their case and spacing."""
    return " ".join(name.lower().split())


def document_path(name: str) -> str:
    """The file that Sphinx means by a document's name; empty where only its configuration could tell."""
    if name.startswith("/") or name == "self" or any(sign in name for sign in ":*?["):
        return ""
    return name if name.endswith((".rst", ".md", ".txt", ".ipynb")) else f"{name}.rst"


def write_inline(writer: Writer, lines: list[Line]) -> None:
    passage = Passage(writer.source, lines)
    done = 0
    for token in _TOKEN.finditer(passage.text):
        passage.copy(writer.builder, done, token.start())
        _token(writer, passage, token)
        done = token.end()
    passage.copy(writer.builder, done, len(passage.text))


def _token(writer: Writer, passage: Passage, token: re.Match[str]) -> None:
    kind, start, end = token.lastgroup or "", passage.at(token.start()), passage.at(token.end())
    if token["content"]:
        _interpreted(writer, passage, token)
    elif kind in _MARKS:
        with writer.mark(_MARKS[kind]):
            passage.copy(writer.builder, *token.span(kind))
    elif kind == "escaped" and not token[kind].isspace():
        passage.copy(writer.builder, *token.span(kind))
    elif kind == "variable":
        writer.variable(normalised(token[kind]), start, end - len(token[0]) + len(token[0].rstrip("_")))
    elif kind == "footnote" and token[0][1].isdecimal():  # as good as a key in plain text
        writer.builder.copy(start, end - 1)
    elif kind == "footnote":
        writer.builder.put(PLACEHOLDER, start, end)
    elif kind == "citation":
        with writer.mark(MarkKind.CITATION, token[kind], start + 1):
            writer.builder.copy(start, end - 1)


def _interpreted(writer: Writer, passage: Passage, token: re.Match[str]) -> None:
    """Text in single backquotes."""
    role = (token["role"] or token["suffix"] or "").lower().removeprefix("std:")
    whole, content = (passage.at(token.start()), passage.at(token.end())), token.span("content")
    titled = _TITLED.fullmatch(passage.text, *content)
    title = (content[0], content[0] + len(titled["title"].rstrip())) if titled else content
    if token["target"]:
        writer.builder.anchor(normalised(token["content"]), passage.at(content[0]))
    if role in ("ref", "numref", "doc", "download") or (token["link"] and titled):
        _reference(writer, passage, role, titled or token, whole)
    elif role in _HIDDEN_ROLES:
        writer.builder.put(PLACEHOLDER, *whole)
    elif role.partition(":")[0] in ("cite", "footcite"):
        for key in _KEY.finditer(passage.text, *content):
            with writer.mark(MarkKind.CITATION, key[0], passage.at(key.start())):
                writer.builder.put(PLACEHOLDER, passage.at(key.start()), passage.at(key.end()))
    elif role in ("sup", "superscript"):
        writer.superscript(passage, *content)
    elif role in _SERIES and not titled:
        writer.put(_SERIES[role], whole[0], passage.at(content[0]))
        passage.copy(writer.builder, content[0], content[0] + len(token["content"].partition("#")[0]))
    elif role in _PLAIN_ROLES or role in _SERIES or token["link"] or token["target"]:
        passage.copy(writer.builder, *title)
    else:
        with writer.mark(_PROSE_ROLES.get(role, MarkKind.CODE)):
            passage.copy(writer.builder, title[0] + token["content"].startswith(("~", "!")) * bool(role), title[1])


def _reference(writer: Writer, passage: Passage, role: str, found: re.Match[str], whole: tuple[int, int]) -> None:
    group = "target" if found.re is _TITLED else "content"
    title = found["title"].rstrip() if found.re is _TITLED else ""
    kind, target = MarkKind.LINK, "".join(found[group].split())
    if role in ("ref", "numref"):
        kind, target = MarkKind.REFERENCE, normalised(found[group])
    elif role == "doc":
        target = document_path(target)
    if target.startswith(("!", "/")) or (not role and target.endswith("_")):  # unlinked, or not to be found from here
        target = ""
    if target:
        writer.builder.begin_mark(kind, target, passage.at(found.start(group)))
    if title and role != "numref":  # whose title is a template: "Table %s"
        passage.copy(writer.builder, found.start(), found.start() + len(title))
    else:
        writer.builder.put(PLACEHOLDER, *whole)
    writer.builder.end_mark(kind)
