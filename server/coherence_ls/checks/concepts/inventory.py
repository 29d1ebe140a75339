"""What one file calls things, arranged for looking up. Each table is built when it is first needed."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts.stretch import Match, Stretch, differing
from coherence_ls.extract.concepts.wording import wording
from coherence_ls.model.concepts import Abbreviation, Definition, Name, Tie
from coherence_ls.model.document import Block, BlockKind, Span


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

    blocks: list[Block]
    vocabulary: Counter[str] | None = None
    matches: dict[str, list[Match]] = field(default_factory=dict)


class Inventory:
    def __init__(self, source: Source, earlier: "Inventory | None" = None) -> None:
        """`earlier` is the same file before an edit. It only saves work."""
        self.source = source
        self.path = source.facts.document.path
        self.blocks = source.facts.document.blocks
        self.concepts = source.facts.concepts
        self.words = wording(source.facts.language)
        self.is_standard = source.standard is not None
        self._own = _Learnt(self.blocks)
        # What is learnt holds no inventory, so that versions do not chain.
        self._earlier: _Learnt | None = None
        if earlier and earlier.words is self.words:
            self._earlier = earlier._own if earlier._own.vocabulary or earlier._own.matches else earlier._earlier
        self._places: dict[str, list[Place]] = {}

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
    def long_names(self) -> dict[str, list[tuple[int, Name]]]:
        """Those of three words or more, by their whole key."""
        found: dict[str, list[tuple[int, Name]]] = {}
        for uses in self.names.values():
            for use in uses:
                if use[1].key.count(" ") > 1:
                    found.setdefault(use[1].key, []).append(use)
        return found

    @cached_property
    def inner_pairs(self) -> set[str]:
        """Neighbouring stems inside longer names: "vent pipe" in "vent pipe diameter"."""
        return {f"{one} {other}" for key in self.long_names for one, other in pairwise(key.split()[:-1])}

    @cached_property
    def word_pairs(self) -> set[str]:
        """The names of two words that follow a determiner, as written but in lower case."""
        return {
            self.blocks[block].text[name.start : name.end].lower()
            for core, uses in self.names.items()
            for block, name in uses
            if name.article and name.key == core
        }

    @cached_property
    def definitions(self) -> dict[str, tuple[int, Definition]]:
        """The first of each term, by its key."""
        found = [(block, each) for block, concepts in enumerate(self.concepts) for each in concepts.definitions]
        return {definition.key: (block, definition) for block, definition in reversed(found)}

    @cached_property
    def abbreviations(self) -> list[tuple[int, Abbreviation]]:
        return [(block, each) for block, concepts in enumerate(self.concepts) for each in concepts.abbreviations]

    @cached_property
    def acronyms(self) -> dict[str, list[Place]]:
        found: dict[str, list[Place]] = {}
        for block, concepts in enumerate(self.concepts):
            for use in concepts.acronyms:
                found.setdefault(use.text, []).append(Place(self, block, use.start, use.start + len(use.text)))
        return found

    @cached_property
    def ties(self) -> list[tuple[int, Tie]]:
        return [(block, tie) for block, concepts in enumerate(self.concepts) for tie in concepts.ties]

    @cached_property
    def sections(self) -> list[int]:
        """For each block, the block of its heading."""
        headings = (index if block.kind is BlockKind.HEADING else 0 for index, block in enumerate(self.blocks))
        return list(accumulate(headings, max))

    @cached_property
    def _whole(self) -> Stretch:
        return Stretch(self.blocks, 0, len(self.blocks))

    @cached_property
    def _edit(self) -> tuple[Stretch, Stretch]:
        """What has been written since the earlier version, and what it replaced."""
        return differing(self.blocks, self._earlier.blocks if self._earlier else [])

    @cached_property
    def vocabulary(self) -> Counter[str]:
        """How often each word is written, in lower case."""
        if not (self._earlier and self._earlier.vocabulary):
            counts = self._whole.words()
        else:
            (written, replaced), counts = self._edit, self._earlier.vocabulary.copy()
            counts.update(written.words())
            for word, count in replaced.words().items():
                counts[word] -= count
                if not counts[word]:
                    del counts[word]
        self._own.vocabulary = counts
        return counts

    def search(self, phrase: str, find: Callable[[Stretch], Iterable[Match]]) -> list[Place]:
        """`find` must depend on the phrase alone. After an edit it is given only what has been written."""
        if phrase not in self._places:
            if self._earlier and (known := self._earlier.matches.get(phrase)) is not None:
                written, replaced = self._edit
                shift = written.end - replaced.end
                after = [(block + shift, start, end) for block, start, end in known if block >= replaced.end]
                matches = [*(match for match in known if match[0] < written.first), *find(written), *after]
            else:
                matches = list(find(self._whole))
            self._own.matches[phrase] = matches
            self._places[phrase] = [Place(self, *match) for match in matches]
        return self._places[phrase]

    def meaning(self, block: int, definition: Definition) -> str:
        following = self.blocks[block + 1].text if block + 1 < len(self.blocks) else ""
        return self.blocks[block].text[definition.meaning_start :].strip() or following


@lru_cache(maxsize=100_000)
def core_of(key: str) -> str:
    """The head of a name and the modifier next to it. Writers add and drop the others freely."""
    return " ".join(key.split()[-2:])
