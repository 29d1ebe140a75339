"""Inline markup: emphasis, passthroughs, macros, cross-references and attributes."""

import re
from html import unescape

from coherence_ls.model.document import PLACEHOLDER, MarkKind
from coherence_ls.readers.lightweight.lines import Line, Passage
from coherence_ls.readers.lightweight.writer import DEEPEST, Writer
from coherence_ls.readers.nesting import too_deep

REFERENCE = re.compile(r"\{(\w[\w-]*+)\}")
_ID = r"[^\W\d][\w:.-]*+"
_MACROS = (
    "xref|link|mailto|https?|ftp|footnote|footnoteref|image|icon|anchor|pass|stem|latexmath|asciimath|kbd|btn|menu"
)
_TOKEN = re.compile(
    r"(?=[\\{<\[*_`#+^~&(\"']|\b[a-z]{3,11}+:)(?:"
    r"\\(?P<escaped>\{[\w-]++\}|[*_`#+^~<\[|&(]{1,2})|(?<= )(?P<break>[+\\])(?=\n|\Z)"
    r"|\{(?P<attribute>\w[\w-]*+)\}(?:(?P<path>[^\s\[\]{]*+)\[(?P<caption>[^\]\[]*+)\])?"
    r"|\{(?P<counter>counter2?|set):[^{}]*+\}"
    r"|<<(?P<xref>[\w#/.:{][^,<>]*+)(?:,\s*+(?P<text>[^<>]*+))?>>"
    r"|\[\[\[(?P<entry>[\w:.-]++)(?:, *+(?P<label>[^\]\[]++))?\]\]\]"
    rf"|\[\[(?P<anchor>{_ID})(?:,[^\]\[]*+)?\]\]"
    rf"|(?P<macro>{_MACROS}|cite|citenp|indexterm2?):(?P<target>[^\s\[]{{0,500}}+)\[(?P<content>(?:\\\]|\[[^\]\[]*+\]|[^\]\[])*+)\]"
    r"|(?P<address>(?:https?|ftp)://[^\s\[\]<>{]++)"
    r"|\(\(\((?P<index>[^()]++)\)\)\)|\(\((?P<term>[^()]++)\)\)"
    r"|(?P<entity>&#?\w{2,30};)"
    r"|(?P<quote>[\"'])`(?P<quoted>[^`]++)`(?P=quote)"
    r"|\+\+\+(?P<raw>(?:[^+]|\+(?!\+\+))++)\+\+\+"
    r"|(?:\[(?P<role>[\w.#% -]{1,60}+)\])?(?:"
    r"(?P<pair>(?P<sign>[*_`#+])(?P=sign))(?P<doubled>(?:(?!(?P=pair)).)++)(?P=pair)"
    r"|(?<![^\W_])(?P<single>[*_`#+])(?<![\w;:}].)(?!\s)"
    r"(?P<marked>(?:(?!(?P=single)).|(?<=\w)(?P=single)(?=[^\W_]))++)(?<!\s)(?P=single)(?![^\W_])"
    r"|\^(?P<raised>[^\s^]++)\^|~(?P<lowered>[^\s~]++)~"
    r"))",
    re.DOTALL,
)
_MARKS = {"*": MarkKind.STRONG, "_": MarkKind.EMPHASIS, "`": MarkKind.CODE}
_CHARACTERS = {
    **{"sp": " ", "nbsp": " ", "empty": "", "blank": "", "zwsp": "", "wj": "", "deg": "°", "plus": "+", "amp": "&"},
    **{"lt": "<", "gt": ">", "vbar": "|", "startsb": "[", "endsb": "]", "caret": "^", "asterisk": "*", "tilde": "~"},
    **{"apos": "'", "quot": '"', "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "backslash": "\\"},
    **{"backtick": "`", "two-colons": "::", "two-semicolons": ";;", "cpp": "C++", "pp": "++", "brvbar": "¦"},
}
_LINK_TEXT = re.compile(r'"?(.*?)"?\^?(?:, ?[\w-]++=.*)?', re.DOTALL)  # Manual^, Manual,window=_blank
_LONGEST_LINK_TEXT = 300


def entry_name(key: str) -> str:
    """The name under which the label of an entry in the bibliography is kept among the attributes."""
    return f"[{key}]"


def expanded(writer: Writer, target: str) -> str:
    """A path or an id with its attributes filled in. Empty if one of them is unknown."""
    values = {name: writer.value(name.lower()) for name in REFERENCE.findall(target)}
    return "" if None in values.values() else REFERENCE.sub(lambda use: values[use[1]] or "", target)


def write_inline(writer: Writer, lines: list[Line]) -> None:
    passage = Passage(writer.source, lines)
    _Inline(writer, passage).write(0, len(passage.text))


class _Inline:
    def __init__(self, writer: Writer, passage: Passage) -> None:
        self._writer = writer
        self._passage = passage
        self._depth = 0

    def write(self, start: int, end: int) -> None:
        self._depth += 1
        for token in _TOKEN.finditer(self._passage.text, start, end):
            if self._depth > DEEPEST:
                self._writer.unread.append(too_deep(self._passage.at(start), DEEPEST))
                break
            self._copy(start, token.start())
            self._token(token)
            start = token.end()
        self._copy(start, end)
        self._depth -= 1

    def _copy(self, start: int, end: int) -> None:
        self._passage.copy(self._writer.builder, start, end)

    def _put(self, text: str, start: int, end: int) -> None:
        self._writer.put(text, self._passage.at(start), self._passage.at(end))

    def _token(self, token: re.Match[str]) -> None:
        kind = token.lastgroup or ""
        if token["attribute"]:
            self._attribute(token)
        elif token["xref"]:
            self._cross_reference(token, "xref", "text")
        elif token["macro"]:
            self._macro(token)
        elif token["entry"]:
            self._entry(token)
        elif kind in ("doubled", "marked"):
            self._formatted(token, kind)
        elif kind in ("escaped", "address", "term", "lowered"):
            self._copy(*token.span(kind))
        elif kind == "anchor":
            self._writer.builder.anchor(token[kind], self._passage.at(token.start(kind)))
        elif kind == "raised":
            self._writer.superscript(self._passage, *token.span(kind))
        elif kind == "quoted":
            self._copy(token.start(), token.start() + 1)
            self.write(*token.span(kind))
            self._copy(token.end() - 1, token.end())
        elif kind in ("entity", "raw", "counter"):
            self._put(unescape(token[0]) if kind == "entity" else PLACEHOLDER, *token.span())

    def _attribute(self, token: re.Match[str]) -> None:
        name, end = token["attribute"].lower(), token.end("attribute") + 1
        if name in _CHARACTERS:
            self._put(_CHARACTERS[name], token.start(), end)
        elif token["caption"] is not None and "://" in (self._writer.value(name) or "://"):
            self._link(MarkKind.LINK, token.string[token.start() : token.end("path")], token, "caption")
            return
        else:
            self._writer.variable(name, self._passage.at(token.start()), self._passage.at(end))
        self.write(end, token.end())

    def _formatted(self, token: re.Match[str], group: str) -> None:
        sign, roles = token["sign"] or token["single"], token["role"] or ""
        if roles.startswith("#"):
            self._writer.builder.anchor(roles[1:].partition(".")[0], self._passage.at(token.start("role") + 1))
        if "line-through" in roles:
            self._put(PLACEHOLDER, *token.span())
        elif sign == "+":
            self._copy(*token.span(group))
        elif sign == "#":
            self.write(*token.span(group))
        else:
            with self._writer.mark(_MARKS[sign]):
                self.write(*token.span(group))

    def _entry(self, token: re.Match[str]) -> None:
        start = self._passage.at(token.start("entry"))
        self._writer.builder.anchor(token["entry"], start)
        with self._writer.mark(MarkKind.ENTRY, token["entry"], start):
            self._put("[", token.start(), token.start("entry"))
            self._copy(*token.span("label" if token["label"] else "entry"))
            self._put("]", token.end() - 3, token.end())

    def _macro(self, token: re.Match[str]) -> None:
        name = token["macro"]
        if name == "xref":
            self._cross_reference(token, "target", "content")
        elif name == "link":
            self._link(MarkKind.LINK, token["target"], token, "content", token.start("target"))
        elif name in ("mailto", "http", "https", "ftp"):
            self._link(MarkKind.LINK, f"{name}:{token['target']}", token, "content", token.start())
        elif name == "anchor":
            self._writer.builder.anchor(token["target"], self._passage.at(token.start("target")))
        elif name in ("kbd", "btn", "indexterm2") or (name == "pass" and "<" not in token["content"]):
            self._copy(*token.span("content"))
        elif name != "indexterm":
            self._put(PLACEHOLDER, *token.span())

    def _cross_reference(self, token: re.Match[str], group: str, text: str) -> None:
        written, start = token[group].strip(), token.start(group)
        path, sign, name = expanded(self._writer, written).partition("#")
        if sign and not path:
            self._link(MarkKind.REFERENCE, name, token, text, start + 1)
        elif sign or path.endswith(".adoc"):
            file = path if "." in path.rpartition("/")[2] else f"{path}.adoc"
            is_found_by_site = any(sign in path for sign in ":@$")  # Antora's module:page.adoc
            target = "" if is_found_by_site else f"{file}#{name}".removesuffix("#")
            self._link(MarkKind.LINK, target, token, text, -1 if "{" in written else start)
        elif not path or (label := self._writer.value(entry_name(path))) is None:
            self._link(MarkKind.REFERENCE, written, token, text, start)
        else:
            self._link(MarkKind.CITATION, written, token, text, start, f"[{label}]")

    def _link(
        self, kind: MarkKind, written: str, token: re.Match[str], text: str, start: int = -1, shown: str = PLACEHOLDER
    ) -> None:
        """The group `text` holds the link's own words, if it has any. If not, it reads as `shown`."""
        if target := expanded(self._writer, written):
            is_written = start >= 0 and target == written
            self._writer.builder.begin_mark(kind, target, self._passage.at(start) if is_written else -1)
        first, last = token.span(text)
        words = token[text] and _LINK_TEXT.fullmatch(token.string, first, min(last, first + _LONGEST_LINK_TEXT))
        if words and words[1]:
            self.write(words.start(1), words.end(1) if words.end() == last else last)
        else:
            self._put(shown, *token.span())
        self._writer.builder.end_mark(kind)
