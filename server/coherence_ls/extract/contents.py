"""Recognise a table of contents that is written as an ordinary table or as prose, as a converted PDF has it."""

import re
from collections.abc import Sequence

from coherence_ls.model.context import Context
from coherence_ls.model.document import Block
from coherence_ls.readers.words import words

_TITLES = words("contents")
_PAGE = r"(?P<page>\d{1,4}|[ivx]{1,6})"
_ENDS_IN_PAGE = re.compile(rf"(?<![\w,/:-])(?<!\d\.){_PAGE}$")
_LEADS_TO_PAGE = re.compile(rf"(?:(?:\. ?){{4}}|…… ?){_PAGE}$")  # "Scope ....... 7"
_ENDING = 16  # characters
_FEWEST_ENTRIES = 3


def is_entry(block: Block, context: Context) -> bool:
    """Whether a paragraph or an item ends in the number of a page. "Mass ..... 7" alone may well be a value."""
    if _LEADS_TO_PAGE.search(block.text[-_ENDING:]):
        return "." in block.label or _is_under_title(context.headings[-2:])
    is_numbered = "." in block.label and _is_under_title(context.headings[-1:])
    return is_numbered and _ENDS_IN_PAGE.search(block.text[-_ENDING:]) is not None


def lists_pages(cells: Sequence[Block], around: Context) -> bool:
    """Whether the rows of a table end in page numbers. The contents of a box have a header, and are in no order."""
    if not _is_under_title(around.headings[-2:]):
        return False
    endings = list({block.cell.row: block.text for block in cells if block.cell and block.text}.values())
    if endings and endings[0].lower() in words("pages"):
        return True
    found = [_ENDS_IN_PAGE.search(text[-_ENDING:]) for text in endings]
    pages = [int(each["page"]) for each in found if each and each["page"].isdecimal()]
    is_rising = len(set(pages)) >= _FEWEST_ENTRIES and pages == sorted(pages)
    return is_rising and found[0] is not None and found.count(None) * 4 <= len(found)


def _is_under_title(headings: Sequence[str]) -> bool:
    return any(heading.lower() in _TITLES for heading in headings)
