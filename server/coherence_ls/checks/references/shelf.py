"""The outlines of all files, with registers that an edit changes only for the file that it is in."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from coherence_ls.checks.references.outline import Outline

Keys = Callable[[Outline], Iterable[Hashable]]
"""What a file is registered under. There is one register for each such function, made when it is first asked."""

_Register = dict[Any, set[str]]


class Shelf:
    def __init__(self) -> None:
        self.outlines: dict[str, Outline] = {}
        self._registers: dict[Keys, _Register] = {}

    def add(self, outline: Outline) -> None:
        self.outlines[outline.path] = outline
        for keys, register in self._registers.items():
            _enter(register, keys, outline)

    def remove(self, path: str) -> None:
        outline = self.outlines.pop(path, None)
        if not outline:
            return
        for keys, register in self._registers.items():
            for key in set(keys(outline)):
                register[key].remove(path)
                if not register[key]:
                    del register[key]
        outline.dispose()

    def register(self, keys: Keys) -> _Register:
        """The paths under each key."""
        if keys not in self._registers:
            register: _Register = {}
            for outline in self.outlines.values():
                _enter(register, keys, outline)
            self._registers[keys] = register
        return self._registers[keys]

    def having(self, keys: Keys, *wanted: Hashable) -> list[str]:
        """The paths under any of these: the standards in their order, and then the documents."""
        register = self.register(keys)
        return sorted({path for key in wanted for path in register.get(key, ())}, key=self._order)

    def _order(self, path: str) -> tuple[bool, int, str]:
        rank = self.outlines[path].source.standard
        return rank is None, rank or 0, path


def _enter(register: _Register, keys: Keys, outline: Outline) -> None:
    for key in keys(outline):
        register.setdefault(key, set()).add(outline.path)
