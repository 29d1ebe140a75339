"""What stands on a page. Lengths are in points, from the top left corner as the text is read."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from coherence_ls.model.document import Cell

# A gap is more than a space at this many times the type size, or at less if it is far wider than the line's spaces.
_GUTTER, _NARROW_GUTTER, _SPACES = 1.2, 0.75, 2.5


class Style(NamedTuple):
    size: float
    bold: bool
    italic: bool
    fixed_width: bool


class Word(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    style: Style
    spaced: bool  # a space comes before it, and not only a change of style or of baseline
    sideways: bool = False  # it runs up or down the page, and its place is that of its last letter

    @property
    def middle(self) -> float:
        return self.baseline - self.style.size / 3


class Rule(NamedTuple):
    """A horizontal or vertical line."""

    at: float
    start: float
    end: float


@dataclass
class Line:
    words: list[Word]
    page: int

    @cached_property
    def text(self) -> str:
        return "".join(" " * word.spaced + word.text for word in self.words).lstrip()

    @cached_property
    def size(self) -> float:
        return usual_style(self.words).size

    @cached_property
    def baseline(self) -> float:
        return next(word.baseline for word in self.words if word.style.size == self.size)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @cached_property
    def bold(self) -> bool:
        return all(word.style.bold for word in self.words if len(word.text) > 1) and usual_style(self.words).bold

    @cached_property
    def fixed_width(self) -> bool:
        return all(word.style.fixed_width for word in self.words)

    @cached_property
    def fragments(self) -> list[list[Word]]:
        """Its words, cut at the gaps that may lie between columns."""
        spaces = [word.left - last.right for last, word in pairwise(self.words) if word.spaced]
        gutter = min(max(_SPACES * min(spaces, default=0), _NARROW_GUTTER * self.size), _GUTTER * self.size)
        found = [[self.words[0]]]
        for word in self.words[1:]:
            if word.left - found[-1][-1].right > gutter:
                found.append([])
            found[-1].append(word)
        return found


@dataclass
class Table:
    cells: list[tuple[Cell, list[Line]]]  # in reading order
    edges: list[float]  # of its columns
    baseline: float  # its upper edge
    bottom: float
    page: int

    @property
    def text(self) -> str:
        return " ".join(line.text for _, lines in self.cells for line in lines)


@dataclass
class Page:
    number: int
    height: float
    words: list[Word]  # in the order in which they are drawn
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    is_picture: bool = False  # an image fills it


def usual_style(words: Iterable[Word]) -> Style:
    letters: Counter[Style] = Counter()
    for word in words:
        letters[word.style] += len(word.text)
    return max(letters, key=letters.__getitem__)
