"""Lay out which documents rely on which: two columns, which stay short however many files there are."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

_MOST_BOXES = 14  # in a column
_MOST_LINES = 40
_STEP = 42  # pixels from one box to the next
_LONGEST_LABEL = 36


@dataclass
class Tie:
    """What one document takes from another."""

    citations: int = 0
    agree: int = 0
    conflict: int = 0

    @property
    def weight(self) -> int:
        return self.citations + self.agree + self.conflict

    def add(self, other: "Tie") -> None:
        self.citations += other.citations
        self.agree += other.agree
        self.conflict += other.conflict


Ties = dict[tuple[str, str], Tie]


class Box(NamedTuple):
    key: str
    name: str
    y: int
    is_standard: bool

    @property
    def label(self) -> str:
        if len(self.name) <= _LONGEST_LABEL:
            return self.name
        ending = self.name[1 - _LONGEST_LABEL :]
        return "…" + ending[max(ending.find("/", 0, _LONGEST_LABEL // 2), 0) :]


class Line(NamedTuple):
    source: Box
    target: Box
    tie: Tie
    heaviest: int  # the weight of the thickest line

    def width(self, weight: int) -> float:
        return round(1 + 8 * sqrt(weight / self.heaviest), 1)


class Picture(NamedTuple):
    height: int
    sources: list[Box]
    targets: list[Box]
    lines: list[Line]
    left_out: int  # of the lines


def picture(ties: Ties, standards: set[str]) -> Picture:
    left, right = _groups(_weights(ties, 0), standards), _groups(_weights(ties, 1), standards)
    joined: Ties = defaultdict(Tie)
    for (source, target), tie in ties.items():
        joined[left[source], right[target]].add(tie)
    own = {group for name, group in right.items() if name not in standards}
    names = sorted(set(left.values())), sorted(set(right.values()), key=lambda group: (group in own, group))
    height = _STEP * max(map(len, names))
    sources = _column(names[0], "s", height, set())
    targets = _column(names[1], "t", height, set(names[1]) - own)
    heaviest = max(tie.weight for tie in joined.values())
    lines = [Line(sources[source], targets[target], tie, heaviest) for (source, target), tie in _strongest(joined)]
    return Picture(height, [*sources.values()], [*targets.values()], lines, len(joined) - len(lines))


def _weights(ties: Ties, end: int) -> Counter[str]:
    weights: Counter[str] = Counter()
    for pair, tie in sorted(ties.items()):
        weights[pair[end]] += tie.weight
    return weights


def _groups(weights: Counter[str], standards: set[str]) -> dict[str, str]:
    """The box of each file. Standards never share one with documents."""
    theirs = Counter({name: weight for name, weight in weights.items() if name in standards})
    ours = weights - theirs
    boxes = _gathered(theirs, _MOST_BOXES - min(len(ours), _MOST_BOXES // 2), "standards")
    return boxes | _gathered(ours, _MOST_BOXES - len(set(boxes.values())), "documents")


def _gathered(weights: Counter[str], room: int, noun: str) -> dict[str, str]:
    """A box for each file if they fit, or else for each folder, or else for the busiest files and the rest."""
    if len(weights) <= room:
        return {name: name for name in weights}
    for depth in range(max(name.count("/") for name in weights), 0, -1):
        folders = {name: "/".join(name.split("/")[:-1][:depth]) or "." for name in weights}
        sizes = Counter(folders.values())
        if 1 < len(sizes) <= room:
            return {name: f"{up}/ ({sizes[up]} {noun})" if sizes[up] > 1 else name for name, up in folders.items()}
    busiest = dict(weights.most_common(room - 1))
    return {name: name if name in busiest else f"{len(weights) - len(busiest)} other {noun}" for name in weights}


def _column(names: list[str], prefix: str, height: int, standards: set[str]) -> dict[str, Box]:
    step = height / len(names)
    return {name: Box(f"{prefix}{n}", name, round(step * (n + 0.5)), name in standards) for n, name in enumerate(names)}


def _strongest(ties: Ties) -> list[tuple[tuple[str, str], Tie]]:
    """Every box keeps a line. Those with a conflict come last, to be drawn on top."""
    ranked = sorted(ties, key=lambda pair: (not ties[pair].conflict, -ties[pair].weight, pair))
    needed = {best for end in (0, 1) for best in {pair[end]: pair for pair in reversed(ranked)}.values()}
    kept = needed.union([pair for pair in ranked if pair not in needed][: _MOST_LINES - len(needed)])
    return [(pair, ties[pair]) for pair in reversed(ranked) if pair in kept]
