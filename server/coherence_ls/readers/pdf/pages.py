"""Open a PDF, and take from each page its words and ruled lines."""

from collections.abc import Iterator
from ctypes import c_float, c_int
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.pdf.shapes import Page, Rule
from coherence_ls.readers.pdf.words import Letters, upright
from coherence_ls.readers.progress import on_page

PAGE_LIMIT = 5000
_Point = tuple[float, float]
_THICKEST_RULE, _SHORTEST_RULE, _SLANT = 3.0, 4.0, 0.5
_MOST_OBJECTS, _MOST_SEGMENTS = 20_000, 400  # a page with more is a drawing
_FILLS_PAGE = 0.8
_FEW_WORDS = 12  # a scan may bear a stamp or a page number as text


def read_pages(path: str, data: bytes) -> list[Page]:
    report, pages = on_page.get(), []
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > PAGE_LIMIT:
                raise UnreadableError(f"has more than the limit of {PAGE_LIMIT:,} pages: split it, or exclude it")
            for number, page in enumerate(document, 1):
                pages.append(_page(page, number))
                page.close()
                if report:
                    report(path, number, len(document))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError("is encrypted: save a copy without the password, or exclude it") from error
        raise UnreadableError("is damaged, or is not a PDF: get a new copy, or exclude it") from error
    return pages


def _page(source: Any, number: int) -> Page:
    letters = Letters(source.get_textpage())
    left, bottom, right, top = source.get_bbox()
    upper, lower = sorted(upright(x, y, letters.angle)[1] for x, y in ((left, bottom), (right, top)))
    words = [word._replace(baseline=word.baseline - upper) for word in letters.words()]
    page = Page(number, lower - upper, [word for word in words if 0 <= word.baseline <= lower - upper])
    if len(page.words) < _FEW_WORDS:
        areas = (_area(*image.get_bounds()) for image in source.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
        page.is_picture = sum(areas) > _FILLS_PAGE * _area(left, bottom, right, top)
    count = pdfium.FPDFPage_CountObjects(source)
    objects = (pdfium.FPDFPage_GetObject(source, index) for index in range(count if count < _MOST_OBJECTS else 0))
    for ends in (ends for each in objects for ends in _strokes(each, pypdfium2.PdfMatrix())):
        (x1, y1), (x2, y2) = (upright(x, y, letters.angle) for x, y in ends)
        if abs(y2 - y1) < _SLANT and abs(x2 - x1) > _SHORTEST_RULE:
            page.across.append(Rule(y1 - upper, min(x1, x2), max(x1, x2)))
        elif abs(x2 - x1) < _SLANT and abs(y2 - y1) > _SHORTEST_RULE:
            page.down.append(Rule(x1, min(y1, y2) - upper, max(y1, y2) - upper))
    return page


def _area(left: float, bottom: float, right: float, top: float) -> float:
    return abs((right - left) * (top - bottom))


def _strokes(drawn: Any, outer: Any) -> Iterator[tuple[_Point, _Point]]:
    """The straight lines of an object. Many programs draw one as a thin, filled rectangle."""
    kind = pdfium.FPDFPageObj_GetType(drawn)
    if kind not in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_FORM):
        return
    own, filled, stroked = pdfium.FS_MATRIX(), c_int(), c_int()
    pdfium.FPDFPageObj_GetMatrix(drawn, own)
    matrix = pypdfium2.PdfMatrix.from_raw(own).multiply(outer)
    if kind == pdfium.FPDF_PAGEOBJ_FORM:
        for index in range(min(pdfium.FPDFFormObj_CountObjects(drawn), _MOST_OBJECTS)):
            yield from _strokes(pdfium.FPDFFormObj_GetObject(drawn, index), matrix)
        return
    pdfium.FPDFPath_GetDrawMode(drawn, filled, stroked)
    for points in _outlines(drawn, matrix):
        xs, ys = sorted(x for x, _ in points), sorted(y for _, y in points)
        if stroked.value:
            yield from pairwise(points)
        elif filled.value and ys[-1] - ys[0] < _THICKEST_RULE:
            yield (xs[0], (ys[0] + ys[-1]) / 2), (xs[-1], (ys[0] + ys[-1]) / 2)
        elif filled.value and xs[-1] - xs[0] < _THICKEST_RULE:
            yield ((xs[0] + xs[-1]) / 2, ys[0]), ((xs[0] + xs[-1]) / 2, ys[-1])


def _outlines(path: Any, matrix: Any) -> list[list[_Point]]:
    """The corners of each run of straight segments."""
    outlines: list[list[_Point]] = []
    x, y, count = c_float(), c_float(), pdfium.FPDFPath_CountSegments(path)
    for index in range(count if count <= _MOST_SEGMENTS else 0):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO or not outlines:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return [points for points in outlines if len(points) > 1]
