"""Tables with ruled lines between their rows, and perhaps between their columns."""

from itertools import groupby, pairwise, takewhile

from coherence_ls.readers.labels import CAPTION
from coherence_ls.readers.pdf.grid import PROSE_WORDS, Grid, gaps, is_crossed, is_in_columns
from coherence_ls.readers.pdf.lines import lines_by_place, lines_of
from coherence_ls.readers.pdf.rulings import NEAR, Ruling, rulings
from coherence_ls.readers.pdf.shapes import Line, Page, Rule, Table, Word

_FEWEST_UNRULED_ROWS = 3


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
            items += lines_of((word for word in words if not word.sideways), page.number)  # a stamp in the margin
        elif not any(item is table for item in items):
            items.append(table)
    return items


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
    edges = [ruling.left, *gaps(lines), ruling.right]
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
    return not crosses or any(map(is_in_columns, strip))


def _row_starts(strip: list[Line], edges: list[float]) -> list[float]:
    """Where the rows begin that no line divides: each has a key of its own, and something beside it."""
    keyed = [line for line in strip if line.left < edges[1] and len(line.fragments) > 1]
    may_wrap = len(keyed) < _FEWEST_UNRULED_ROWS or any(len(line.fragments[0]) >= PROSE_WORDS for line in keyed)
    is_wrapped = may_wrap and any(line.text[0].islower() for line in keyed[1:])
    return [] if is_wrapped else [line.baseline - line.size for line in keyed[1:]]
