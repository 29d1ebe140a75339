"""Find the parts of a page that ruled lines divide into rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from coherence_ls.readers.pdf.lines import lines_by_place
from coherence_ls.readers.pdf.shapes import Page, Rule, Word

NEAR = 3.0  # points within which two lines are one
_GUTTER = 14.0  # some tables underline each column separately
_NARROWEST = 20.0
_MOST_RULES = 600  # a page with more is a drawing
_TALLEST_UNFRAMED = 4  # lines in a row without sides, of which only one need show columns


class Ruling(NamedTuple):
    levels: list[Rule]  # top first; each reaches over all the lines at its height
    across: list[Rule]
    down: list[Rule]

    @property
    def left(self) -> float:
        return min(level.start for level in self.levels)

    @property
    def right(self) -> float:
        return max(level.end for level in self.levels)


def rulings(page: Page) -> Iterator[Ruling]:
    words = sorted(page.words, key=lambda word: word.baseline)
    down = joined(page.down, NEAR)
    across = [rule for rule in joined(page.across, NEAR) if not _marks_words(rule, words)]
    if len(across) + len(down) > _MOST_RULES:
        return
    across += _open_ends(down, across)
    stacks: list[list[Rule]] = []
    for level in joined(across, _GUTTER):
        if level.end - level.start < _NARROWEST:
            continue
        stack = next((stack for stack in reversed(stacks) if _reach(stack, level)), None)
        if stack and _is_row(stack, level, words, down):
            stack.append(level)
        else:
            stacks.append([level])
    for stack in stacks:
        if len(stack) > 1:
            yield Ruling(stack, across, down)


def joined(rules: list[Rule], gap: float) -> list[Rule]:
    """Make one of the lines that continue one another."""
    rows: list[list[Rule]] = []
    for rule in sorted(rules):
        if rows and rule.at - rows[-1][0].at < NEAR:
            rows[-1].append(rule)
        else:
            rows.append([rule])
    found: list[Rule] = []
    for row in rows:
        at = row[0].at
        for _, start, end in sorted(row, key=lambda rule: rule.start):
            if found and found[-1].at == at and start <= found[-1].end + gap:
                found[-1] = Rule(at, found[-1].start, max(end, found[-1].end))
            else:
                found.append(Rule(at, start, end))
    return found


def _between(words: list[Word], top: float, bottom: float) -> list[Word]:
    first = bisect_left(words, top, key=lambda word: word.baseline)
    return words[first : bisect_right(words, bottom, key=lambda word: word.baseline)]


def _marks_words(rule: Rule, words: list[Word]) -> bool:
    """Whether it underlines them or strikes them out. A border reaches further than the words."""
    near = [word for word in _between(words, rule.at - NEAR, rule.at + 2 * NEAR) if rule.start < word.right]
    near = [word for word in near if word.left < rule.end]
    return sum(word.right - word.left + word.style.size / 3 for word in near) > 0.9 * (rule.end - rule.start)


def _open_ends(down: list[Rule], across: list[Rule]) -> Iterator[Rule]:
    """A table that a page break cuts has no line at the cut, but its sides end there together."""
    ends = [Rule(end, rule.at, rule.at) for rule in down if rule.end - rule.start > 10 for end in rule[1:]]
    for end in joined(ends, float("inf")):
        if not any(abs(rule.at - end.at) < NEAR for rule in across):
            yield end


def _reach(stack: list[Rule], level: Rule) -> bool:
    left, right = min(rule.start for rule in stack), max(rule.end for rule in stack)
    return min(right, level.end) - max(left, level.start) > 0.5 * min(right - left, level.end - level.start)


def _is_row(stack: list[Rule], level: Rule, words: list[Word], down: list[Rule]) -> bool:
    """Whether the strip down to this level has sides, or columns of text."""
    top = stack[-1].at
    left, right = min(rule.start for rule in (*stack, level)), max(rule.end for rule in (*stack, level))
    if any(left - NEAR < at < right + NEAR and start < top + NEAR and end > level.at - NEAR for at, start, end in down):
        return True
    if any(left - NEAR < at < right + NEAR and abs(end - top) < NEAR for at, _, end in down):
        return False  # the sides have ended, and the table with them
    inside = [word for word in _between(words, top, level.at) if left < word.right and word.left < right]
    lines = lines_by_place(inside, 0)
    in_columns = sum(len(line.fragments) > 1 for line in lines)
    if not in_columns:
        return len(stack) > 1 and len(lines) == 1 and level.at - top < 2.5 * lines[0].size  # the title of a group
    return len(lines) <= _TALLEST_UNFRAMED or in_columns > 0.6 * len(lines)
