"""A file of a team's decisions: JSON Lines, so that branches merge line by line.

Lines are only ever inserted or, on request, removed. All others stay as they are, with any keys that we do not know.
"""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from heapq import merge
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import msgspec

from coherence_ls.project.problem import RefusalError
from coherence_ls.project.writing import bytes_or_nothing, line_end, write_atomically

_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_BYTE_ORDER_MARK = "\ufeff"


class _Record(Protocol):
    @property
    def file(self) -> str: ...

    @property
    def id(self) -> str: ...


Record = TypeVar("Record", bound=_Record)


@dataclass(frozen=True)
class _Line(Generic[Record]):
    text: str  # with its ending
    record: Record | None  # None for the version and for a blank line

    @property
    def order(self) -> tuple[str, str]:
        return (self.record.file, self.record.id) if self.record else ("", "")


@dataclass(frozen=True)
class Journal(Generic[Record]):
    name: str  # of the file
    version: int
    type: type[Record]
    noun: str  # "a waiver"

    @property
    def merge_rule(self) -> str:
        """A line for .gitattributes, with which git keeps the lines of both branches."""
        return f"{self.name} merge=union"

    def read(self, path: Path) -> list[Record]:
        """A missing file holds none. Raises UnreadableError or OSError."""
        return [line.record for line in self._parse(bytes_or_nothing(path)) if line.record]

    def add(self, path: Path, records: Iterable[Record], *, overrule: bool = False) -> None:
        """Insert each at its place in the order. One whose id is there already is left out, unless `overrule`."""
        data, fresh = bytes_or_nothing(path), {record.id: record for record in records}
        lines = [line for line in self._parse(data) if not (overrule and line.record and line.record.id in fresh)]
        ending = line_end(data.decode())
        if not any(line.text.strip() for line in lines):
            lines = [_Line(json.dumps({"version": self.version}) + ending, None)]
        if not lines[-1].text.endswith(("\n", "\r")):
            lines[-1] = _Line(lines[-1].text + ending, lines[-1].record)
        known = {line.record.id for line in lines if line.record}
        new = [
            _Line(json.dumps(msgspec.to_builtins(record), ensure_ascii=False) + ending, record)
            for record in fresh.values()
            if record.id not in known
        ]
        if new:
            _write(path, merge(lines, sorted(new, key=lambda line: line.order), key=lambda line: line.order), data)

    def remove(self, path: Path, ids: Collection[str]) -> None:
        data = bytes_or_nothing(path)
        _write(path, (line for line in self._parse(data) if not line.record or line.record.id not in ids), data)

    def _parse(self, data: bytes) -> list[_Line[Record]]:
        try:
            texts = [line.decode() for line in data.removeprefix(_BYTE_ORDER_MARK.encode()).splitlines(keepends=True)]
        except UnicodeDecodeError as error:
            raise RefusalError("is not in UTF-8: save it as UTF-8") from error
        for number, text in enumerate(texts, 1):
            if text.startswith(_CONFLICT_MARKERS):
                raise RefusalError(
                    f"line {number} is the marker of a merge conflict: keep the lines of both sides and delete the"
                    f" markers. With `{self.merge_rule}` in .gitattributes, git does that itself"
                )
        lines = [_Line(text, self._record(number, text)) for number, text in enumerate(texts, 1)]
        if any(line.record for line in lines) and all(line.record or not line.text.strip() for line in lines):
            raise RefusalError(f'has lost its format version: make its first line {{"version": {self.version}}}')
        return lines

    def _record(self, number: int, text: str) -> Record | None:
        if not text.strip():
            return None
        try:
            entry = msgspec.json.decode(text, type=dict)
            if "version" not in entry:
                return msgspec.convert(entry, self.type)
        except (msgspec.DecodeError, RecursionError) as error:
            raise RefusalError(f"line {number} is not {self.noun}: {error}") from error
        if entry["version"] != self.version:
            raise RefusalError(
                f"has format version {entry['version']!r}, and this release reads version {self.version}:"
                " upgrade coherence-ls"
            )
        return None


def _write(path: Path, lines: Iterable[_Line[Record]], old: bytes) -> None:
    mark = _BYTE_ORDER_MARK if old.startswith(_BYTE_ORDER_MARK.encode()) else ""
    text = mark + "".join(line.text for line in lines)
    write_atomically(path, text.encode(errors="replace"), replacing=old)
