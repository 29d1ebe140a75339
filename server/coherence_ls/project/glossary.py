"""Read and write the glossary: a spreadsheet of preferred terms, or a TBX termbase."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from coherence_ls import knowledge
from coherence_ls.model.concepts import GlossaryEntry
from coherence_ls.project.boundary import confine
from coherence_ls.project.config import Config, absolute
from coherence_ls.project.loading import Stamp, stamp
from coherence_ls.project.problem import Problem, RefusalError, cause
from coherence_ls.readers.decoding import tidy

if TYPE_CHECKING:
    from coherence_ls.readers.sheets.header import Header

VERSION = 1
COLUMNS = ("term", "synonyms", "forbidden", "definition")
_VERSION_LINE = re.compile(r"#\s*coherence glossary,? version (\d{1,9})", re.IGNORECASE)
_SEPARATOR = re.compile(r"[;|\n]|, ")


class Glossary:
    """The project's glossary as it was last read. If it cannot be read, it is empty and there is a problem."""

    def __init__(self, config: Config) -> None:
        name = config.options.glossary
        self.path = str(absolute(config.root / name)) if name else None
        self.entries: list[GlossaryEntry] = []
        self.problems: list[Problem] = []
        self._root = config.root
        self._stamp: Stamp = None

    def reload(self) -> bool:
        """True if the entries have changed."""
        now = stamp(self.path) if self.path else None
        if self.path is None or (now is not None and now == self._stamp):
            return False
        self._stamp, before = now, self.entries
        try:
            confine(self.path, self._root)
            self.entries = read_glossary(Path(self.path))
            self.problems = [Problem(self.path, message) for message in _contradictions(self.entries)]
        except Exception as error:
            self.entries, self.problems = [], [Problem(self.path, cause(error))]
        return self.entries != before


def read_glossary(path: Path) -> list[GlossaryEntry]:
    """Raises UnreadableError or OSError."""
    if path.suffix.lower() in (".tbx", ".xml"):
        from coherence_ls.project.tbx import read_tbx

        return read_tbx(path)
    from coherence_ls.readers.sheets import read_rows

    return _entries(read_rows(path))


def as_csv(entries: Iterable[GlossaryEntry]) -> str:
    from coherence_ls.readers.sheets import escaped

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([f"# coherence glossary version {VERSION}", "", "", ""])
    writer.writerow(COLUMNS)
    for entry in entries:
        writer.writerow(
            map(escaped, (entry.term, "; ".join(entry.synonyms), "; ".join(entry.forbidden), entry.definition))
        )
    return text.getvalue()


def header_of(rows: Sequence[Sequence[str]]) -> "Header":
    from coherence_ls.readers.sheets import find_header

    names = [knowledge.table(f"{language}/concepts.toml")["glossary"] for language in knowledge.languages()]
    wanted = {column: [name for table in names for name in table[column]] for column in COLUMNS}
    if not (header := find_header(rows, wanted, required=["term"])):
        raise RefusalError(f"has no row that names the columns: {', '.join(COLUMNS)}")
    return header


def _entries(rows: Sequence[Sequence[str]]) -> list[GlossaryEntry]:
    if not rows:
        return []
    if (line := _VERSION_LINE.match(rows[0][0])) and int(line[1]) > VERSION:
        raise RefusalError(f"has format version {line[1]}, and this release reads version {VERSION}: upgrade coherence")
    header = header_of(rows)
    entries = []
    for row in rows[header.row + 1 :]:
        term, synonyms, forbidden, definition = (header.cell(row, column) for column in COLUMNS)
        if term:
            entries.append(GlossaryEntry(tidy(term), _names(synonyms), _names(forbidden), definition))
        elif synonyms or forbidden:
            raise RefusalError(f'has no term in the row of "{synonyms or forbidden}"')
    return entries


def _names(cell: str) -> tuple[str, ...]:
    return tuple(tidy(name) for name in _SEPARATOR.split(cell) if name.strip())


def _contradictions(entries: Sequence[GlossaryEntry]) -> Iterator[str]:
    allowed = {name for entry in entries for name in (entry.term, *entry.synonyms)}
    for name in sorted(allowed.intersection(name for entry in entries for name in entry.forbidden)):
        yield f'both allows and forbids "{name}"'
