"""Remove what is repeated from page to page: running headers and footers, page numbers and watermarks."""

import re
from collections import Counter, defaultdict

from coherence_ls.readers.pdf.shapes import Line, Page, Table, Word

_NUMBER = re.compile(r"\d{1,5}")
_PAGE_NUMBER = re.compile(r"[-–/|\d]{1,7}|[ivx]{1,6}")
_MARGIN, _OUTER_MARGIN = 0.15, 0.08  # shares of the page's height
_WATERMARK_SIZE, _TITLE_SIZE = 2.5, 1.25  # multiples of the body's type size
_REPEATED = 0.6  # the share of what stands at one height that must be repeated

_Item = Line | Table


def remove_watermarks(pages: list[Page], body_size: float) -> None:
    """Large words in the same place on most pages."""

    def stamp(word: Word) -> tuple[str, int, int] | None:
        is_large = word.style.size >= _WATERMARK_SIZE * body_size
        return (word.text, round(word.left), round(word.baseline)) if is_large else None

    counts = Counter(found for page in pages for found in set(map(stamp, page.words)) if found)
    marks = {found for found, count in counts.items() if count >= max(2, len(pages) / 2)}
    for page in pages if marks else ():
        page.words = [word for word in page.words if stamp(word) not in marks]


def without_furniture(pages: list[Page], items: list[list[_Item]], body_size: float) -> list[list[_Item]]:
    """Where most of what stands at one height is repeated, the rest goes too: a header may name its chapter."""
    shelves: defaultdict[tuple[int, float], list[_Item]] = defaultdict(list)
    outermost: list[_Item] = []
    for page, on_page in zip(pages, items, strict=True):
        for item in on_page:
            bottom = item.bottom if isinstance(item, Table) else item.baseline
            depth = min(bottom, page.height - item.baseline) / page.height
            if depth < _MARGIN:
                height = item.baseline if bottom < page.height / 2 else item.baseline - page.height
                shelves[round(height), item.size if isinstance(item, Line) else 0].append(item)
            if depth < _OUTER_MARGIN:
                outermost.append(item)
    found: list[_Item] = []
    fewest = 2 if len(pages) <= 5 else 3
    for (_, size), shelf in shelves.items():
        repeated = _repeated(shelf, may_count_pages=size < _TITLE_SIZE * body_size)
        if len({item.page for item in repeated}) >= fewest and len(repeated) >= _REPEATED * len(shelf):
            found += shelf
    # A lone page number, or the usual footer in another order or with a Roman number.
    usual: set[frozenset[str]] = {_wording(item) for item in found} | {frozenset()}
    gone = {id(item) for item in (*found, *(item for item in outermost if _wording(item) in usual))}
    return [[item for item in on_page if id(item) not in gone] for on_page in items]


def _wording(item: _Item) -> frozenset[str]:
    return frozenset(word for word in item.text.split() if not _PAGE_NUMBER.fullmatch(word))


def _repeated(shelf: list[_Item], may_count_pages: bool) -> list[_Item]:
    """Those that another page has too, but for a number that goes up with the page's."""
    keys = [{(item.text, 0)} | (_counting(item) if may_count_pages else set()) for item in shelf]
    pages: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for item, own in zip(shelf, keys, strict=True):
        for key in own:
            pages[key].add(item.page)
    return [item for item, own in zip(shelf, keys, strict=True) if any(len(pages[key]) > 1 for key in own)]


def _counting(item: _Item) -> set[tuple[str, int]]:
    text = item.text[:400]
    return {(f"{text[: n.start()]}\0{text[n.end() :]}", int(n[0]) - item.page) for n in _NUMBER.finditer(text)}
