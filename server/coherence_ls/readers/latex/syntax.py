"""Match braces and environments. What is never closed has no match, so it cannot swallow the rest."""

import re

Range = tuple[int, int]

COMMAND = re.compile(r"\\([a-zA-Z@]++)")
_BRACE = re.compile(r"\\(?:url|href)\{[^{}\n]*+\}|\\verb\*?+([^\w\s])[^\n]{0,200}?\1|\\.|%[^\n]*+|[{}]")
_ENVIRONMENT = re.compile(
    r"\\(?:(?P<edge>begin|end) ?\{(?P<name>[\w*]++)\}|(?P<iffalse>iffalse)\b|(?P<fi>fi|else)\b|[\\%])|%[^\n]*+"
)
_OPTION = re.compile(r"\*?+[ \t]*+\[((?:[^\[\]{}]|\{[^{}]{0,300}+\}){0,300}+)\]")
_BEFORE_GROUP = re.compile(r"\*?+[ \t]*+(?:%[^\n]*+)?+(?:\r?\n[ \t]*+)?+\{")
_NAME = re.compile(r"[^,\s]++(?: ++[^,\s]++)*+")


def environments(source: str) -> dict[int, tuple[str, int, int]]:
    """For each `\\begin` (and `\\iffalse`), by its position: its name, and where its `\\end` starts and ends."""
    found = {}
    opened: dict[str, list[int]] = {}
    for token in _ENVIRONMENT.finditer(source):
        if token.lastgroup:
            name = token["name"] or "iffalse"
            if token["edge"] == "begin" or token["iffalse"]:
                opened.setdefault(name, []).append(token.start())
            elif opened.get(name):
                found[opened[name].pop()] = name, *token.span()
    return found


class Syntax:
    def __init__(self, source: str) -> None:
        self.source = source
        self.limit = len(source)  # the end of the argument or table that is being read
        self._closing: dict[int, int] = {}
        self._environments = environments(source) if "\\begin" in source or "\\iffalse" in source else {}
        opened = []
        for token in _BRACE.finditer(source):
            if token[0] == "{":
                opened.append(token.start())
            elif token[0] == "}" and opened:
                self._closing[opened.pop()] = token.start()
            elif token[0].startswith(("\\url{", "\\href{")):
                self._closing[source.index("{", token.start())] = token.end() - 1

    def group_end(self, brace: int) -> int | None:
        end = self._closing.get(brace, self.limit)
        return end if end < self.limit else None

    def environment_end(self, begin: int) -> Range | None:
        _, start, end = self._environments.get(begin, ("", 0, self.limit + 1))
        return (start, end) if end <= self.limit else None

    def option(self, position: int) -> Range | None:
        """What stands in the square brackets at a position."""
        found = _OPTION.match(self.source, position, self.limit)
        return found.span(1) if found else None

    def after_options(self, position: int) -> int:
        while found := _OPTION.match(self.source, position, self.limit):
            position = found.end()
        return position

    def arguments(self, position: int, count: int) -> tuple[list[Range], int]:
        """What stands in the next groups, past any options, and where the last ends. There may be too few."""
        groups: list[Range] = []
        while len(groups) < count:
            opening = _BEFORE_GROUP.match(self.source, self.after_options(position))
            if not opening or not (end := self.group_end(opening.end() - 1)):
                break
            groups.append((opening.end(), end))
            position = end + 1
        return groups, position

    def text(self, group: Range) -> str:
        return self.source[group[0] : group[1]]

    def names(self, group: Range) -> list[re.Match[str]]:
        """The names in a list with commas, except those that a macro computes."""
        if "\\" in self.text(group) or "#" in self.text(group):
            return []
        return list(_NAME.finditer(self.source, *group))
