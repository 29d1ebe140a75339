"""What one file calls things, arranged for looking up. Each table is built when it is first needed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts.stretch import Match, Stretch, differing
from coherence_ls.extract.concepts.wording import wording
from coherence_ls.model.concepts import Abbreviation, Acronym, Concepts, Definition, Name, Tie
from coherence_ls.model.document import BlockKind, Span
from coherence_ls.model.facts import Facts

_Count = Callable[[Stretch], Counter[str]]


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
    matches: dict[str, list[Match]] = field(default_factory=dict)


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
            self._earlier = earlier._own if earlier._own.tallies or earlier._own.matches else earlier._earlier

    def place(self, block: int, found: Name | Definition) -> Place:
        return Place(self, block, found.start, found.end)

    @cached_property
    def names(self) -> dict[str, list[tuple[int, Name]]]:
        """Each use of a name and its block, by the name's core."""
        found: dict[str, list[tuple[int, Name]]] = {}
        for block, concepts in enumerate(self.concepts):
            for name in concepts.names:
                found.setdefault(core_of(name.key), []).append((block, name))
        return found

    @cached_property
    def name_counts(self) -> dict[str, int]:
        return dict(zip(self.names, map(len, self.names.values()), strict=True))

    @cached_property
    def long_names(self) -> dict[str, list[tuple[int, Name]]]:
        """Those of three words or more, by their whole key."""
        found: dict[str, list[tuple[int, Name]]] = {}
        for core, uses in self.names.items():
            for use in uses:
                if use[1].key != core:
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
        """The lines of the source that may hold an identifier."""
        return "\n".join([line for line in self.source.text.split("\n") if "_" in line])

    @cached_property
    def sections(self) -> list[int]:
        """For each block, the block of its heading."""
        headings = (index if block.kind is BlockKind.HEADING else 0 for index, block in enumerate(self.blocks))
        return list(accumulate(headings, max))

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

    def search(self, phrase: str, find: Callable[[Stretch], Iterable[Match]]) -> list[Place]:
        """`find` must depend on the phrase alone. After an edit it is given only what has been written."""
        if phrase not in self._own.matches:
            self._own.matches[phrase] = self._matches(phrase, find)
        return [Place(self, *match) for match in self._own.matches[phrase]]

    def _matches(self, phrase: str, find: Callable[[Stretch], Iterable[Match]]) -> list[Match]:
        if not self._earlier or (known := self._earlier.matches.get(phrase)) is None:
            return list(find(self._whole))
        written, replaced = self._edit
        shift = written.end - replaced.end
        before, after = known[: bisect_left(known, (written.first,))], known[bisect_left(known, (replaced.end,)) :]
        if shift:
            after = [(block + shift, start, end) for block, start, end in after]
        return [*before, *find(written), *after]

    def meaning(self, block: int, definition: Definition) -> str:
        following = self.blocks[block + 1].text if block + 1 < len(self.blocks) else ""
        return self.blocks[block].text[definition.meaning_start :].strip() or following


@lru_cache(maxsize=30_000)
def core_of(key: str) -> str:
    """The head of a name and the modifier next to it. Writers add and drop the others freely."""
    return " ".join(key.split()[-2:])
