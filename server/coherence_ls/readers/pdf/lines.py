"""Gather words into lines, in the order in which they are drawn. That is nearly always the order of reading."""

import re
from collections.abc import Iterable

from coherence_ls.readers.pdf.shapes import Line, Word

_RAISED = str.maketrans("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
_INDEX = re.compile(r"[-−–+(),\d]+")
# In multiples of the type size:
_SAME_LINE, _RISE, _SPACE = 0.6, 0.15, 0.15


def lines_of(words: Iterable[Word], page: int) -> list[Line]:
    rows: list[list[Word]] = []
    for word in words:
        if rows and _follows(word, rows[-1][-1]):
            rows[-1].append(_placed(word, rows[-1][-1]))
        else:
            rows.append([word])
    return [Line(row, page) for row in rows]


def lines_by_place(words: Iterable[Word], page: int) -> list[Line]:
    """From the top down, and each across all columns."""
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if not rows or word.baseline - rows[-1][0].baseline >= _SAME_LINE * word.style.size:
            rows.append([])
        rows[-1].append(word)
    return [line for row in rows for line in lines_of(sorted(row, key=lambda word: word.left), page)]


def _follows(word: Word, last: Word) -> bool:
    if word.sideways and not word.spaced:
        return True
    size = max(word.style.size, last.style.size)
    return abs(word.baseline - last.baseline) < _SAME_LINE * size and word.left > last.left


def _placed(word: Word, last: Word) -> Word:
    """A raised number is written as one, so that m2, 106 and a footnote's mark are not misread."""
    size = last.style.size
    spaced = word.spaced or word.left - last.right > _SPACE * size
    is_raised = word.style.size < size and last.baseline - word.baseline > _RISE * size
    if is_raised and _INDEX.fullmatch(word.text):
        return word._replace(text=word.text.translate(_RAISED), spaced=word.left - last.right > _SPACE * size)
    return word if spaced == word.spaced else word._replace(spaced=spaced)
