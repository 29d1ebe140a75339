"""Remember results for the parts of a file that an edit left alone."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

GENERATION = 3_000_000
"""Characters of input. A memo holds at most two generations."""
BLOCK_SIZE = 150
"""What a block of unknown length counts for."""
_EDITS = 100  # while most results are reused, someone is typing, and so many new ones end a generation too
_ENTRY = 60  # what an entry weighs besides its input


class Memo(Generic[Key, Result]):
    """A cache for a pure function, bounded by the size of its inputs rather than by their number."""

    def __init__(self, compute: Callable[[Key], Result]) -> None:
        self._compute = compute
        self._recent: dict[Key, Result] = {}
        self._older: dict[Key, Result] = {}
        self._weight = self._computed = self._reused = 0

    def get(self, key: Key, size: int) -> Result:
        if (result := self._recent.get(key)) is not None:
            self._reused += 1
            return result
        if (result := self._older.get(key)) is None:
            result = self._compute(key)
            self._computed += 1
        if self._weight > GENERATION or _EDITS < self._computed < self._reused:
            self._older, self._recent = self._recent, {}
            self._weight = self._computed = self._reused = 0
        self._recent[key] = result
        self._weight += size + _ENTRY
        return result
