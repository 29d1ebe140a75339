"""Keep a drawn table in shape when a fix changes the length of a cell's text."""

import re
from collections import Counter

from coherence_ls.model.document import Span
from coherence_ls.model.finding import Edit
from coherence_ls.readers.rst.tables import SIMPLE_BORDER

_GRID_RULE = re.compile(r"\+[-=][-=+]*+")
_EDGE = re.compile(r"\+|(?<==) ++=")


def fitted(text: str, edits: list[Edit]) -> list[Edit] | None:
    """The edits of one file, with those that pad their cells or widen their columns. None if that cannot be done."""
    growth: Counter[tuple[int, int]] = Counter()  # by the start of the line and the column of the cell's right edge
    ends: Counter[tuple[int, int]] = Counter()
    for edit in edits:
        line = text.rfind("\n", 0, edit.span.start) + 1
        if (edge := _edge(text, line, edit.span.end - line)) is not None:
            if "\n" in text[edit.span.start : edit.span.end]:
                return None
            growth[line, edge] += len(edit.text) - (edit.span.end - edit.span.start)
            ends[line, edge] = max(ends[line, edge], edit.span.end)
    path, added = edits[0].span.path, []
    for (line, edge), extra in growth.items():
        end = line + edge
        if not extra or not _line(text, line)[edge:].strip():
            continue
        room = end - max(ends[line, edge], line + len(text[line:end].rstrip(" ")))
        if extra <= room:
            added.append(Edit(Span(path, end - max(extra, 0), end), " " * -extra))
        elif len(growth) > 1 or (widening := _widened(text, path, line, edge, extra)) is None:
            return None
        else:
            added += widening
    return edits + added


def _line(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start : end if end >= 0 else len(text)].rstrip()


def _is_rule(line: str) -> bool:
    return bool(_GRID_RULE.fullmatch(line.strip()) or SIMPLE_BORDER.fullmatch(line.strip()))


def _lines_above(text: str, start: int) -> list[int]:
    """Where the lines above one start, nearest first, as far as a blank one."""
    starts = []
    while start and _line(text, start := text.rfind("\n", 0, start - 1) + 1):
        starts.append(start)
    return starts


def _edge(text: str, start: int, column: int) -> int | None:
    """The column at which the cell that holds another one ends. None outside a table, or in an open last column."""
    rule = next(filter(_is_rule, (_line(text, above) for above in _lines_above(text, start))), "")
    if "+" not in rule:
        return found.start() if (found := _EDGE.search(rule, column)) else None
    line = _line(text, start)
    return next((at for at in range(column, len(line)) if line[at] == "|" and line[at + 1 : at + 2] in "| "), None)


def _widened(text: str, path: str, start: int, edge: int, extra: int) -> list[Edit] | None:
    """Make room in all the other lines of the table."""
    starts = _lines_above(text, start)[::-1]
    while (start := text.find("\n", start) + 1) and _line(text, start):
        starts.append(start)
    if not (_is_rule(_line(text, starts[0])) and _is_rule(_line(text, starts[-1]))):
        return None
    edits = []
    for other in starts:
        line = _line(text, other)
        if len(line) <= edge:
            continue
        if line[edge] not in "+| " and line[edge - 1] not in " -=":  # the words of a merged cell
            return None
        is_ruled = _is_rule(line) or line[:edge].endswith(("---", "==="))
        filler = line[edge - 1] if is_ruled else " "
        edits.append(Edit(Span(path, other + edge, other + edge), filler * extra))
    return edits
