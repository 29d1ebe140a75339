"""Read the catalogues and the aliases that the configuration names."""

import gzip
import zlib
from io import BytesIO
from pathlib import Path

from coherence_ls import knowledge
from coherence_ls.checks.references.catalogue import Catalogue, Register, RfcIndex
from coherence_ls.project.boundary import confine
from coherence_ls.project.config import Config, absolute
from coherence_ls.project.files import StandardsEntry
from coherence_ls.project.loading import Stamp, stamp
from coherence_ls.project.problem import Problem, RefusalError, cause
from coherence_ls.readers.decoding import SIZE_LIMIT, check_size, read_bytes, tidy

_COLUMNS = ("designation", "title", "status", "replacement")


class Catalogues:
    def __init__(self, config: Config) -> None:
        self.paths = [str(absolute(config.root / name)) for name in config.options.catalogues]
        self.problems: list[Problem] = []
        self._aliases = {name: StandardsEntry(config.root, files) for name, files in config.options.aliases.items()}
        self._root = config.root
        self._stamps: list[Stamp] = []
        self._read: list[Catalogue] = []

    def current(self) -> list[Catalogue]:
        """The same objects, until one of the files changes."""
        stamps = list(map(stamp, self.paths))
        if stamps != self._stamps:
            self._stamps, self._read, self.problems = stamps, [], []
            for path in self.paths:
                try:
                    confine(path, self._root)
                    self._read.append(_read(Path(path)))
                except Exception as error:
                    self.problems.append(Problem(path, cause(error)))
        return self._read

    def aliases(self, path: str) -> tuple[str, ...]:
        return tuple(name for name, files in self._aliases.items() if files.holds(path))


def _read(path: Path) -> Catalogue:
    return _rfc_index(path) if path.suffix.lower() in (".txt", ".gz") else _register(path)


def _rfc_index(path: Path) -> RfcIndex:
    data = read_bytes(path)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(SIZE_LIMIT + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise RefusalError("is a damaged gzip file: download it again") from error
        check_size(len(data))
    if b"(Format:" not in data:
        raise RefusalError("is not the RFC index: a register of standards must be a CSV, TSV or XLSX file")
    return RfcIndex(data.decode(errors="replace"))


def _register(path: Path) -> Register:
    from coherence_ls.readers.sheets import find_header, read_rows

    rows = read_rows(path)
    for file in sorted(knowledge.RULES.glob("*/references.toml")):
        language = file.parent.name
        names = knowledge.table(f"{language}/{file.name}")["register"]
        for needed in ("status", "replacement", "title"):
            if header := find_header(rows, {column: names[column] for column in _COLUMNS}, ("designation", needed)):
                cells = ([tidy(header.cell(row, column)) for column in _COLUMNS] for row in rows[header.row + 1 :])
                return Register(cells, language)
    raise RefusalError(f"has no header row: name the columns {', '.join(_COLUMNS)}")
