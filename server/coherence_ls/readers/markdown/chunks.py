"""Cut Markdown at the blank lines that nothing reaches across, and note what each chunk needs from the others."""

import re
from functools import lru_cache

from msgspec import Struct

from coherence_ls.model.document import Include
from coherence_ls.readers.markdown.masks import COMPONENT, TARGET
from coherence_ls.readers.markdown.myst import CAPTIONED, is_myst
from coherence_ls.readers.markdown.variables import USE

Definitions = tuple[tuple[str, str], ...]


class Chunk(Struct, frozen=True, gc=False):
    source: str
    box: str  # the admonition that it stands in
    tabs: int  # how many tabs hold it
    links: Definitions  # the label and destination of each reference link in it
    values: Definitions  # the name and value of each variable in it
    in_myst: bool  # where a link to "#name" may lead to anything that Sphinx knows, so it cannot be checked


# tab-item Linux, tab | Linux, TabItem label="Linux"
TAB = re.compile(r"(?:tab-item|tab \||TabItem|Tab) ")
_LANDMARK = re.compile(
    r"\n(?:(?P<blank>[ \t\r]*+(?=\n[^\s]))"
    r"|(?=[ \t`~$<{:\[(/-])(?P<indent>[ \t]*+)(?:"
    r"(?P<fence>`{3,}+(?![^\n`]*+`)|~{3,}+)"
    r"|(?P<opener>\$\$(?![^\n$]*+\$)|<!--|<(?:table|pre|script|style)\b|\{%-? *+(?:highlight|comment)\b)"
    r"|\{%-? *+(?P<tag>\w++)(?P<arguments>[^\n%]*+)%\}[ \t\r]*+$"
    r"|(?P<sign>:{3,}+|/{3,}+)(?P<container>[^\n]*+)"
    rf"|{COMPONENT.pattern}[ \t\r]*+$|{TARGET}\s*(?=\n)"
    r"|--8<-- ++[\"'](?P<snippet>[^\n\"':]++)(?!://)"
    r"|\[(?P<label>[^\]\[\n^]++)\]:\s*+<?(?P<destination>[^\s>]++)>?(?=[ \t\r]*+(?:$|[\"'(]))"
    r"))",
    re.MULTILINE,
)
_CLOSERS = {"$$": "$$", "<!--": "-->"}
_MOST_CLOSERS = 50  # each kind can cost a search of the whole file
_BRACKETED = re.compile(r"\[([^\]\[]++)\]")


def chunks(text: str, start: int, values: dict[str, str]) -> tuple[list[tuple[int, Chunk]], list[Include]]:
    """The chunks of text[start:], each with its offset, and the snippets that it includes."""
    scanner = _Scanner(text, start)
    cuts, definitions = scanner.cuts, scanner.definitions
    in_myst = "](#" in text and is_myst(text)
    found = []
    for (begin, box, tabs), (end, _, _) in zip(cuts, [*cuts[1:], (len(text), "", 0)], strict=True):
        source = text[begin:end]
        links = _used(source, definitions) if definitions and "[" in source else ()
        names = (use["name"] for use in USE.finditer(source)) if values and "{" in source else None
        used = tuple((name, values[name]) for name in names if name in values) if names else ()
        found.append((begin, Chunk(source, box, tabs, links, used, in_myst)))
    return found, scanner.includes


def link_key(label: str) -> str:
    return " ".join(label.casefold().split())


def _used(source: str, definitions: dict[str, str]) -> Definitions:
    keys = dict.fromkeys(map(link_key, _BRACKETED.findall(source)))
    return tuple((key, definitions[key]) for key in keys if key in definitions)


class _Scanner:
    def __init__(self, text: str, start: int) -> None:
        self.cuts = [(start, "", 0)]
        self.includes: list[Include] = []
        self.definitions: dict[str, str] = {}
        self._text = "\n" + text  # so that the first line is like any other; a landmark starts where its line does
        self._boxes = [("", "", 0)]  # the open ones: name, kind with title, and depth in tabs
        self._next_closer: dict[str, int] = {}
        position = start
        while found := _LANDMARK.search(self._text, position):
            position = found.end()
            if found.lastgroup == "blank":
                self.cuts.append((position, *self._boxes[-1][1:]))
            else:
                position = self._pass(found)

    def _pass(self, found: re.Match[str]) -> int:
        """Take note of a landmark, and say where to go on."""
        if found["fence"]:
            closing = _fence_end(found["fence"][:80], min(len(found["indent"]), 40)).search(self._text, found.end())
            return closing.end() if closing else len(self._text)
        if opener := found["opener"]:
            name = opener.lstrip("<{%- ")
            closer = _CLOSERS.get(opener) or (f"</{name}" if opener[0] == "<" else f"end{name}")
            return max(self._find(closer, found.end()), found.end())
        if found["label"]:
            self.definitions.setdefault(link_key(found["label"]), found["destination"])
        elif found["snippet"]:  # where snippets are kept is a setting of MkDocs, so one that is not found may exist
            start, end = found.span("snippet")
            is_markup = found["snippet"].endswith(".md")
            self.includes.append(Include((found["snippet"],), start - 1, end - 1, is_markup, True, is_optional=True))
        elif not found["indent"] and not found["target"]:
            return self._box(found)
        return found.end()

    def _box(self, found: re.Match[str]) -> int:
        """Open or close `{% name … %}`, `::: name` or `<Name>`."""
        if found["tag"]:
            name, title = f"end{found['tag']}", found["tag"] + found["arguments"]
            is_closer = found["tag"] == self._boxes[-1][0]
        elif found["component"]:
            name = f"</{found['component']}>"
            title = "" if found["closing"] or found[0].rstrip().endswith("/>") else found[0].strip("\n\r\t <>")
            is_closer = bool(found["closing"]) and name == self._boxes[-1][0]
        else:
            name, title = "\n" + found["sign"][:3], found["container"].replace("}", "", 1)
            is_closer = len(self._boxes) > 1 and not title.strip(" \t\r:{}.-")
        title = title.strip(" \t\r:{}.-")
        if is_closer:
            self._boxes.pop()
        elif title and self._find(name, found.end()) >= 0:
            _, outer, tabs = self._boxes[-1]
            self._boxes.append((name, outer, tabs + 1) if TAB.match(title) else (name, title[:100], tabs))
        else:
            return found.end()
        self.cuts.append((found.start(), *self._boxes[-1][1:]))
        is_whole = found["sign"] and title.partition(" ")[0] in CAPTIONED
        return self._find(name, found.end()) if is_whole else found.end()

    def _find(self, closer: str, start: int) -> int:
        """Like `str.find`, but never searching the same text twice for one closer."""
        if 0 <= self._next_closer.get(closer, 0) <= start:
            if closer not in self._next_closer and len(self._next_closer) > _MOST_CLOSERS:
                return -1
            self._next_closer[closer] = self._text.find(closer, start)
        return self._next_closer[closer]


@lru_cache(maxsize=64)
def _fence_end(fence: str, indent: int) -> re.Pattern[str]:
    """The closing fence or, for a listing in a list item, the first line that is outside the list."""
    outside = r"|(?=\n\r?\n[^\s`~])" if indent > 1 else ""
    return re.compile(rf"\n[ \t]{{0,{indent + 3}}}{fence}{fence[0]}*+[ \t\r]*+$" + outside, re.MULTILINE)
