"""Paragraphs, hanging lists and "term: meaning" entries in plain text."""

import re

from coherence_ls.model.document import BlockKind, MarkKind
from coherence_ls.readers.builder import BlockBuilder
from coherence_ls.readers.labels import BULLET, ENUMERATOR, is_phrase
from coherence_ls.readers.plain.lines import Line, copy_lines

Indents = tuple[int, ...]
"""Where the marker of each open list item stands."""

_BULLET = re.compile(r"(?:[-*+•·–▪◦]|o(?=  | [A-Z])) +(?=\S)")
_NUMBERED = re.compile(r"\d{1,3}(?:\.\d{1,3})+\.? +[A-Z][a-z ]")
_KEY = re.compile(r"[^\W\d][\w ()/,'’-]{0,60}(?::| =) +\S")
_LEADER = re.compile(r" ?(?:\.{4,}+|(?:\. ){4,}+\.?) ?(?=\S)")
_TERM = re.compile(r"[^\s\[](?:\S| (?! )){0,40}+(?P<gap>  ++)")
_USUAL_WIDTH = 60
_UNWRAPPED = 130
_DEEPEST = 12


def is_item(line: Line) -> bool:
    return _BULLET.match(line.text) is not None or ENUMERATOR.match(line.text) is not None


def enclosing(indents: Indents, line: Line) -> Indents:
    """The items that hold a block which starts with this line."""
    return tuple(indent for indent in indents if indent < line.indent)[:_DEEPEST] if indents else ()


def add_prose(builder: BlockBuilder, lines: list[Line], indents: Indents) -> Indents:
    paragraphs = _paragraphs(lines)
    has_fields = sum(_KEY.match(paragraph[0].text) is not None for paragraph in paragraphs) > 1
    for paragraph in paragraphs:
        first = paragraph[0]
        indents = enclosing(indents, first)
        if is_item(first):
            indents += (first.indent,)
            bullet = _BULLET.match(first.text)
            builder.open(BlockKind.ITEM, first.start, len(indents), BULLET if bullet else "")
            if bullet:
                paragraph[0] = first.between(first.indent + bullet.end(), first.width)
        elif has_fields and _KEY.match(first.text):
            builder.open(BlockKind.FIELD, first.start, len(indents))
        else:
            builder.open(BlockKind.PARAGRAPH, first.start, len(indents))
            paragraph = _without_term(builder, paragraph)
        copy_lines(builder, paragraph)
    builder.close()
    return indents


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    width = max(_USUAL_WIDTH, *(line.width for line in lines))
    paragraphs = [[lines[0]]]
    for line in lines[1:]:
        if _starts_paragraph(line, paragraphs[-1], width):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _starts_paragraph(line: Line, paragraph: list[Line], width: int) -> bool:
    first, last = paragraph[0], paragraph[-1]
    has_room = last.width + len(line.text.partition(" ")[0]) < min(width, 100) * 0.75
    has_ended = last.text[-1] in ".:;"
    if is_item(line):
        hangs = line.indent > first.indent and not has_ended
        return has_room or last.text[-1] == ":" or (is_item(first) and not hangs) or line.indent > last.indent
    if line.indent > first.indent and (len(paragraph) == 1 or line.indent == last.indent):
        return False
    if line.indent < last.indent and len(paragraph) > 1:
        return True
    are_fields = _KEY.match(line.text) and _KEY.match(last.text) and (has_room or last is first)
    if are_fields or ("...." in line.text and "...." in last.text):
        return True
    if has_ended and (last.width > _UNWRAPPED or _NUMBERED.match(line.text)):
        return True
    return has_room and line.text[0].isupper() and last.text[-1] != ","


def _without_term(builder: BlockBuilder, lines: list[Line]) -> list[Line]:
    """Add the term that a hanging paragraph explains as its title, and give back the rest."""
    first = lines[0]
    if len(lines) == 1:
        leader = _LEADER.search(first.text, 1, 100) if ".." in first.text or ". . " in first.text else None
        gap = leader and leader.span()
    elif lines[1].indent <= first.indent or _NUMBERED.match(first.text):
        gap = None
    elif (term := _TERM.match(first.text)) and first.indent + term.end() == lines[1].indent:
        gap = term.span("gap")
    else:
        stands_alone = first.width < 45 and lines[1].text[0].isupper() and first.text[0] != "["
        gap = (len(first.text), len(first.text)) if stands_alone and not _KEY.match(first.text) else None
    if not gap or not is_phrase(first.text[: gap[0]]):
        return lines
    end = first.start + gap[0]
    builder.begin_mark(MarkKind.STRONG)
    builder.copy(first.start, end)
    builder.end_mark(MarkKind.STRONG)
    if first.text[gap[0] - 1] not in ".:":
        builder.put(":", end, end)
    builder.put(" ", end, first.start + gap[1])
    return [first.between(first.indent + gap[1], first.width), *lines[1:]]
