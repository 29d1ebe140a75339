"""Read projects whose labels stand in their text. `rules/training/README.md` gives the format."""

import re
from dataclasses import dataclass
from pathlib import Path

_MARK = re.compile(r"«([^«»|]*)\|([^«»]*)»")
TRAP = "trap"


@dataclass(frozen=True)
class Label:
    start: int
    end: int
    name: str
    type: str  # of fault, or "trap"; empty for a value that is right
    fix: str

    @property
    def is_fault(self) -> bool:
        return self.type not in ("", TRAP)


@dataclass(frozen=True)
class MarkedFile:
    name: str  # from the project's root
    text: str  # without the marks
    labels: tuple[Label, ...]

    @property
    def is_standard(self) -> bool:
        return self.name.startswith("standards/")

    def label_at(self, start: int, end: int) -> Label | None:
        return next((label for label in self.labels if label.start < end and start < label.end), None)


def read_project(folder: Path) -> list[MarkedFile]:
    paths = sorted(path for part in ("standards", "docs") for path in (folder / part).glob("*"))
    return [unmark(path.relative_to(folder).as_posix(), path.read_text(encoding="utf-8")) for path in paths]


def unmark(name: str, marked: str) -> MarkedFile:
    labels: list[Label] = []
    removed = 0
    for mark in _MARK.finditer(marked):
        start = mark.start() - removed
        parameter, kind, fix, *_ = f"{mark[2]}||".split("|")
        labels.append(Label(start, start + len(mark[1]), parameter, kind, fix))
        removed += len(mark[0]) - len(mark[1])
    return MarkedFile(name, _MARK.sub(r"\1", marked), tuple(labels))


def same_thing(one: str, other: str) -> bool:
    """Whether two names are equal, or one continues the other."""
    return bool(one and other) and (f"{one}/".startswith(f"{other}/") or f"{other}/".startswith(f"{one}/"))
