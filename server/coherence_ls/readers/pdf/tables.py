"""Recover tables: from their ruled lines where they have any, and else from the gaps between their columns."""

from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from coherence_ls.readers.labels import CAPTION
from coherence_ls.readers.pdf.grid import Grid, is_crossed
from coherence_ls.readers.pdf.lines import lines_by_place, lines_of
from coherence_ls.readers.pdf.markers import LEADER, marker
from coherence_ls.readers.pdf.rulings import NEAR, Ruling, joined, rulings
from coherence_ls.readers.pdf.shapes import Line, Page, Rule, Table, Word

_FEWEST_UNRULED_ROWS = 3
_PROSE_WORDS = 7  # columns with so many words to the line are the page's


def lines_and_tables(page: Page) -> list[Line | Table]:
    """A ruled table stands where the first of its words is drawn."""
    owners: dict[int, Table] = {}
    for ruling in rulings(page):
        left, right, top, bottom = ruling.left, ruling.right, ruling.levels[0].at, ruling.levels[-1].at
        free = (word for word in page.words if top < word.middle < bottom and id(word) not in owners)
        words = [word for word in free if left < (word.left + word.right) / 2 < right]
        if table := _ruled(ruling, words, page.number):
            owners.update((id(word), table) for word in words if table.baseline < word.middle < table.bottom)
    items: list[Line | Table] = []
    for _, run in groupby(page.words, lambda word: id(owners.get(id(word)))):
        words = list(run)
        if (table := owners.get(id(words[0]))) is None:
            items += lines_of(words, page.number)
        elif not any(item is table for item in items):
            items.append(table)
    return items


def with_unruled_tables(items: list[Line | Table]) -> Iterator[Line | Table]:
    for in_columns, group in groupby(items, lambda item: isinstance(item, Line) and _is_in_columns(item)):
        run = list(group)
        table = _unruled([line for line in run if isinstance(line, Line)]) if in_columns else None
        yield from [table] if table else run


def _is_in_columns(line: Line) -> bool:
    columns = len(line.fragments) - (len(line.fragments[0]) == 1 and bool(marker(line.text)))
    return columns > 1 and not line.fixed_width and not LEADER.search(line.text)


def _unruled(lines: list[Line]) -> Table | None:
    if len(lines) < _FEWEST_UNRULED_ROWS or any(low.baseline <= high.baseline for high, low in pairwise(lines)):
        return None
    fragments = [fragment for line in lines for fragment in line.fragments]
    if sum(map(len, fragments)) >= _PROSE_WORDS * len(fragments):
        return None
    edges = [min(line.left for line in lines), *_gaps(lines), max(line.right for line in lines)]
    levels = [line.baseline - line.size for line in lines] + [lines[-1].baseline]
    return Grid([word for line in lines for word in line.words], edges, levels, lines[0].page).table()


def _ruled(ruling: Ruling, words: list[Word], page: int) -> Table | None:
    left, right, levels = ruling.left, ruling.right, [level.at for level in ruling.levels]
    inner = [rule for rule in ruling.down if left + 2 * NEAR < rule.at < right - 2 * NEAR]
    inner = [rule for rule in inner if rule.start < levels[-1] - NEAR and rule.end > levels[0] + NEAR]
    if not inner:
        return _ruled_across(ruling, words, page)
    middles = [(top + bottom) / 2 for top, bottom in pairwise(levels)]
    divided = [row for row, middle in enumerate(middles) if any(rule.start < middle < rule.end for rule in inner)]
    if not divided:
        return None
    levels = levels[divided[0] : divided[-1] + 2]  # a caption or notes in the frame are no rows
    return Grid(words, [left, *sorted({rule.at for rule in inner}), right], levels, page, ruling.across, inner).table()


def _ruled_across(ruling: Ruling, words: list[Word], page: int) -> Table | None:
    """With lines between some or all of its rows, and none between its columns."""
    lines, levels = lines_by_place(words, page), [level.at for level in ruling.levels]
    if lines and CAPTION.match((first := lines[0]).text):
        caption = list(takewhile(lambda line: (line.size, line.bold) == (first.size, first.bold), lines))
        caption = caption[:1] + list(takewhile(lambda line: len(line.fragments) == 1, caption[1:]))
        lines, top = lines[len(caption) :], caption[-1].baseline + 1
        levels = [top, *(level for level in levels if level > top)]
    edges = [ruling.left, *_gaps(lines), ruling.right]
    strips = [[line for line in lines if top < line.words[0].middle < bottom] for top, bottom in pairwise(levels)]
    rows = [row for row, strip in enumerate(strips) if strip and _keeps_to_columns(strip, edges)]
    if not rows:
        return None
    starts = [start for strip in strips[rows[0] : rows[-1] + 1] for start in _row_starts(strip, edges)]
    across = ruling.across + [Rule(start, ruling.left, ruling.right) for start in starts]
    return Grid(words, edges, sorted(levels[rows[0] : rows[-1] + 2] + starts), page, across).table()


def _keeps_to_columns(strip: list[Line], edges: list[float]) -> bool:
    """Notes under a table run across them."""
    crosses = any(is_crossed(edge, line) for line in strip for edge in edges[1:-1])
    return not crosses or any(map(_is_in_columns, strip))


def _gaps(lines: list[Line]) -> list[float]:
    """The middles of the gaps that run through the lines which have the most columns, and those that fit them."""
    rows = sorted((line.fragments for line in lines if _is_in_columns(line)), key=len, reverse=True)
    columns: list[Rule] = []
    for row in rows:
        wider = joined(columns + [Rule(0, fragment[0].left, fragment[-1].right) for fragment in row], NEAR)
        if len(wider) >= len(columns):
            columns = wider
    return [after.start - min((after.start - before.end) / 2, NEAR) for before, after in pairwise(columns)]


def _row_starts(strip: list[Line], edges: list[float]) -> list[float]:
    """Where the rows begin that no line divides: each has a key of its own, and something beside it."""
    keyed = [line for line in strip if line.left < edges[1] and len(line.fragments) > 1]
    is_wrapped = len(keyed) < _FEWEST_UNRULED_ROWS and any(line.text[0].islower() for line in keyed[1:])
    return [] if is_wrapped else [line.baseline - line.size for line in keyed[1:]]
