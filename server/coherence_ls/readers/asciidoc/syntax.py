"""The delimiters of blocks and their options, which both the scanner and the parser have to know."""

import re

HIDDEN = "\x01"
"""Masks what the parser is not to see, without moving anything."""

DELIMITER = r"-{4,}+|={4,}+|\*{4,}+|_{4,}+|\.{4,}+|\+{4,}+|/{4,}+|--|[|,:]={3,}+|```[\w+-]*+"

# `cols="1,2"`, or a value alone
_OPTION = re.compile(r"""(?:(?P<name>[\w-]++)\s*+=\s*+)?(?:"([^"]*+)"|'([^']*+)'|([^,]++))[^,]*+,?\s*+""")
_SHORTHAND = re.compile(r"([#.%]?)([^#.%]++)")  # source#id.role%option


def closer(delimiter: str) -> str:
    return "```" if delimiter[0] == "`" else delimiter


def is_verbatim(delimiter: str) -> bool:
    """Whether the block ends only at its own delimiter, as listings, comments and tables do."""
    return delimiter != "--" and delimiter[0] not in "=*_"


class Options:
    """What the lines in square brackets say about the next block."""

    def __init__(self) -> None:
        self.style = ""
        self.flags: set[str] = set()
        self.named: dict[str, str] = {}

    def add(self, source: str, start: int, end: int) -> list[tuple[str, int]]:
        """Read source[start:end]. Give each id in it, and where that is written."""
        ids = []
        for option in _OPTION.finditer(source, start, end):
            group = option.lastindex or 0
            name, value = option["name"], option[group].strip()
            if name == "id":
                ids.append((value, option.start(group)))
            elif name in ("options", "opts"):
                self.flags.update(flag.strip() for flag in value.split(","))
            elif name:
                self.named[name] = value
            elif option.start() == start:
                ids += self._shorthand(source, *option.span(group))
        return ids

    def _shorthand(self, source: str, start: int, end: int) -> list[tuple[str, int]]:
        parts = list(_SHORTHAND.finditer(source, start, end))
        self.style = next((part[2].strip().lower() for part in parts if not part[1]), self.style)
        self.flags.update(part[2].strip() for part in parts if part[1] == "%")
        return [(part[2].strip(), part.start(2)) for part in parts if part[1] == "#"]
