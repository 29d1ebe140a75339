"""Cut Markdown at the blank lines that nothing reaches across, and note what each chunk needs from the others."""

import re
from collections.abc import Iterator
from functools import lru_cache

Definitions = tuple[tuple[str, str], ...]
Chunk = tuple[str, str, Definitions]
"""Its source, the admonition that it stands in, and the label and destination of each reference link in it."""

_LANDMARK = re.compile(
    r"\n(?:(?P<blank>[ \t\r]*+(?=\n[^\s]))"
    r"|(?=[ \t`~$<{:\[])(?P<indent>[ \t]*+)(?:"
    r"(?P<fence>`{3,}+(?![^\n`]*+`)|~{3,}+)"
    r"|(?P<opener>\$\$(?![^\n$]*+\$)|<!--|<(?:table|pre|script|style)\b|\{%-? *+(?:highlight|comment)\b)"
    r"|\{%-? *+(?P<tag>\w++)(?P<arguments>[^\n%]*+)%\}[ \t\r]*+$"
    r"|:{3,}+(?P<container>[^\n]*+)"
    r"|\[(?P<label>[^\]\[\n^]++)\]:\s*+<?(?P<destination>[^\s>]++)>?(?=[ \t\r]*+(?:$|[\"'(]))"
    r"))",
    re.MULTILINE,
)
_CLOSERS = {"$$": "$$", "<!--": "-->"}
_MOST_CLOSERS = 50  # each kind can cost a search of the whole file
_BRACKETED = re.compile(r"\[([^\]\[]++)\]")


def chunks(text: str, start: int) -> Iterator[tuple[int, Chunk]]:
    """The chunks of text[start:], each with its offset."""
    scanner = _Scanner(text, start)
    cuts, definitions = scanner.cuts, scanner.definitions
    for (begin, box), (end, _) in zip(cuts, [*cuts[1:], (len(text), "")], strict=True):
        source = text[begin:end]
        yield begin, (source, box, _used(source, definitions) if definitions and "[" in source else ())


def link_key(label: str) -> str:
    return " ".join(label.casefold().split())


def _used(source: str, definitions: dict[str, str]) -> Definitions:
    keys = dict.fromkeys(map(link_key, _BRACKETED.findall(source)))
    return tuple((key, definitions[key]) for key in keys if key in definitions)


class _Scanner:
    def __init__(self, text: str, start: int) -> None:
        self.cuts = [(start, "")]
        self.definitions: dict[str, str] = {}
        self._text = "\n" + text  # so that the first line is like any other; a landmark starts where its line does
        self._boxes: list[tuple[str, str]] = []  # the open ones: name, and kind with title
        self._next_closer: dict[str, int] = {}
        position = start
        while found := _LANDMARK.search(self._text, position):
            position = found.end()
            if found.lastgroup == "blank":
                self.cuts.append((position, self._boxes[-1][1] if self._boxes else ""))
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
        elif not found["indent"]:
            self._box(found)
        return found.end()

    def _box(self, found: re.Match[str]) -> None:
        """Open or close `{% name … %}` or `::: name`."""
        name = found["tag"] or ":::"
        title = (f"{name}{found['arguments']}" if found["tag"] else found["container"]).strip(" \t\r:{}.-")
        if self._boxes and (name == f"end{self._boxes[-1][0]}" or not title):
            self._boxes.pop()
        elif title and self._find(f"end{name}" if found["tag"] else "\n:::", found.end()) >= 0:
            self._boxes.append((name, title[:100]))
        else:
            return
        self.cuts.append((found.start(), self._boxes[-1][1] if self._boxes else ""))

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
