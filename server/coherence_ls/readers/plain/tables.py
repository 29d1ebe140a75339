"""Tables drawn with `|` and `+---+`, parted by tabs, or only aligned in columns."""

import re
from itertools import pairwise

from coherence_ls.model.document import BlockKind, Cell
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.plain.lines import Line, copy_lines

_Parts = dict[tuple[int, int], Line]
"""One line of a table: the text of each cell, by its column and by how many columns it spans."""
_Section = list[_Parts]
"""The lines between two rules."""

RULE = re.compile(r"(?=.*?[-=─═]{2})[-=_+|: ─-╿]++$")
_BAR = re.compile("[|│║]")
_BIT_RULER = "+-+-+-+"
_INK = re.compile(r"#(?: ?#)*+")
_DASHES = re.compile(r"[-=]+")
_DRAWING = re.compile(r"\||[-=]{3}|[-=]>|<[-=]|\+-|-\+|[{}]|;$|::=| = |/\*|\\")
_NOT_SPACE = re.compile(r"\S")
_BETWEEN_TABS = re.compile(r"[^\t]+")
_WIDEST = 400


def boxed_table(builder: BlockBuilder, lines: list[Line], level: int) -> bool:
    """Add the table that these lines draw, if they draw one."""
    rows = [line for line in lines if not RULE.match(line.text)]
    if len(rows) < 2 or any(_BIT_RULER in line.text for line in lines):
        return False
    if not all(_BAR.match(line.text) and _BAR.match(line.text[-1]) for line in rows):
        return False
    edges = max(map(_bars, rows), key=len)
    if len(edges) < 3 or any(line.width > _WIDEST or re.search("--[->]|<--", line.text) for line in rows):
        return False
    sections: list[_Section] = [[]]
    for line in lines:
        if RULE.match(line.text):
            sections.append([])
        elif parts := _between_bars(line, edges):
            sections[-1].append(parts)
        else:
            return False
    sections = [section for section in sections if section]
    is_regular = sum(len(parts) == len(edges) - 1 for section in sections for parts in section) * 2 > len(rows)
    if is_regular:
        _add(builder, sections, level)
    return is_regular


def aligned_table(builder: BlockBuilder, lines: list[Line], level: int) -> bool:
    """Add the table that these lines form by standing in columns, if they do."""
    rules = [line for line in lines if RULE.match(line.text)]
    rows = [line for line in lines if not RULE.match(line.text)]
    if len(rows) < 2 or any(line.width > _WIDEST or _DRAWING.search(line.text) for line in rows):
        return False
    columns = _columns(rows, rules)
    if len(columns) < 2:
        return False
    sections: list[_Section] = [[]]
    for line in lines:
        if RULE.match(line.text):
            sections.append([])
        else:
            sections[-1].append({(index, 1): line.between(*column) for index, column in enumerate(columns)})
    sections = [section for section in sections if section]
    filled = [parts for section in sections for parts in section if sum(bool(p.text) for p in parts.values()) > 1]
    if len(filled) < 2:
        return False
    _add(builder, sections, level)
    return True


def tabbed_table(builder: BlockBuilder, lines: list[Line], level: int) -> bool:
    """Add the table whose cells these lines part with tabs, if each has as many."""
    rows = [[cell.span() for cell in _BETWEEN_TABS.finditer(line.text)] for line in lines]
    if len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    section = [
        {(column, 1): line.between(line.indent + left, line.indent + right) for column, (left, right) in enumerate(row)}
        for line, row in zip(lines, rows, strict=True)
    ]
    _add(builder, [section], level)
    return True


def _bars(line: Line) -> list[int]:
    return [line.indent + bar.start() for bar in _BAR.finditer(line.text)]


def _between_bars(line: Line, edges: list[int]) -> _Parts:
    """Empty if the bars neither number as many as the table's nor stand under them."""
    bars = _bars(line)
    if len(bars) != len(edges) and not {edges[0], edges[-1]} <= set(bars) <= set(edges):
        return {}
    columns = range(len(edges)) if len(bars) == len(edges) else [edges.index(bar) for bar in bars]
    return {
        (first, last - first): line.between(left + 1, right)
        for (first, last), (left, right) in zip(pairwise(columns), pairwise(bars), strict=True)
    }


def _columns(rows: list[Line], rules: list[Line]) -> list[tuple[int, int]]:
    """Columns are parted by two spaces in every line, or by one where a rule has a gap."""
    ink = [" "] * max(line.width for line in rows)
    for line in rows:
        for letter in _NOT_SPACE.finditer(line.text):
            ink[line.indent + letter.start()] = "#"
    lefts = {run.start() for run in _INK.finditer("".join(ink))}
    for rule in rules[:1]:
        dashes = (rule.indent + run.start() for run in _DASHES.finditer(rule.text))
        lefts |= {left for left in dashes if min(lefts) < left < len(ink) and ink[left - 1 : left + 1] == [" ", "#"]}
    return list(pairwise([*sorted(lefts), len(ink)]))


def _reads_as_header(section: _Section) -> bool:
    """Whether the first line has only words, above a column of numbers."""
    first, *others = section
    if any(part.text[:1].isdigit() or part.text.endswith(":") for part in first.values()):
        return False
    return any(first[place].text and all(not parts[place].text[:1].isalpha() for parts in others) for place in first)


def _add(builder: BlockBuilder, sections: list[_Section], level: int) -> None:
    if len(sections) == 1 and _reads_as_header(sections[0]):
        sections = [sections[0][:1], sections[0][1:]]
    has_header = len(sections) > 1
    rows = _rows(sections[0], is_ruled=True) if has_header else []
    header_rows = len(rows)
    body = sections[has_header:]
    for section in body:
        rows += _rows(section, is_ruled=len(body) > 1 and len(section) < 2 * len(body) + 2)
    for number, row in enumerate(rows):
        for (column, columns), first in row[0].items():
            cell = Cell(number, column, number < header_rows, 1, columns)
            builder.open(BlockKind.CELL, first.start, level, cell=cell)
            copy_lines(builder, (parts[column, columns] for parts in row))
    builder.close()


def _rows(section: _Section, is_ruled: bool) -> list[_Section]:
    """Group lines into rows. Where neither rules nor empty lines part them, the first column shows where one starts."""
    is_parted = is_ruled or any(not any(part.text for part in parts.values()) for parts in section[1:-1])
    rows: list[_Section] = []
    after_gap = True
    for parts in section:
        if not any(part.text for part in parts.values()):
            after_gap = True
            continue
        if after_gap or parts.keys() != rows[-1][0].keys() or _starts_row(parts, rows[-1][-1], is_parted):
            rows.append([])
        rows[-1].append(parts)
        after_gap = False
    return rows


def _starts_row(parts: _Parts, above: _Parts, is_parted: bool) -> bool:
    first, *others = (part.text for part in parts.values())
    numbers = [place for place in parts if parts[place].text[:1].isdigit() and above[place].text[:1].isdigit()]
    is_complete = all(parts[place].text or not above[place].text for place in parts)
    if is_parted or not first:
        return bool(numbers) and (is_complete or (not first and all(others)))
    return is_complete or bool(numbers) or (any(others) and not first[0].islower())
