"""Which editions exist and what replaced them, from the RFC index and from registers of standards."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from coherence_ls.extract.references.designations import find_designations
from coherence_ls.extract.references.grammar import YEAR, grammar

_OBSOLETED_BY = re.compile(r"\(Obsoleted by ([^)]*)\)")
_FIRST_AUTHOR = re.compile(r"\. (?=[A-Z][a-z]?[.-])")
_DATE = re.compile(rf"({YEAR})\. \(Format")


class Record(Struct, frozen=True):
    name: str  # "ISO 9001"
    edition: int = 0
    title: str = ""
    is_retired: bool = False
    successors: tuple[str, ...] = ()  # as they would be cited
    year: int = 0  # of publication


class Catalogue(Protocol):
    def records(self, name: str) -> list[Record]:
        """The editions of a designation."""


class RfcIndex:
    """The RFC Editor's rfc-index.txt. Only the entries that are asked for are parsed."""

    def __init__(self, text: str) -> None:
        self._text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
        self._records: dict[str, list[Record]] = {}

    def records(self, name: str) -> list[Record]:
        series, _, number = name.partition(" ")
        if series == "RFC" and name not in self._records:
            self._records[name] = self._read(number)
        return self._records.get(name, [])

    def _read(self, number: str) -> list[Record]:
        start = self._text.find(f"\n{number:0>4} ")
        start = self._text.find(f"\n{number} ") if start < 0 else start
        end = self._text.find("\n\n", start + 1)
        entry = " ".join(self._text[start : end if end > 0 else None].split()[1:]) if start >= 0 else ""
        if not (date := _DATE.search(entry)):
            return []
        replaced = _OBSOLETED_BY.search(entry)
        successors = tuple(f"RFC {int(found)}" for found in re.findall(r"RFC ?(\d+)", replaced[1] if replaced else ""))
        title = _FIRST_AUTHOR.split(entry[: date.start()])[0]
        return [Record(f"RFC {number}", 0, title, bool(successors), successors, int(date[1]))]


class Register:
    """A team's own list of standards."""

    def __init__(self, rows: Iterable[Sequence[str]], language: str) -> None:
        """Each row holds a designation, a title, a status and a replacement."""
        words = grammar(language)
        retired = tuple(words.words["register"]["retired"])
        self._records: dict[str, list[Record]] = {}
        for designation, title, status, replacement in rows:
            successors = [replacement[found.start : found.end] for found in find_designations(replacement, words)]
            is_retired = status.lower().startswith(retired) or bool(successors and not status)
            for found in find_designations(designation.upper(), words)[:1]:
                record = Record(found.name, found.edition, title, is_retired, tuple(successors))
                self._records.setdefault(found.name, []).append(record)

    def records(self, name: str) -> list[Record]:
        return self._records.get(name, [])
