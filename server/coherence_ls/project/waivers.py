"""The file of accepted findings: JSON Lines, so that branches merge line by line.

Lines are only ever inserted or, on request, removed. All others stay as they are, with any keys that we do not know.
"""

import json
from collections.abc import Collection, Iterable
from heapq import merge
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from coherence_ls.project.problem import RefusalError
from coherence_ls.project.writing import bytes_or_nothing, line_end, write_atomically

FILE_NAME = "coherence-waivers.jsonl"
VERSION = 1
MERGE_RULE = f"{FILE_NAME} merge=union"
"""A line for .gitattributes, with which git keeps the waivers of both branches."""

_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_BYTE_ORDER_MARK = "\ufeff"


class Waiver(Struct, frozen=True, kw_only=True, omit_defaults=True):
    file: str  # from the root, with "/"
    id: str  # of the finding: this alone is matched
    code: str = ""
    text: str = ""
    against: str = ""  # the file that holds the other passage
    reason: str
    message: str = ""  # what was accepted, for whoever reviews the change


class _Line(NamedTuple):
    text: str  # with its ending
    waiver: Waiver | None  # None for the version and for a blank line


def read(path: Path) -> list[Waiver]:
    """A missing file holds none. Raises UnreadableError or OSError."""
    return [line.waiver for line in _parse(bytes_or_nothing(path)) if line.waiver]


def add(path: Path, waivers: Iterable[Waiver]) -> None:
    """Insert each at its place in the order, unless its finding is waived already."""
    data = bytes_or_nothing(path)
    lines, ending = _parse(data), line_end(data.decode())
    if not any(line.text.strip() for line in lines):
        lines = [_Line(json.dumps({"version": VERSION}) + ending, None)]
    if not lines[-1].text.endswith(("\n", "\r")):
        lines[-1] = lines[-1]._replace(text=lines[-1].text + ending)
    known = {line.waiver.id for line in lines if line.waiver}
    fresh = {waiver.id: waiver for waiver in waivers if waiver.id not in known}
    new = [_Line(json.dumps(msgspec.to_builtins(each), ensure_ascii=False) + ending, each) for each in fresh.values()]
    if new:
        _write(path, merge(lines, sorted(new, key=_order), key=_order), data)


def remove(path: Path, ids: Collection[str]) -> None:
    data = bytes_or_nothing(path)
    _write(path, (line for line in _parse(data) if not line.waiver or line.waiver.id not in ids), data)


def _order(line: _Line) -> tuple[str, str]:
    return (line.waiver.file, line.waiver.id) if line.waiver else ("", "")


def _write(path: Path, lines: Iterable[_Line], old: bytes) -> None:
    mark = _BYTE_ORDER_MARK if old.startswith(_BYTE_ORDER_MARK.encode()) else ""
    text = mark + "".join(line.text for line in lines)
    write_atomically(path, text.encode(errors="replace"), replacing=old)


def _parse(data: bytes) -> list[_Line]:
    try:
        texts = [line.decode() for line in data.removeprefix(_BYTE_ORDER_MARK.encode()).splitlines(keepends=True)]
    except UnicodeDecodeError as error:
        raise RefusalError("is not in UTF-8: save it as UTF-8") from error
    for number, text in enumerate(texts, 1):
        if text.startswith(_CONFLICT_MARKERS):
            raise RefusalError(
                f"line {number} is the marker of a merge conflict: keep the lines of both sides and delete the"
                f" markers. With `{MERGE_RULE}` in .gitattributes, git does that itself"
            )
    lines = [_Line(text, _entry(number, text)) for number, text in enumerate(texts, 1)]
    if any(line.waiver for line in lines) and all(line.waiver or not line.text.strip() for line in lines):
        raise RefusalError(f'has lost its format version: make its first line {{"version": {VERSION}}}')
    return lines


def _entry(number: int, text: str) -> Waiver | None:
    if not text.strip():
        return None
    try:
        entry = msgspec.json.decode(text, type=dict)
        if "version" not in entry:
            return msgspec.convert(entry, Waiver)
    except msgspec.DecodeError as error:
        raise RefusalError(f"line {number} is not a waiver: {error}") from error
    if entry["version"] != VERSION:
        raise RefusalError(
            f"has format version {entry['version']!r}, and this release reads version {VERSION}: upgrade coherence-ls"
        )
    return None
