"""Count and search the words of a run of blocks."""

import re
import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, compress, count
from operator import ne

from coherence_ls.extract.concepts.wording import prose
from coherence_ls.model.document import Block, BlockKind

Match = tuple[int, int, int]  # a block, and the start and end in its text

_PUNCTUATION = '.,;:!?()[]"“”/'
_NOT_PROSE = (BlockKind.CODE, BlockKind.COMMENT)


class Stretch:
    def __init__(self, blocks: list[Block], first: int, end: int) -> None:
        self.blocks, self.first, self.end = blocks[first:end], first, end

    @cached_property
    def lowered(self) -> str:
        """The text in lower case, with a line feed after each block."""
        return "".join([block.text + "\n" for block in self.blocks]).replace("İ", "I").lower()  # "İ" would grow

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate([len(block.text) + 1 for block in self.blocks])]

    def words(self) -> Counter[str]:
        text = self.lowered
        for mark in _PUNCTUATION:
            text = text.replace(mark, " ")
        return Counter(map(sys.intern, text.split()))  # most words are in many files

    def matches(self, pattern: re.Pattern[str], opening: str) -> Iterator[Match]:
        """Those outside code. Each must begin with `opening`, which is in lower case."""
        position = self.lowered.find(opening)
        while 0 <= position < len(self.lowered):
            index = bisect_right(self._starts, position) - 1
            block, start = self.blocks[index], position - self._starts[index]
            found = pattern.match(block.text, start) and block.kind not in _NOT_PROSE
            if found and (match := pattern.match(prose(block), start)):
                yield self.first + index, *match.span()
                position += len(match[0])
            position = self.lowered.find(opening, position + 1)


def differing(one: list[Block], other: list[Block]) -> tuple[Stretch, Stretch]:
    """Each list without the blocks that both begin and end with."""
    shortest = min(len(one), len(other))
    head = next(compress(count(), map(ne, one, other)), shortest)
    tail = min(next(compress(count(), map(ne, reversed(one), reversed(other))), shortest), shortest - head)
    return Stretch(one, head, len(one) - tail), Stretch(other, head, len(other) - tail)
