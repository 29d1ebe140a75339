"""Count and search the words and names of a run of blocks."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count, pairwise
from operator import ne

from coherence_ls.extract.concepts.wording import prose
from coherence_ls.model.concepts import Name
from coherence_ls.model.document import BlockKind
from coherence_ls.model.facts import Facts

Match = tuple[int, tuple[int, int]]  # a block, and the start and end in its text

_PUNCTUATION = '.,;:!?()[]"“”/'
_NOT_PROSE = (BlockKind.CODE, BlockKind.COMMENT)


class Stretch:
    def __init__(self, facts: Facts, first: int, end: int) -> None:
        self.first, self.end = first, end
        self.blocks, self._concepts = facts.document.blocks[first:end], facts.concepts[first:end]

    @cached_property
    def lowered(self) -> str:
        """The text in lower case, with a line feed after each block."""
        return "".join([block.text + "\n" for block in self.blocks]).replace("İ", "I").lower()  # "İ" would grow

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate([len(block.text) + 1 for block in self.blocks])]

    def literal(self, opening: str) -> str:
        """As much of it as is sure to be written letter for letter. The longer that is, the quicker a search."""
        first, space, _ = opening.partition(" ")
        return first if space and self._has_odd_spaces else opening

    @cached_property
    def _has_odd_spaces(self) -> bool:
        return any("  " in block.text or not block.text.isprintable() for block in self.blocks)

    def words(self) -> Counter[str]:
        """How often each word is written, in lower case."""
        text = self.lowered
        for mark in _PUNCTUATION:
            text = text.replace(mark, " ")
        return Counter(text.split())

    @cached_property
    def names(self) -> list[tuple[int, Name]]:
        """Each with its block."""
        return [(block, name) for block, concepts in enumerate(self._concepts, self.first) for name in concepts.names]

    @cached_property
    def by_core(self) -> dict[str, list[tuple[int, Name]]]:
        """The names again, by their core."""
        found: dict[str, list[tuple[int, Name]]] = {}
        for use in self.names:
            found.setdefault(core_of(use[1].key), []).append(use)
        return found

    def cores(self) -> Counter[str]:
        return Counter({core: len(uses) for core, uses in self.by_core.items()})

    def long_names(self) -> list[tuple[int, Name]]:
        """Those of three words or more."""
        return [(block, name) for block, name in self.names if name.key != core_of(name.key)]

    def word_pairs(self) -> Counter[str]:
        """The names of two words that follow a determiner, as written but in lower case."""
        return Counter(
            block.text[name.start : name.end].lower()
            for block, concepts in zip(self.blocks, self._concepts, strict=True)
            for name in concepts.names
            if name.article and name.key.count(" ") < 2
        )

    def inner_pairs(self) -> Counter[str]:
        """Neighbouring stems inside longer names: "vent pipe" in "vent pipe diameter"."""
        keys = [name.key for concepts in self._concepts for name in concepts.names if name.key.count(" ") > 1]
        return Counter(f"{one} {other}" for key in keys for one, other in pairwise(key.split()[:-1]))

    def matches(self, pattern: re.Pattern[str], opening: str) -> Iterator[Match]:
        """Those outside code. Each must begin with `opening`, which is in lower case."""
        position = self.lowered.find(opening)
        while 0 <= position < len(self.lowered):
            index = bisect_right(self._starts, position) - 1
            block, start = self.blocks[index], position - self._starts[index]
            found = pattern.match(block.text, start) and block.kind not in _NOT_PROSE
            if found and (match := pattern.match(prose(block), start)):
                yield self.first + index, match.span()
                position += len(match[0])
            position = self.lowered.find(opening, position + 1)


@lru_cache(maxsize=30_000)
def core_of(key: str) -> str:
    """The head of a name and the modifier next to it. Writers add and drop the others freely."""
    return " ".join(key.split()[-2:])


def differing(new: Facts, old: Facts) -> tuple[Stretch, Stretch]:
    """Each without the blocks that both begin and end with."""
    one, other = new.document.blocks, old.document.blocks
    shortest = min(len(one), len(other))
    head = next(compress(count(), map(ne, one, other)), shortest)
    tail = min(next(compress(count(), map(ne, reversed(one), reversed(other))), shortest), shortest - head)
    return Stretch(new, head, len(one) - tail), Stretch(old, head, len(other) - tail)
