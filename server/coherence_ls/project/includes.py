"""Which files include which, and the variables that they share by it."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from coherence_ls.checks import broken_include
from coherence_ls.model.document import Defect, Document, Include, Outer, Variable

DEPTH_LIMIT = 16

Read = Callable[[str, str], Document | None]
"""Reads the file at a path, alone, in the format that a suffix names. None if it cannot be read."""


class Includes:
    """Works from each file as it reads alone, so the result never depends on the order of the updates."""

    def __init__(self, root: Path, read: Read) -> None:
        self.tried: set[str] = set()  # every place where an include has been sought
        self._root = root
        self._real_root = Path(os.path.realpath(root))
        self._read = read
        self._documents: dict[str, Document] = {}
        self._others: dict[str, Document | None] = {}  # included files that are not documents of that format
        self._targets: dict[tuple[str, tuple[str, ...]], str | None] = {}
        self._is_inside = cache(self._lies_inside)
        self._children: dict[str, list[str]] = {}
        self._parents: dict[str, list[str]] = {}
        self._is_outdated = False

    def update(self, path: str, alone: Document | None) -> None:
        before = self._documents.pop(path, None)
        if alone:
            self._documents[path] = alone
        if path in self._others or _shared(before) != _shared(self._documents.get(path)):
            self._others.pop(path, None)
            self._is_outdated = True

    def forget_disk(self) -> None:
        self._others.clear()
        self._targets.clear()
        self.tried.clear()
        self._is_inside.cache_clear()
        self._is_outdated = True

    def changes(self) -> dict[str, Outer]:
        """If anything that files share has changed: the values that each file concerned now takes from others."""
        if not self._is_outdated:
            return {}
        concerned = self.files()
        self._link()
        self._is_outdated = False
        return {path: self._outer(path) for path in sorted(concerned | self.files())}

    def sought(self) -> set[str]:
        """The files whose change, coming or going would matter."""
        missing = ((path, names) for (path, names), target in self._targets.items() if target is None)
        places = {os.path.normpath(Path(path).parent / name) for path, names in missing for name in names}
        return set(filter(self._is_inside, places.union(filter(None, self._targets.values()))))

    def files(self) -> set[str]:
        """Those that include or are included."""
        return self._children.keys() | self._parents.keys()

    def family(self, path: str) -> list[str]:
        """The other files of the same whole, nearest first: what it includes, then its includers and theirs."""
        includers = _reached([path], self._parents)
        return list(dict.fromkeys(member for top in includers for member in _reached([top], self._children)))[1:]

    def definition(self, path: str, name: str) -> tuple[str, Variable] | None:
        """Where a variable that a file does not define is defined."""
        own = [path] if path in self._others else []
        documents = ((member, self._document(member)) for member in own + self.family(path))
        return next(((at, each.variables[name]) for at, each in documents if each and name in each.variables), None)

    def defects(self, path: str) -> Iterator[Defect]:
        for include in self._documents[path].includes if path in self._documents else ():
            if fault := self._fault(path, include):
                message = f"“{include.names[0]}” {fault}."
                yield Defect(broken_include.CHECK.code, include.start, include.end, message)

    def _document(self, path: str) -> Document | None:
        return self._others.get(path) or self._documents.get(path)

    def _link(self) -> None:
        self._children, self._parents = {}, {}
        waiting = [(path, Path(path).suffix, 0) for path in sorted(self._documents) if self._documents[path].includes]
        for path, suffix, depth in waiting:
            document = self._document(path)
            if path in self._children or not document or depth > DEPTH_LIMIT:
                continue
            targets = (self._target(path, include) for include in document.includes if include.is_markup)
            self._children[path] = [target for target in targets if target and self._is_inside(target)]
            for child in self._children[path]:
                self._parents.setdefault(child, []).append(path)
                if child not in self._others and not (child in self._documents and child.endswith(suffix)):
                    self._others[child] = self._read(child, suffix)
                waiting.append((child, suffix, depth + 1))

    def _outer(self, path: str) -> Outer:
        lacking = set(self._documents[path].undefined) if path in self._documents else set()
        values: dict[str, str] = {}
        for document in filter(None, map(self._document, self.family(path) if lacking else ())):
            for name in lacking & document.variables.keys():
                values.setdefault(name, document.variables[name].block.text)
        return tuple(sorted(values.items()))

    def _target(self, path: str, include: Include) -> str | None:
        key = path, include.names
        if key not in self._targets:
            folders = [folder for folder in Path(path).parents if folder.is_relative_to(self._root)]
            folders = (include.searches_upward and folders) or [Path(path).parent]
            candidates = [os.path.normpath(folder / name) for folder in folders for name in include.names]
            self.tried.update(filter(self._is_inside, candidates))
            # What lies outside is not even looked for.
            found = (each for each in candidates if not self._is_inside(each) or os.path.lexists(each))
            self._targets[key] = min(found, key=lambda each: not self._is_inside(each), default=None)
        return self._targets[key]

    def _lies_inside(self, path: str) -> bool:
        return "\0" not in path and Path(os.path.realpath(path)).is_relative_to(self._real_root)

    def _fault(self, path: str, include: Include) -> str:
        target = self._target(path, include)
        if target is None:
            return "" if include.is_optional else "does not exist, so it cannot be included"
        if not self._is_inside(target):
            return "lies outside the project, so it is not read"
        if not include.is_markup:
            return ""
        if not self._document(target):
            return "cannot be read as text, so it cannot be included"
        depths = _reached([target], self._children)
        if path in depths:
            # Of the includes that make a cycle, the one that leads back to an earlier name is reported.
            return "includes this file again: the includes form a cycle" if target <= path else ""
        is_too_deep = max(depths.values()) >= DEPTH_LIMIT and path not in self._parents
        return f"starts a chain of more than {DEPTH_LIMIT} includes, whose end is not read" if is_too_deep else ""


def _reached(starts: list[str], edges: dict[str, list[str]]) -> dict[str, int]:
    """The files within the limit of the starts, nearest first, each with its distance."""
    depths = dict.fromkeys(starts, 0)
    for path in starts:
        for following in edges.get(path, ()) if depths[path] < DEPTH_LIMIT else ():
            if following not in depths:
                depths[following] = depths[path] + 1
                starts.append(following)
    return depths


def _shared(document: Document | None) -> object:
    """All that other files can depend on. It holds no positions, so most keystrokes leave it as it is."""
    return document and (
        [(include.names, include.is_markup) for include in document.includes],
        {name: variable.block.text for name, variable in document.variables.items()},
        document.undefined,
    )
