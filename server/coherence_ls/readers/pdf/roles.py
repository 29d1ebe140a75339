"""Decide what each paragraph is: a heading, a list item, a listing, an entry in the contents or prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coherence_ls.model.document import BlockKind
from coherence_ls.readers.labels import CAPTION, ENUMERATOR, heading_label, is_phrase
from coherence_ls.readers.pdf.markers import BULLET, CLAUSE_NUMBER, LEADER
from coherence_ls.readers.pdf.paragraphs import Paragraph
from coherence_ls.readers.pdf.shapes import Line, Style, Table
from coherence_ls.readers.words import words

_CONTENTS = words("contents")
_ENDS_IN_PAGE = re.compile(r" (?:\d{1,4}|[ivx]{1,6})$")
_LARGER = 1.12  # than the body's type
_LONGEST_HEADING = 200
_INDENT = 4.0  # points


class Part(NamedTuple):
    kind: BlockKind
    lines: Paragraph
    level: int = 0


def parts(found: list[Paragraph | Table], body: Style) -> Iterator[Part | Table]:
    headings = {id(each) for each in found if isinstance(each, list) and _is_heading(each, body)}
    sizes = sorted({round(each[0].size) for each in found if isinstance(each, list) and id(each) in headings})[::-1]
    indents: list[float] = []  # of the open lists
    in_contents = False
    for each in found:
        if isinstance(each, Table):
            if in_contents and _lists_pages(each):
                yield from (Part(BlockKind.CONTENTS, row) for row in _rows(each))
            else:
                yield each
            continue
        text = " ".join(line.text for line in each)
        if LEADER.search(text) or (in_contents and _is_entry(each, text)):
            yield Part(BlockKind.CONTENTS, each)
            continue
        in_contents = text.lower().rstrip(":") in _CONTENTS or (in_contents and _is_group_title(each, text, sizes))
        if id(each) in headings:
            indents.clear()
            depth = label["label"].count(".") if (label := heading_label(_without_bullet(text))) else 0
            yield Part(BlockKind.HEADING, each, max(sizes.index(round(each[0].size)), depth) + 1)
        elif all(line.fixed_width for line in each) and not body.fixed_width:
            yield Part(BlockKind.CODE, each)
        else:
            yield _prose(each, text, indents)


def _is_heading(lines: Paragraph, body: Style) -> bool:
    """Unnumbered bold type of the body's size stays a paragraph, which `labels` takes for a title."""
    text = _without_bullet(" ".join(line.text for line in lines))
    if len(text) > _LONGEST_HEADING or not any(map(str.isalpha, text)) or LEADER.search(text):
        return False
    is_sentence = text.endswith((".", ",", ";", ":")) and not is_phrase(text)
    if lines[0].size >= _LARGER * body.size:
        return not is_sentence and not text[0].islower()
    is_numbered = heading_label(text) and not ENUMERATOR.match(text) and not CAPTION.match(text)
    return bool(is_numbered) and lines[0].size >= body.size and not is_sentence and all(line.bold for line in lines)


def _without_bullet(text: str) -> str:
    return text[found.end() :] if (found := BULLET.match(text)) else text


def _is_entry(lines: Paragraph, text: str) -> bool:
    return bool(_ENDS_IN_PAGE.search(text)) and len(lines[-1].fragments[-1]) == 1


def _is_group_title(lines: Paragraph, text: str, sizes: list[int]) -> bool:
    """A line in the contents that has no page number."""
    return is_phrase(text) and not text.endswith(".") and round(lines[0].size) not in sizes[:2]


def _lists_pages(table: Table) -> bool:
    return all(_ENDS_IN_PAGE.search(f" {row[-1].text}") for row in _rows(table))


def _rows(table: Table) -> list[list[Line]]:
    rows: dict[int, list[Line]] = {}
    for cell, lines in table.cells:
        rows.setdefault(cell.row, []).extend(lines)
    return [row for row in rows.values() if row]


def _prose(lines: Paragraph, text: str, indents: list[float]) -> Part:
    is_item = bool(BULLET.match(text) or ENUMERATOR.match(text))
    if CLAUSE_NUMBER.match(text):
        indents.clear()
    while indents and lines[0].left < indents[-1] + _INDENT:
        indents.pop()
    if is_item:
        indents.append(lines[0].left)
    return Part(BlockKind.ITEM if is_item else BlockKind.PARAGRAPH, lines, len(indents))
