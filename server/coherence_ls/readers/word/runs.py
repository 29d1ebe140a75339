"""Cut a document's runs so that a stretch of the rendition is a list of whole runs, and write beside them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from copy import deepcopy
from itertools import count, pairwise
from typing import NamedTuple

from coherence_ls.readers.word.body import Body
from coherence_ls.readers.word.xml import Element, W, child, name

_PRESERVE_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
_INSERTIONS = ("ins", "moveTo")


class Run(NamedTuple):
    start: int  # in the rendition
    end: int
    element: Element  # a `w:r`, or the formula or empty content control that stands among the runs
    is_text: bool


class Runs:
    def __init__(self, body: Body, stretches: Iterable[tuple[int, int]]) -> None:
        """Only the runs that touch a stretch are cut."""
        self._runs: list[Run] = [
            Run(paragraph.start + segment.start, paragraph.start + segment.end, segment.element, segment.is_prose)
            for paragraph in body.paragraphs
            for segment in paragraph.segments
        ]
        self._ids = count(_highest_id(self._runs) + 1)
        stretches = list(stretches)
        cuts = sorted({offset for stretch in stretches for offset in stretch})
        touched = {run for start, end in stretches for run in self.over(start, end) or self.nearest(start)}
        self._runs = [part for run in self._runs if run in touched for part in self._cut(run, cuts)]

    def over(self, start: int, end: int) -> list[Run]:
        first = bisect_right(self._runs, start, key=lambda run: run.end)
        return self._runs[first : bisect_left(self._runs, end, key=lambda run: run.start)]

    def nearest(self, offset: int) -> list[Run]:
        """For a place without text, such as an automatic number: the run that ends there, or else the next."""
        index = bisect_left(self._runs, offset, key=lambda run: run.end)
        return self._runs[index : index + 1] or self._runs[-1:]

    def new_id(self) -> str:
        return str(next(self._ids))

    def add_after(self, run: Element, new: Element) -> None:
        """Someone else's tracked insertion is parted, so that rejecting it leaves ours alone."""
        while (parent := run.getparent()) is not None and name(parent) in _INSERTIONS:
            if later := list(run.itersiblings()):
                rest = parent.makeelement(parent.tag, {**parent.attrib, f"{W}id": self.new_id()})
                rest.extend(later)
                parent.addnext(rest)
            run = parent
        run.addnext(new)

    def text_run(self, like: Element, text: str) -> Element:
        """A new run with the formatting of another."""
        run = self._empty_run(like)
        run.append(run.makeelement(f"{W}t", _PRESERVE_SPACE))
        run[-1].text = text
        return run

    def _empty_run(self, like: Element) -> Element:
        run = like.makeelement(f"{W}r", like.attrib)
        if (properties := child(like, "rPr")) is not None:
            run.append(deepcopy(properties))
        for change in run.iterdescendants(f"{W}rPrChange"):
            change.set(f"{W}id", self.new_id())
        return run

    def _cut(self, segment: Run, cuts: list[int]) -> list[Run]:
        start, end, element, is_text = segment
        run = element.getparent()
        if run is None or name(run) != "r" or (parent := run.getparent()) is None:
            return [segment]
        self._isolate(run, element)
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        if name(element) != "t" or not inner:
            return [Run(start, end, run, is_text)]
        text = element.text or ""
        parts = [
            Run(first, last, self.text_run(run, text[first - start : last - start]), is_text)
            for first, last in pairwise([start, *inner, end])
        ]
        for part in parts:
            run.addprevious(part.element)
        parent.remove(run)
        return parts

    def _isolate(self, run: Element, element: Element) -> None:
        """Move whatever else the run holds into runs before and after it."""
        earlier = [other for other in element.itersiblings(preceding=True) if name(other) != "rPr"][::-1]
        for others, add in ((earlier, run.addprevious), (list(element.itersiblings()), run.addnext)):
            if others:
                add(neighbour := self._empty_run(run))
                neighbour.extend(others)


def _highest_id(runs: list[Run]) -> int:
    """Bookmarks and tracked changes share one series of ids."""
    roots = {run.element.getroottree().getroot() for run in runs}
    ids = (element.get(f"{W}id", "") for root in roots for element in root.iter(f"{W}*"))
    return max((int(written) for written in ids if written.isdecimal()), default=0)
