"""Place a table's cells on its grid."""

from collections.abc import Iterator

from msgspec.structs import replace

from coherence_ls.model.document import Cell
from coherence_ls.readers.word.xml import Element, W, child, integer, is_on, name, value

_MOST_COLUMNS = 64  # Word's own limit
Placed = tuple[Cell, list[Element]]
"""A cell, and the `w:tc` elements that are merged into it."""


def contents(parent: Element) -> Iterator[Element]:
    """The children, with those of content controls and other wrappers in their place."""
    for element in parent:
        if name(element) not in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield element
        elif not is_on(element, "sdtPr", "showingPlcHdr") or element.find(f"{W}sdtContent/{W}tc") is not None:
            yield from contents(element)


def grid(table: Element) -> list[Placed]:
    """In reading order."""
    rows = [row for row in contents(table) if name(row) == "tr" and child(row, "trPr", "del") is None]
    placed: list[Placed] = []
    above: dict[int, int] = {}  # the index of the last cell in each column
    for row, element in enumerate(rows):
        column = min(integer(element, "trPr", "gridBefore", default=0), _MOST_COLUMNS)
        if column:
            placed.append((Cell(row, 0, columns=column), []))
        for cell in contents(element):
            if name(cell) == "tc" and child(cell, "tcPr", "cellDel") is None:
                width = min(integer(cell, "tcPr", "gridSpan", default=1), _MOST_COLUMNS) or 1
                _place(placed, above, Cell(row, column, columns=width), cell)
                column += width
    headers = _header_rows(rows, placed)
    return [(replace(cell, header=cell.row < headers), elements) for cell, elements in placed]


def _place(placed: list[Placed], above: dict[int, int], cell: Cell, element: Element) -> None:
    if _continues(element, "vMerge") and cell.column in above:
        first, elements = placed[above[cell.column]]
        placed[above[cell.column]] = replace(first, rows=cell.row - first.row + 1), [*elements, element]
    elif _continues(element, "hMerge") and cell.column:
        first, elements = placed[-1]
        placed[-1] = replace(first, columns=first.columns + cell.columns), [*elements, element]
    else:
        above[cell.column] = len(placed)
        placed.append((cell, [element]))


def _continues(cell: Element, merge: str) -> bool:
    return child(cell, "tcPr", merge) is not None and value(cell, "tcPr", merge) != "restart"


def _header_rows(rows: list[Element], placed: list[Placed]) -> int:
    """Few writers mark their header rows, so the first row is one unless it reads "name | value"."""
    marked = next((index for index, row in enumerate(rows) if not is_on(row, "trPr", "tblHeader")), 0)
    first = [(cell, elements) for cell, elements in placed if cell.row == 0]
    if marked or not first:
        return marked
    if len(first) == 2 and _states_value(first[1][1]):
        return 0
    has_groups = any(cell.columns > 1 for cell, _ in first)  # the next row then names each group's columns
    return max(cell.rows for cell, _ in first) if has_groups else 1


def _states_value(elements: list[Element]) -> bool:
    runs = [run for element in elements for run in element.iter(f"{W}r") if child(run, "t") is not None]
    text = "".join(part.text or "" for run in runs for part in run.iterchildren(f"{W}t"))
    return text.lstrip(" <>≤≥±+-−")[:1].isdigit() and not all(is_on(run, "rPr", "b") for run in runs)
