"""Compute the numbers that Word shows before headings and list items. The file holds only the recipe."""

import re

from msgspec import Struct

from coherence_ls.readers.word.styles import Style, Styles
from coherence_ls.readers.word.xml import Element, W, child, integer, is_on, value

BULLET = "•"

_DEPTH = 9
_COUNTER = re.compile(r"%([1-9])")
_ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40,
    "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1,
}  # fmt: skip
_LARGEST_IN_LETTERS = 4000


class Number(Struct, frozen=True):
    text: str = ""  # as shown: "4.2", "(a)", "Annex B."
    parents: tuple[str, ...] = ()  # what a reference puts before it: ("4.2",) for the "(a)" of "4.2(a)"
    depth: int = 0  # how many lists hold it; 0 for a clause such as "4.2"


class _Level(Struct, frozen=True):
    template: str = ""  # "%1.%2"
    form: str = "decimal"
    start: int = 1
    style: str = ""
    legal: bool = False  # all its counters are shown in figures
    restart_after: int = _DEPTH  # it starts again after one of this many top levels


class _List(Struct):
    levels: list[_Level]
    counters: dict[int, int]  # shared by all lists with the same definition
    restarts: dict[int, int]  # each takes effect once


def written(number: int, form: str) -> str:
    """A counter in one of Word's number formats. Those of other scripts are given in figures."""
    text = f"{number:02}" if form == "decimalZero" else "" if form in ("none", "bullet") else str(number)
    if form.endswith("Letter") and 0 < number < _LARGEST_IN_LETTERS:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)  # z, aa, bb
    elif form.endswith("Roman") and 0 < number < _LARGEST_IN_LETTERS:
        text = ""
        for letters, size in _ROMAN.items():
            times, number = divmod(number, size)
            text += letters * times
    return text.upper() if form.startswith("upper") else text


class Numbering:
    """Call `next` for each paragraph, in order."""

    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._definitions = _by_attribute(root, "abstractNum", "abstractNumId")
        self._instances = _by_attribute(root, "num", "numId")
        self._counters: dict[str, dict[int, int]] = {}
        self._lists: dict[str, _List] = {}

    def next(self, style: Style) -> Number:
        if style.list_id not in self._instances or style.list_id == "0":
            return Number()
        if style.list_id not in self._lists:
            self._lists[style.list_id] = self._list(self._instances[style.list_id])
        chosen = self._lists[style.list_id]
        linked = (index for index, level in enumerate(chosen.levels) if style.id and level.style == style.id)
        index = next(linked, 0) if style.list_level is None else min(style.list_level, _DEPTH - 1)
        _count(chosen, index)
        number = _number(chosen, index)
        return Number() if style.rank and number.text == BULLET else number  # a heading is no item

    def _list(self, instance: Element) -> _List:
        key = value(instance, "abstractNumId")
        if link := value(self._definitions.get(key), "numStyleLink"):  # the levels are those of a list style
            key = value(self._instances.get(self._styles.named(link).list_id), "abstractNumId")
        defined = _by_attribute(self._definitions.get(key), "lvl", "ilvl")
        overrides = _by_attribute(instance, "lvlOverride", "ilvl")
        levels, restarts = [], {}
        for index in range(_DEPTH):
            override = overrides.get(str(index))
            own = child(override, "lvl")
            levels.append(_level(defined.get(str(index)) if own is None else own))
            if (start := integer(override, "startOverride", default=-1)) >= 0:
                restarts[index] = start
        return _List(levels, self._counters.setdefault(key, {}), restarts)


def _by_attribute(parent: Element | None, tag: str, attribute: str) -> dict[str, Element]:
    return {} if parent is None else {found.get(W + attribute, ""): found for found in parent.iterchildren(W + tag)}


def _level(element: Element | None) -> _Level:
    return _Level(
        template=" ".join(value(element, "lvlText").split()),
        form=value(element, "numFmt") or "decimal",
        start=integer(element, "start", default=0),
        style=value(element, "pStyle"),
        legal=is_on(element, "isLgl"),
        restart_after=integer(element, "lvlRestart", default=_DEPTH),
    )


def _count(chosen: _List, index: int) -> None:
    counters, levels = chosen.counters, chosen.levels
    for above in range(index):  # a level that was skipped counts as begun
        if above not in counters:
            counters[above] = chosen.restarts.pop(above, levels[above].start)
    following = counters[index] + 1 if index in counters else levels[index].start
    counters[index] = chosen.restarts.pop(index, following)
    for below in range(index + 1, _DEPTH):
        if index < levels[below].restart_after:
            counters.pop(below, None)


def _number(chosen: _List, index: int) -> Number:
    levels = chosen.levels
    clauses = [above for above in range(index + 1) if len(_COUNTER.findall(levels[above].template)) > 1]
    depth = index - max(clauses, default=-1)
    if levels[index].form == "bullet":
        return Number(BULLET, (), max(depth, 1)) if levels[index].template else Number()
    parents: list[str] = []
    above = index
    # Go up to the nearest level that this one's own number leaves out.
    while (above := min([above + 1, *map(int, _COUNTER.findall(levels[above].template))]) - 2) >= 0:
        parents.insert(0, _text(chosen, above))
    return Number(_text(chosen, index), tuple(parents), depth)


def _text(chosen: _List, index: int) -> str:
    def counter(found: re.Match[str]) -> str:
        level = chosen.levels[int(found[1]) - 1]
        in_figures = chosen.levels[index].legal and level.form != "decimalZero"
        return written(chosen.counters.get(int(found[1]) - 1, level.start), "decimal" if in_figures else level.form)

    return _COUNTER.sub(counter, chosen.levels[index].template)
