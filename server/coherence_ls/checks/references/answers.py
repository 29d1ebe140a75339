"""Remember the answers to questions that every keystroke asks again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Answer = TypeVar("Answer")
_MOST_ANSWERS = 1000


class Answers:
    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    def get(self, question: Hashable, compute: Callable[..., Answer], *arguments: object) -> Answer:
        if question not in self._known:
            if len(self._known) > _MOST_ANSWERS:
                self._known.clear()
            self._known[question] = compute(*arguments)
        answer: Answer = self._known[question]
        return answer
