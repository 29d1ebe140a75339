"""Mend a pipe table that a line break has cut, as happens whenever a row is being added."""

import re
from itertools import pairwise

# The end of a line with a bar, unless a row follows directly. It looks at the next two lines.
_CUT = re.compile(
    r"\|[^\r\n|]*+(?!\r?\n[ \t]*+\|)"
    r"(?=(?P<gap>(?:[ \t\r]*+\n){1,4}+)(?P<next>[^\n]*+)\s*+(?P<further>[^\n]*+))"
)
_REACH = 2000  # characters
_BAR = re.compile(r"(?<!\\)\|")
_DELIMITER = re.compile(r"[\s|:]*+-[\s|:-]*+")


def with_whole_tables(text: str) -> str:
    """With spaces for the breaks that cut a table, so that offsets stay true."""
    parts: list[str] = []
    done = 0
    for cut in _CUT.finditer(text):
        if "|" in cut["next"] and (joint := _joint(text, cut)):
            parts += text[done : cut.end()], joint.rjust(cut.end("gap") - cut.end())
            done = cut.end("gap")
    return "".join((*parts, text[done:]))


def _joint(text: str, cut: re.Match[str]) -> str:
    """A line break if the next line is a further row, a space if it is the rest of this row, and else nothing."""
    start = text.rfind("\n", 0, cut.start()) + 1
    line, following = text[start : cut.end()], cut["next"]
    if not line.lstrip().startswith("|") or not following.rstrip().endswith("|"):
        return ""
    if following.lstrip().startswith("|"):
        starts_table = _DELIMITER.fullmatch(cut["further"]) or _repeats_header(text, start, following)
        return "\n" if _bars(following) == _bars(line) and not starts_table else ""
    above = text[text.rfind("\n", 0, max(start - 1, 0)) + 1 : start]
    return " " if _bars(line) + _bars(following) in (_bars(above), _bars(cut["further"])) else ""


def _repeats_header(text: str, end: int, row: str) -> bool:
    """Whether a header shortly before `end` begins as this row does."""
    lines = pairwise(text[max(end - _REACH, 0) : end].splitlines())
    return any(_DELIMITER.fullmatch(below) and _first_cell(above) == _first_cell(row) for above, below in lines)


def _first_cell(row: str) -> str:
    return row.partition("|")[2].partition("|")[0].strip()


def _bars(line: str) -> int:
    return len(_BAR.findall(line))
