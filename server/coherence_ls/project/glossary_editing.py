"""Add a name to the project's glossary, and start a glossary if there is none."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from coherence_ls.checks.concepts import undefined_acronym
from coherence_ls.model.concepts import GlossaryEntry
from coherence_ls.model.finding import Finding
from coherence_ls.project.boundary import confine
from coherence_ls.project.config import Config
from coherence_ls.project.glossary import as_csv, header_of, read_glossary
from coherence_ls.project.problem import RefusalError
from coherence_ls.project.writing import bytes_or_nothing, encode_like, line_end, write_atomically
from coherence_ls.readers.decoding import decode

_FILE_NAME = "glossary.csv"
_OPENING_COMMENTS = re.compile(r"(?:#.*\n)*")
_OUR_TABLE = re.compile(r"^[ \t]*\[tool\.coherence\].*\n", re.MULTILINE)


class Addition(NamedTuple):
    term: str
    synonym: str = ""


def addition_for(finding: Finding, written: str) -> Addition | None:
    """What would make a finding's words right. A variant joins the established name, or it would oust that."""
    if finding.code == undefined_acronym.CHECK.code:
        return Addition(written)
    return Addition(finding.names.established, finding.names.stray) if finding.names else None


def add_to_glossary(config: Config, addition: Addition) -> Path:
    """Gives the glossary's file. Raises UnreadableError or OSError."""
    path = config.root / (config.options.glossary or _FILE_NAME)
    confine(path, config.root)
    if path.suffix.lower() not in (".csv", ".tsv"):
        raise RefusalError(f"only a glossary in CSV or TSV can be added to, and {path.name} is neither")
    if data := bytes_or_nothing(path):
        read_glossary(path)  # refuses a later format
        old = decode(data)
        new = encode_like(data, old, _with(old, addition))
    else:
        new = as_csv([GlossaryEntry(addition.term, (addition.synonym,) if addition.synonym else ())]).encode()
    write_atomically(path, new, replacing=data)
    if not config.options.glossary:
        _name_in_configuration(config)
    return path


def _with(text: str, addition: Addition) -> str:
    """Only the term's own row is written anew."""
    from coherence_ls.readers.sheets import escaped
    from coherence_ls.readers.sheets.delimited import split

    delimiter, rows = split(text)
    header = header_of([[field.text for field in row] for row in rows])
    if addition.synonym and "synonyms" not in header.columns:
        raise RefusalError("the glossary has no column of synonyms")
    cells = [""] * len(rows[header.row])
    cells[header.columns["term"]] = addition.term
    before, after = text.rstrip("\r\n") + line_end(text), line_end(text)
    for row in rows[header.row + 1 :]:
        if header.cell([field.text for field in row], "term").lower() == addition.term.lower():
            cells = [field.text for field in row] + [""] * (len(cells) - len(row))
            before = text[: max(text.rfind(end, 0, row[0].start) for end in "\r\n") + 1]
            after = text[row[-1].end :][len(re.split("[\r\n]", text[row[-1].end :], maxsplit=1)[0]) :]
    if addition.synonym:
        column = header.columns["synonyms"]
        cells[column] = "; ".join(filter(None, (cells[column], addition.synonym)))
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter, lineterminator="\r\n").writerow(map(escaped, cells))
    return before + line.getvalue().removesuffix("\r\n") + after


def _name_in_configuration(config: Config) -> None:
    file, setting = config.file or config.root / "coherence.toml", f'glossary = "{_FILE_NAME}"'
    data = bytes_or_nothing(file)
    old = decode(data) if data else ""
    place = (_OUR_TABLE.search if file.name == "pyproject.toml" else _OPENING_COMMENTS.match)(old)
    if not place or (config.options.exclude and not config.file):  # a new file would widen a stray file's project
        raise RefusalError(f"{_FILE_NAME} is written, but counts only once {setting} is in the configuration")
    new = old[: place.end()] + setting + line_end(old) + old[place.end() :]
    write_atomically(file, encode_like(data, old, new) if data else new.encode(), replacing=data)
