"""Join lines into paragraphs, and the parts of a table into one, across columns and pages."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from msgspec.structs import replace

from coherence_ls.readers.labels import CAPTION
from coherence_ls.readers.pdf.markers import BULLET, LEADER, marker
from coherence_ls.readers.pdf.shapes import Line, Style, Table

Paragraph = list[Line]

_FINISHED = re.compile(r"[.:;!?][\"”’)\]⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾]{0,4}$")
_ITEM_END = re.compile(r"(?:,|[,;] \w{1,3})$")  # "…; and"
_FIELD = re.compile(r"[A-Z][^:.]{1,40}: ")  # "Rated load: 5 kN"
_SAME_SIZE = 0.6  # points
# In multiples of the type size:
_TIGHTEST, _USUAL_LEADING, _LOOSEST, _EXTRA_SPACE, _SAME_COLUMN = 0.9, 1.35, 2.4, 0.18, 6
_SHORTEST_FULL_LINE = 24  # letters
_SAMPLE = 250  # lines of a page that show its columns: a map may have thousands
_INTERRUPTIONS = 8  # footnotes, captions and tables between the halves of a paragraph


def paragraphs(pages: list[list[Line | Table]], body: Style) -> list[Paragraph | Table]:
    layout = _Layout([[item for item in page if isinstance(item, Line)] for page in pages], body)
    found: list[Paragraph | Table] = []
    for item in (item for page in pages for item in page):
        last = found[-1] if found else None
        if isinstance(item, Table):
            if not (isinstance(last, Table) and _extend(last, item)):
                found.append(item)
        elif isinstance(last, list) and layout.continues(last, item):
            last.append(item)
        elif broken := _broken_off(found, item):
            broken.append(item)
            found.append(found.pop(next(i for i in range(len(found) - 1, -1, -1) if found[i] is broken)))
        else:
            found.append([item])
    return found


class _Layout:
    def __init__(self, pages: list[list[Line]], body: Style) -> None:
        self._pages = [page[:: len(page) // _SAMPLE + 1] for page in pages]
        self._is_typewritten = body.fixed_width
        steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
        for above, below in (pair for page in pages for pair in pairwise(page)):
            step = (below.baseline - above.baseline) / below.size
            if above.size == below.size and _TIGHTEST < step < _LOOSEST and _runs_on(above, below):
                steps[below.size][round(step, 1)] += 1
        self._leading = {size: counts.most_common(1)[0][0] for size, counts in steps.items()}

    def continues(self, paragraph: Paragraph, line: Line) -> bool:
        last = paragraph[-1]
        if abs(last.size - line.size) > _SAME_SIZE or LEADER.search(last.text):
            return False
        step = (line.baseline - last.baseline) / line.size
        is_below = line.page == last.page and step > 0
        if is_below and last.fixed_width and line.fixed_width and not self._is_typewritten:
            return step < 2 * _LOOSEST  # a listing
        if is_below and step > self._leading.get(line.size, _USUAL_LEADING) + _EXTRA_SPACE:
            return step < _LOOSEST and _runs_on(last, line) and self._is_full(last, line)
        if is_below and (line.right < last.left or line.left > last.right):
            return False
        if _runs_on(last, line):
            return is_below or self._is_full(last, line) or line.page != last.page
        if last.bold and line.bold and is_below and not marker(line.text) and not _FINISHED.search(last.text):
            return self._is_full(last, line) or len(last.text) > _SHORTEST_FULL_LINE  # a long heading or caption
        return self._is_full(last, line) and not _begins_anew(paragraph, line, is_below)

    def _is_full(self, line: Line, following: Line) -> bool:
        """Whether the next line's first word would not have fitted on it."""
        column = (
            other for other in self._pages[line.page - 1] if abs(other.left - line.left) < _SAME_COLUMN * line.size
        )
        rights = sorted(other.right for other in column) or [line.right]
        edge = rights[-1 - len(rights) // 5]  # a title may reach over two columns
        word = following.words[0]
        return len(line.text) >= _SHORTEST_FULL_LINE and line.right + word.right - word.left + 2 * line.size > edge


def _runs_on(last: Line, line: Line) -> bool:
    return line.text[0].islower() and not _FINISHED.search(last.text) and not marker(line.text)


def _begins_anew(paragraph: Paragraph, line: Line, is_below: bool) -> bool:
    last = paragraph[-1]
    is_finished = bool(_FINISHED.search(last.text))
    if found := marker(line.text):  # unless a sentence merely wraps before "4.2 The" or "a)"
        hangs = line.left < last.left - 1 or len(line.fragments[0]) == 1 or line.words[0].style.bold
        is_item = hangs or _ITEM_END.search(last.text) or (len(paragraph) == 1 and marker(last.text))
        return is_finished or bool(is_item) or (found.re is BULLET and line.text[0] not in "-–—")
    if last.bold != line.bold or last.fixed_width != line.fixed_width:
        return is_finished or len(paragraph) == 1 or not is_below
    is_indented = len(paragraph) > 1 and abs(line.left - last.left) > line.size / 2
    are_fields = _FIELD.match(line.text) and _FIELD.match(last.text)
    return bool(are_fields) or (is_finished and (is_indented or not is_below or bool(CAPTION.match(line.text))))


def _broken_off(found: list[Paragraph | Table], line: Line) -> Paragraph | None:
    """The paragraph of the page before that this line goes on with, although footnotes or a table came between."""
    for earlier in reversed(found[-_INTERRUPTIONS:]):
        if isinstance(earlier, list) and earlier[-1].size == line.size:
            last = earlier[-1]
            is_cut = last.page == line.page - 1 and len(last.text) >= _SHORTEST_FULL_LINE
            return earlier if is_cut and _runs_on(last, line) else None
    return None


def _extend(table: Table, rest: Table) -> bool:
    """Take in the part of a table that stands on the next page, without its repeated header."""
    widths = [[right - left for left, right in pairwise(part.edges)] for part in (table, rest)]
    if rest.page != table.page + 1 or len(widths[0]) != len(widths[1]):
        return False
    rows = [[line.text for cell, lines in part.cells if not cell.row for line in lines] for part in (table, rest)]
    repeats_header = rows[0] == rows[1]
    if not repeats_header and any(abs(one - other) > 6 for one, other in zip(*widths, strict=True)):
        return False
    skipped, last_row = int(repeats_header), table.cells[-1][0].row
    first = {cell.column: lines for cell, lines in rest.cells if cell.row == skipped}
    if not first.get(0) and any(lines and lines[0].text[0].islower() for lines in first.values()):  # a row was cut
        for column, lines in first.items():
            next(own for cell, own in reversed(table.cells) if cell.column <= column).extend(lines)
        skipped += 1
    shift = last_row + 1 - skipped
    table.cells += [(replace(cell, row=cell.row + shift), lines) for cell, lines in rest.cells if cell.row >= skipped]
    table.page = rest.page
    return True
