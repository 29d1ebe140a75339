"""What one file calls things, arranged for looking up. Each table is built when it is first needed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts.stretch import Stretch, differing
from coherence_ls.extract.concepts.wording import wording
from coherence_ls.model.concepts import Abbreviation, Acronym, Concepts, Definition, Name, Tie
from coherence_ls.model.document import BlockKind, Span
from coherence_ls.model.facts import Facts

_REACH = 60  # characters; more than any word has

_Count = Callable[[Stretch], Counter[str]]
_Item = TypeVar("_Item")
_Find = Callable[[Stretch], Iterable[tuple[int, _Item]]]


class Place(NamedTuple):
    """A stretch of one block's text."""

    file: "Inventory"
    block: int
    start: int
    end: int

    @property
    def paragraph(self) -> str:
        return self.file.blocks[self.block].text

    @property
    def text(self) -> str:
        return self.paragraph[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.file.source.facts.document.span(self.block, self.start, self.end)

    @property
    def order(self) -> tuple[str, int, int]:
        return self.file.source.name, self.block, self.start


@dataclass
class _Learnt:
    """About one version of a file."""

    facts: Facts
    tallies: dict[_Count, Counter[str]] = field(default_factory=dict)
    answers: dict[Hashable, tuple[object, list[Any]]] = field(default_factory=dict)  # each with what it was given

    def answer(self, question: Hashable, given: object) -> list[Any] | None:
        known = self.answers.get(question)
        return known[1] if known and known[0] == given else None


class Inventory:
    """It holds no `Place`, which would point back at it, so an old version is freed without the garbage collector."""

    def __init__(self, source: Source, earlier: "Inventory | None" = None) -> None:
        """`earlier` is the same file before an edit. It only saves work."""
        self.source = source
        self.path = source.facts.document.path
        self.blocks = source.facts.document.blocks
        self.concepts = source.facts.concepts
        self.words = wording(source.facts.language)
        self.is_standard = source.standard is not None
        self._own = _Learnt(source.facts)
        # What is learnt holds no inventory, so that versions do not chain.
        self._earlier: _Learnt | None = None
        if earlier and earlier.words is self.words:
            self._earlier = earlier._own if earlier._own.tallies or earlier._own.answers else earlier._earlier

    def place(self, block: int, found: Name | Definition) -> Place:
        return Place(self, block, found.start, found.end)

    @property
    def names(self) -> dict[str, list[tuple[int, Name]]]:
        """Each use of a name and its block, by the name's core. It reads the whole file, which `uses` avoids."""
        return self._whole.by_core

    def uses(self, core: str) -> list[tuple[int, Name]]:
        if core not in self.name_counts:
            return []
        return self.gather(("uses", core), lambda stretch: stretch.by_core.get(core, ()))

    @cached_property
    def name_counts(self) -> Counter[str]:
        """By core."""
        return self._tally(Stretch.cores)

    @cached_property
    def long_names(self) -> dict[str, list[tuple[int, Name]]]:
        """Those of three words or more, by their whole key."""
        found: dict[str, list[tuple[int, Name]]] = {}
        for use in self.gather("long names", Stretch.long_names):
            found.setdefault(use[1].key, []).append(use)
        return found

    @cached_property
    def inner_pairs(self) -> Counter[str]:
        return self._tally(Stretch.inner_pairs)

    @cached_property
    def word_pairs(self) -> Counter[str]:
        return self._tally(Stretch.word_pairs)

    @cached_property
    def vocabulary(self) -> Counter[str]:
        return self._tally(Stretch.words)

    @cached_property
    def definitions(self) -> dict[str, tuple[int, Definition]]:
        """The first of each term, by its key."""
        found = [(block, each) for block, concepts in self._telling for each in concepts.definitions]
        return {definition.key: (block, definition) for block, definition in reversed(found)}

    @cached_property
    def abbreviations(self) -> list[tuple[int, Abbreviation]]:
        return [(block, each) for block, concepts in self._telling for each in concepts.abbreviations]

    @cached_property
    def acronyms(self) -> dict[str, list[tuple[int, Acronym]]]:
        found: dict[str, list[tuple[int, Acronym]]] = {}
        for block, concepts in self._telling:
            for use in concepts.acronyms:
                found.setdefault(use.text, []).append((block, use))
        return found

    def acronym_places(self, short: str) -> Iterator[Place]:
        return (Place(self, block, use.start, use.start + len(short)) for block, use in self.acronyms.get(short, ()))

    @cached_property
    def ties(self) -> list[tuple[int, Tie]]:
        return [(block, tie) for block, concepts in self._telling for tie in concepts.ties]

    @cached_property
    def underscored(self) -> str:
        """The source, without what is too far from an underscore to be a word of an identifier."""
        parts = self.source.text.split("_")
        return "_".join([part if len(part) < 2 * _REACH else f"{part[:_REACH]}\n{part[-_REACH:]}" for part in parts])

    @cached_property
    def sections(self) -> list[int]:
        """For each block, the block of its heading."""
        heading, latest = BlockKind.HEADING, 0
        return [latest := index if block.kind is heading else latest for index, block in enumerate(self.blocks)]

    @cached_property
    def _telling(self) -> list[tuple[int, Concepts]]:
        """The few blocks that have more than names. An abbreviation always comes with an acronym."""
        return [
            (block, each) for block, each in enumerate(self.concepts) if each.acronyms or each.definitions or each.ties
        ]

    @cached_property
    def _whole(self) -> Stretch:
        return Stretch(self.source.facts, 0, len(self.blocks))

    @cached_property
    def _edit(self) -> tuple[Stretch, Stretch]:
        """What has been written since the earlier version, and what it replaced."""
        assert self._earlier
        return differing(self.source.facts, self._earlier.facts)

    def _tally(self, count: _Count) -> Counter[str]:
        """`count` must treat each block by itself. After an edit it is given only what has changed."""
        if self._earlier and count in self._earlier.tallies:
            (written, replaced), counts = self._edit, self._earlier.tallies[count].copy()
            counts.update(count(written))
            for key, times in count(replaced).items():
                counts[key] -= times
                if not counts[key]:
                    del counts[key]
        else:
            counts = count(self._whole)
        self._own.tallies[count] = counts
        return counts

    def gather(
        self, question: Hashable, find: _Find[_Item], *, given: object = None, by_section: bool = False
    ) -> list[tuple[int, _Item]]:
        """What `find` gives for the whole file: items with their blocks, in order.

        An item must depend only on the question, on `given`, and on its own block or, `by_section`, its section.
        After an edit that leaves `given` equal, `find` is then shown only what has been written.
        """
        if (found := self._own.answer(question, given)) is None:
            known = self._earlier.answer(question, given) if self._earlier else None
            found = list(find(self._whole)) if known is None else self._amended(known, find, by_section)
            self._own.answers[question] = given, found
        return found

    def _amended(self, known: list[tuple[int, _Item]], find: _Find[_Item], by_section: bool) -> list[tuple[int, _Item]]:
        written, replaced = self._edit
        shift = written.end - replaced.end
        if by_section:
            written = self._sections_around(written)
        before = known[: bisect_left(known, (written.first,))]
        after = known[bisect_left(known, (written.end - shift,)) :]
        if shift:
            after = [(block + shift, item) for block, item in after]
        return [*before, *find(written), *after]

    def _sections_around(self, stretch: Stretch) -> Stretch:
        """With the section before it, which a heading that came or went has cut or lengthened."""
        first = self.sections[stretch.first - 1] if stretch.first else 0
        return Stretch(self.source.facts, first, bisect_left(self.sections, max(stretch.end, 1)))

    def meaning(self, block: int, definition: Definition) -> str:
        following = self.blocks[block + 1].text if block + 1 < len(self.blocks) else ""
        return self.blocks[block].text[definition.meaning_start :].strip() or following
