"""Remember results for the parts of a file that an edit left alone."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

GENERATION = 3_000_000
"""Characters of input. A memo holds at most two generations."""
_ENTRY = 60  # what an entry weighs besides its input


class Memo(Generic[Key, Result]):
    """A cache for a pure function, bounded by the size of its inputs rather than by their number."""

    def __init__(self, compute: Callable[[Key], Result]) -> None:
        self._compute = compute
        self._recent: dict[Key, Result] = {}
        self._older: dict[Key, Result] = {}
        self._weight = 0

    def get(self, key: Key, size: int) -> Result:
        result = self._recent.get(key)
        if result is None:
            result = self._older.get(key) or self._compute(key)
            if self._weight > GENERATION:
                self._older, self._recent, self._weight = self._recent, {}, 0
            self._recent[key] = result
            self._weight += size + _ENTRY
        return result
