"""The rows of a parameter table: term, operator, value, unit, other names."""

import re
from collections.abc import Sequence

from coherence_ls import knowledge
from coherence_ls.model.document import Block, BlockKind, Piece
from coherence_ls.model.parameter import Parameter
from coherence_ls.model.statement import Force
from coherence_ls.model.values import Operator
from coherence_ls.readers.sheets.delimited import Field, Row
from coherence_ls.readers.sheets.header import Header, find_header, plain_name
from coherence_ls.readers.sheets.numbers import BadCellError, Notation

VERSION = 1

_WORDS = knowledge.table("parameters.toml")
_OPERATORS = {plain_name(word): Operator(name) for name, words in _WORDS["operators"].items() for word in words}
_SEPARATOR = re.compile(r"[;|\r\n]")
_NO_UNIT = ("", "-", "–", "—")
_LONGEST_TITLE = 30  # rows


def parameter_header(rows: Sequence[Row]) -> Header | None:
    texts = ([field.text for field in row] for row in rows[:_LONGEST_TITLE])
    header = find_header(texts, _WORDS["columns"], required=("term", "value"))
    # "Name" and "value" alone also head lists of codes, which bind nobody.
    return header if header and (len(header.columns) > 2 or _is_named_term(rows[header.row], header)) else None


def _is_named_term(row: Row, header: Header) -> bool:
    return plain_name(row[header.columns["term"]].text) == "term"


def spelling(operator: Operator) -> str:
    written: str = _WORDS["operators"][operator][0]
    return written


def parameter_block(row: Row, header: Header, notation: Notation) -> Block | None:
    """Offsets count from the row's first cell. None for a remark, the title of a group, or a repeated header."""
    texts = [field.text for field in row]
    cells = {column: " ".join(header.cell(texts, column).split()) for column in _WORDS["columns"]}
    if not (cells["value"] or (cells["term"] and (cells["operator"] or cells["unit"]))) or parameter_header([row]):
        return None
    _check(cells)
    term, value = row[header.columns["term"]], row[header.columns["value"]]
    parts = [
        (cells["term"], term),
        (": ", Field("", value.start, value.start)),
        (cells["value"] if value.is_number else notation.plain(cells["value"]), value),
        ("" if cells["unit"] in _NO_UNIT else f" {cells['unit']}", Field("", value.end, value.end)),
    ]
    parameter = Parameter(
        names=tuple(dict.fromkeys((cells["term"], *_names(header.cell(texts, "other names"))))),
        value_start=sum(len(part) for part, _ in parts[:2]),
        value_end=sum(len(part) for part, _ in parts[:3]),
        operator=_OPERATORS.get(plain_name(cells["operator"])),
        force=Force(cells["force"].lower() or Force.REQUIREMENT),
        clause=cells["clause"],
        when=_items(notation.plain(cells["when"])),
        measured_as=cells["measured as"],
        part_of=cells["part of"],
        keywords=cells["keywords"],
        sentence_words=cells["sentence words"],
        heading_words=cells["heading words"],
        background_words=cells["background words"],
    )
    text, pieces = "", []
    for part, field in parts:
        if part:
            pieces.append(Piece(len(text), len(text + part), field.start - row[0].start, field.end - row[0].start))
            text += part
    return Block(BlockKind.FIELD, text, tuple(pieces), parameter=parameter)


def _check(cells: dict[str, str]) -> None:
    if cells["table format"] not in ("", str(VERSION)):
        raise BadCellError(f'has table format "{cells["table format"]}", and this release reads format {VERSION}')
    for column in ("term", "value"):
        if not cells[column] or (column == "value" and cells[column].lower() in _WORDS["no_value"]):
            raise BadCellError(f"has no {column}: fill it in, or delete the row")
    if cells["value"].startswith(("=", "#")) and cells["value"].endswith((")", "!", "?", "N/A")):
        raise BadCellError(f'"{cells["value"]}" is a formula or its error: write the value')
    if cells["operator"] and plain_name(cells["operator"]) not in _OPERATORS:
        raise BadCellError(f'"{cells["operator"]}" is no operator: use {", ".join(map(spelling, Operator))}')
    if cells["force"] and cells["force"].lower() not in list(Force):
        raise BadCellError(f'"{cells["force"]}" is no force: use {", ".join(Force)}')


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(item.split()) for item in _SEPARATOR.split(cell))))


def _names(cell: str) -> tuple[str, ...]:
    """Commas separate names only where nothing else does."""
    return _items(cell if _SEPARATOR.search(cell) else cell.replace(",", ";"))
