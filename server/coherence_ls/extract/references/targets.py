"""What can be cited in a block: its number, its anchors, and itself as an entry in a list of references."""

import re
from collections.abc import Iterator
from functools import lru_cache

from coherence_ls.extract.references.grammar import KEY, Grammar, grammar, name_of
from coherence_ls.model.context import Context
from coherence_ls.model.document import PARAGRAPHS, PLACEHOLDER, Block, BlockKind, MarkKind
from coherence_ls.model.references import Entry, Listing, Part, Target
from coherence_ls.readers.labels import BULLET

_ENTRY_KEY = re.compile(rf"\[ ?({KEY.pattern}) ?\][.:]?(?: +|$)")
_QUOTED = re.compile(r"""["“]([^"“”]{6,200})["”]""")
_EQUATION = re.compile(rf"(?:{PLACEHOLDER}|[^=]{{1,40}}=.{{1,120}}) \((\d{{1,3}}(?:[.-]\d{{1,3}})?)\)")


def find_targets(block: Block, context: Context, words: Grammar) -> Iterator[Target]:
    if numbered := _numbered(block, context, words):
        yield numbered
    elif block.text.endswith(")") and (equation := _EQUATION.fullmatch(block.text)):
        yield Target(Part.EQUATION, name_of(equation[1]), equation[1])
    for mark in block.marks:
        if mark.kind is MarkKind.ANCHOR:
            yield Target(Part.ANCHOR, mark.target, mark.target)


def _numbered(block: Block, context: Context, words: Grammar) -> Target | None:
    is_titled = block.kind in (BlockKind.HEADING, BlockKind.CAPTION)
    title = (block.text if is_titled else block.text[: block.title_end]).replace(PLACEHOLDER, "").strip(" .:")
    word, _, number = block.label.rpartition(" ")
    if word[-1:].isdecimal():  # "Section 10 90 00"
        word, _, number = block.label.partition(" ")
    if block.kind is BlockKind.CAPTION:
        part = words.parts.get(word.lower())
        return Target(part, name_of(number), number, title) if part else Target(Part.TABLE, "", "", title)
    if not name_of(number) or block.kind is BlockKind.CONTENTS:
        return Target(Part.SECTION, "", "", title) if is_titled else None
    if word:
        return Target(words.parts.get(word.lower(), Part.SECTION), name_of(number), number, title)
    clause = context.clause.rpartition(" ")[2]
    if name_of(clause).endswith(name_of(number)) and (is_titled or clause != number or "." in number or title):
        # A heading "2" under "Chapter 1" is cited by its own number.
        return Target(Part.SECTION, name_of(clause), clause, title)
    is_bold_line = block.kind is BlockKind.PARAGRAPH and block.title_end == len(block.text)
    return Target(Part.SECTION, name_of(number), number, title) if is_titled or is_bold_line else None


def find_entry(block: Block, context: Context, language: str) -> Entry | None:
    text = block.text
    for mark in block.marks:
        if mark.kind is MarkKind.ENTRY:
            start = mark.end if mark.start == 0 and mark.end < len(text) else 0
            return Entry(Listing.MARKED, mark.target, text, start, _title(block))
    if block.kind not in (*PARAGRAPHS, BlockKind.CELL, BlockKind.FIELD) or (block.cell and block.cell.header):
        return None
    listing = _listing(context.headings[-2:], language)
    if listing and context.previous.endswith(":") and grammar(language).sample.search(context.previous):
        listing = None
    if key := _ENTRY_KEY.match(text):
        row = "".join(f" {cell.text}" for cell in context.row)
        if listing or (text[key.end() : key.end() + 1] or row[1:2]).isupper() or text.startswith('"', key.end()):
            return Entry(listing or Listing.LOOSE, key[1], text + row, key.end(), _title(block))
    if not listing:
        return None
    if block.label.isdecimal():
        return Entry(listing, block.label, text, 0, _title(block))
    if block.cell and not block.cell.column and text.isdecimal():
        return Entry(listing, text, " ".join(cell.text for cell in context.row), 0)
    return Entry(listing if block.label == BULLET else Listing.LOOSE, "", text, 0, _title(block))


@lru_cache(maxsize=4096)
def _listing(headings: tuple[str, ...], language: str) -> Listing | None:
    for heading in reversed(headings):
        if found := grammar(language).list_heading.fullmatch(heading):
            return Listing.CITED if found["cited"] else Listing.BACKGROUND
    return None


def _title(block: Block) -> str:
    if quoted := _QUOTED.search(block.text):
        return quoted[1].strip(" ,.")
    return next((block.text[mark.start : mark.end] for mark in block.marks if mark.kind is MarkKind.EMPHASIS), "")
