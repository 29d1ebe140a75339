"""What one file calls things, arranged for looking up. Each table is built when it is first needed."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from coherence_ls.checks.base import Source
from coherence_ls.extract.concepts.wording import prose, wording
from coherence_ls.model.concepts import Abbreviation, Definition, Name, Tie
from coherence_ls.model.document import Block, BlockKind, Span

_PUNCTUATION = '.,;:!?()[]"“”/'
_NOT_PROSE = (BlockKind.CODE, BlockKind.COMMENT)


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


class Inventory:
    def __init__(self, source: Source, earlier: "Inventory | None" = None) -> None:
        """`earlier` is the same file before an edit. It only saves work."""
        self.source = source
        self.path = source.facts.document.path
        self.blocks = source.facts.document.blocks
        self.concepts = source.facts.concepts
        self.words = wording(source.facts.language)
        self.is_standard = source.standard is not None
        counted = earlier and vars(earlier).get("vocabulary")
        self._earlier: tuple[list[Block], Counter[str]] | None = (
            (earlier.blocks, counted) if earlier and counted else None
        )
        self._found: dict[re.Pattern[str], list[Place]] = {}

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
    def lowered(self) -> str:
        """The text of all blocks in lower case, each followed by a line feed."""
        return "".join([block.text + "\n" for block in self.blocks]).replace("İ", "I").lower()  # "İ" would grow

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate([len(block.text) + 1 for block in self.blocks])]

    @cached_property
    def vocabulary(self) -> Counter[str]:
        """How often each word is written, in lower case."""
        if self._earlier is None:
            return _count_words(self.lowered)
        blocks, counts = self._earlier
        now, before = _differing(self.blocks, blocks)
        counts = counts.copy()
        counts.update(_count_words(" ".join(block.text for block in now)))
        for word, count in _count_words(" ".join(block.text for block in before)).items():
            counts[word] -= count
            if not counts[word]:
                del counts[word]
        return counts

    def search(self, pattern: re.Pattern[str], opening: str) -> list[Place]:
        """The matches outside code. Each must begin with `opening`, which is in lower case."""
        if pattern not in self._found:
            self._found[pattern] = list(self._search(pattern, opening))
        return self._found[pattern]

    def _search(self, pattern: re.Pattern[str], opening: str) -> Iterator[Place]:
        position = self.lowered.find(opening)
        while 0 <= position < len(self.lowered):
            index = bisect_right(self._starts, position) - 1
            block, start = self.blocks[index], position - self._starts[index]
            found = pattern.match(block.text, start) and block.kind not in _NOT_PROSE
            if found and (match := pattern.match(prose(block), start)):
                yield Place(self, index, *match.span())
                position += len(match[0])
            position = self.lowered.find(opening, position + 1)

    def meaning(self, block: int, definition: Definition) -> str:
        following = self.blocks[block + 1].text if block + 1 < len(self.blocks) else ""
        return self.blocks[block].text[definition.meaning_start :].strip() or following


def _count_words(text: str) -> Counter[str]:
    text = text.replace("İ", "I").lower()
    for mark in _PUNCTUATION:
        text = text.replace(mark, " ")
    return Counter(text.split())


def _differing(one: list[Block], other: list[Block]) -> tuple[list[Block], list[Block]]:
    """Each list without the texts that both begin and end with."""
    shortest = min(len(one), len(other))
    start = next((index for index in range(shortest) if one[index].text != other[index].text), shortest)
    end = next((back for back in range(shortest - start) if one[~back].text != other[~back].text), shortest - start)
    return one[start : len(one) - end], other[start : len(other) - end]


@lru_cache(maxsize=100_000)
def core_of(key: str) -> str:
    """The head of a name and the modifier next to it. Writers add and drop the others freely."""
    return " ".join(key.split()[-2:])
