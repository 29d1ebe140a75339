"""The words of a page, from PDFium."""

import re
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_int, create_string_buffer
from itertools import groupby
from math import atan2, degrees, hypot
from typing import Any

import pypdfium2.raw as pdfium

from coherence_ls.readers.pdf.shapes import Style, Word

_WORD = re.compile("[^\\s\ufffe\x02]+[\ufffe\x02]?")  # PDFium gives a hyphen at the end of a line as one of these two
_MAY_HOLD_INDEX = re.compile(r"\d")  # m2, 106, Kitchen(1)
_BOLD = re.compile(r"bold|black|heavy|demi|cmbx|sfbx|-medi(?!um)", re.IGNORECASE)
_ITALIC = re.compile(r"ital|oblique|cmti|-it$", re.IGNORECASE)
_FIXED_WIDTH = re.compile(r"courier|mono(?!type)|consol|menlo|cmtt|sftt|mplus1mn", re.IGNORECASE)
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
# Word sets these in the Symbol font, whose letters have no Unicode values.
_SYMBOLS = dict(zip("\uf0a3\uf0b3\uf0b1\uf0b0\uf0b4\uf06d\uf057\uf02d", "≤≥±°×µΩ−", strict=True))
_LETTERS = str.maketrans({"\ufffe": "-", "\x02": "-", **_LIGATURES, **_SYMBOLS})
_BOLD_WEIGHT = 600
_SAMPLES = 40
_TOUCHING = 0.8  # points


def upright(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point of a page whose text runs at this angle, as rightwards and downwards for its reader."""
    return {0: (x, -y), 90: (y, x), 180: (-x, y), 270: (-y, -x)}[angle]


class Letters:
    def __init__(self, text_page: Any) -> None:
        self._owner, self._page = text_page, text_page.raw  # the handle is freed with its owner
        count = text_page.count_chars()
        self._text: str = text_page.get_text_range()
        if len(self._text) != count:  # it left some out, so its offsets are not those of the letters
            codes = (pdfium.FPDFText_GetUnicode(self._page, index) for index in range(count))
            self._text = "".join(chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else " " for code in codes)
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y, self._flags = c_double(), c_double(), c_int()
        self._font = create_string_buffer(256)
        self._styles: dict[tuple[bytes, float], Style] = {}
        self._spans = [found.span() for found in _WORD.finditer(self._text)]
        angles = Counter(self._angle(start) for start, _ in self._spans[:: len(self._spans) // _SAMPLES + 1])
        self.angle = max((0, 90, 180, 270), key=angles.__getitem__)

    def words(self) -> Iterator[Word]:
        """Without those that run at a slant, as a watermark does."""
        for start, end in self._spans:
            # PDFium also breaks the line after an index, where there may be no space.
            spaced = self._text[start - 1 : start] != "\n" or self._text[start - 3 : start - 2] == " "
            turn = (self._angle(start) - self.angle) % 360
            if turn in (90, 270):
                yield self._sideways(start, end)
            elif not turn:
                for first, last in self._runs(start, end):
                    yield self._word(first, last, spaced and first == start)

    def _runs(self, start: int, end: int) -> list[tuple[int, int]]:
        """Cut where the baseline changes."""
        if end - start == 1 or not _MAY_HOLD_INDEX.search(self._text, start, end):
            return [(start, end)]
        runs = [list(run) for _, run in groupby(range(start, end), lambda index: round(self._origin(index)[1], 1))]
        return [(run[0], run[-1] + 1) for run in runs]

    def _word(self, start: int, end: int, spaced: bool) -> Word:
        left, baseline = self._origin(start)
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._page, end - 1, box)
        right = max(upright(box.left, box.top, self.angle)[0], upright(box.right, box.bottom, self.angle)[0])
        return Word(self._text[start:end].translate(_LETTERS), left, right, baseline, self._style(start), spaced)

    def _sideways(self, start: int, end: int) -> Word:
        """PDFium may break the line between such letters, although they touch."""
        spaced = True
        if self._text[start - 2 : start] == "\r\n" and start > 2:
            one, other = (self._owner.get_charbox(index, loose=True) for index in (start - 3, start))
            spaced = max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3]) > _TOUCHING
        word, box = self._word(start, end, spaced), self._box
        x, y = upright((box.left + box.right) / 2, (box.top + box.bottom) / 2, self.angle)
        return word._replace(left=x, right=x, baseline=y, sideways=True)

    def _origin(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        return upright(self._x.value, self._y.value, self.angle)

    def _angle(self, index: int) -> int:
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        return round(degrees(atan2(self._matrix.b, self._matrix.a)) / 10) * 10 % 360

    def _style(self, index: int) -> Style:
        pdfium.FPDFText_GetMatrix(self._page, index, self._matrix)
        scale = hypot(self._matrix.c, self._matrix.d)
        size = max(round(abs(pdfium.FPDFText_GetFontSize(self._page, index)) * scale, 1), 1.0)
        pdfium.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), self._flags)
        key = self._font.value, size
        if key not in self._styles:
            name = key[0].decode("latin-1").rpartition("+")[2]
            bold = bool(_BOLD.search(name)) or pdfium.FPDFText_GetFontWeight(self._page, index) >= _BOLD_WEIGHT
            self._styles[key] = Style(size, bold, bool(_ITALIC.search(name)), bool(_FIXED_WIDTH.search(name)))
        return self._styles[key]
