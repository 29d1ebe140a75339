"""Set attributes, hide what conditions leave out, and cut the rest at the blank lines that nothing reaches across."""

import re
from collections.abc import Iterator

from coherence_ls.readers.asciidoc.attributes import Attributes
from coherence_ls.readers.asciidoc.syntax import DELIMITER, HIDDEN, closer, is_verbatim

_LINE_END = r"[ \t\r]*+(?=\n|\Z)"
_LANDMARK = re.compile(
    r"\n(?:(?P<cut>[ \t\r]*+(?=\n(?![\s+]|[*.\-]++ |\d++\. )))"  # not within a list
    r"|(?=[-=*_.+/`|,:\[ie])(?:"
    rf"(?P<delimiter>{DELIMITER}){_LINE_END}"
    r"|:(?P<name>!?\w[\w-]*+!?):(?:[ \t]++(?P<value>(?:\\\r?\n|[^\r\n])*+)|(?=\r?\n|\Z))"
    rf"|(?P<directive>ifn?def|ifeval|endif)::(?P<names>[^\s\[]*+)\[(?P<text>[^\n]*)\]{_LINE_END}"
    r"|(?:\[|\.[^\s.])[^\n]*+(?:\n[ \t\r]*+(?=\n))++"  # a block's title or options stay with it
    r"))"
)


def chunks(text: str, attributes: Attributes) -> Iterator[tuple[int, str]]:
    """Each chunk with its offset, given while `attributes` stand as they do for it."""
    scanner = _Scanner(text, attributes)
    padded, position = "\n" + text, 0  # so that the first line is like any other: a landmark starts where its line does
    while found := _LANDMARK.search(padded, position):
        position = found.end()
        if found["directive"]:
            scanner.condition(found)
        elif scanner.skipped_from is not None:
            continue
        elif found.lastgroup == "cut" and not scanner.closers:
            yield scanner.take(min(position, len(text)))
        elif found["delimiter"]:
            scanner.delimit(found["delimiter"])
        elif found["name"] and not scanner.is_verbatim():
            if not scanner.closers:
                yield scanner.take(found.start())
            scanner.entry(found)
    if scanner.skipped_from is not None:
        scanner.hidden.append((scanner.skipped_from, len(text)))
    yield scanner.take(len(text))


class _Scanner:
    def __init__(self, text: str, attributes: Attributes) -> None:
        self.closers: list[str] = []  # of the open blocks
        self.hidden: list[tuple[int, int]] = []
        self.skipped_from: int | None = None
        self._skipped_depth = 0
        self._text = text
        self._attributes = attributes
        self._start = 0

    def take(self, end: int) -> tuple[int, str]:
        start = done = self._start
        self._start = end
        if not self.hidden:
            return start, self._text[start:end]
        parts = []
        for first, last in self.hidden:
            parts += [self._text[done:first], HIDDEN * (last - first)]
            done = last
        self.hidden.clear()
        return start, "".join(parts) + self._text[done:end]

    def is_verbatim(self) -> bool:
        return bool(self.closers) and is_verbatim(self.closers[-1])

    def delimit(self, delimiter: str) -> None:
        if delimiter in self.closers:
            del self.closers[self.closers.index(delimiter) :]
        elif not self.is_verbatim():
            self.closers.append(closer(delimiter))

    def entry(self, found: re.Match[str]) -> None:
        name = found["name"].lower()
        if "!" in name:
            self._attributes.unset(name.strip("!"))
        else:
            self._attributes.define(name, found["value"] or "", max(found.start("value") - 1, found.start()))
        self.hidden.append((found.start(), found.end() - 1))

    def condition(self, found: re.Match[str]) -> None:
        directive, start, end = found["directive"], found.start(), found.end() - 1
        is_one_line = bool(found["text"]) and directive in ("ifdef", "ifndef")
        if self.skipped_from is not None:
            self._skipped_depth += -1 if directive == "endif" else not is_one_line
            if not self._skipped_depth:
                self.hidden.append((self.skipped_from, end))
                self.skipped_from = None
        elif directive == "endif":
            self.hidden.append((start, end))
        elif not self._attributes.holds(directive, found["names"], found["text"]):
            if is_one_line:
                self.hidden.append((start, end))
            else:
                self.skipped_from, self._skipped_depth = start, 1
        elif is_one_line:
            self._keep_text(found)
        else:
            self.hidden.append((start, end))

    def _keep_text(self, found: re.Match[str]) -> None:
        """The text in `ifndef::width[:width: 40]` is a line of its own."""
        first, last = found.start("text") - 1, found.end("text") - 1
        entry = _LANDMARK.match("\n" + found["text"])
        if entry and entry["name"]:
            self._attributes.define(entry["name"].lower(), entry["value"] or "", first + entry.start("value") - 1)
            first = last
        self.hidden += [(found.start(), first), (last, found.end() - 1)]
