"""CSV and TSV text, split into cells that know where they are written. The `csv` module gives no offsets."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from coherence_ls.readers.sheets.formulas import unescaped

_DELIMITERS = "\t;,"  # of two that fit equally well the first wins: a comma may be a decimal comma
_SAMPLE_ROWS = 200
_SEP_LINE = re.compile(r'"?sep=(.)"?[\t;,]*(?:\r\n|\r|\n)', re.IGNORECASE)  # sep=;


class Field(Struct, frozen=True, gc=False):
    """A cell. `start` and `end` enclose it without its quotes and padding."""

    text: str
    start: int
    end: int
    is_number: bool = False  # a workbook holds it as a number, so its point is a decimal point


Row = list[Field]


def split(text: str) -> tuple[str, list[Row]]:
    """The delimiter, and the rows that are not empty. An unclosed quote is an ordinary character."""
    if declared := _SEP_LINE.match(text):
        return declared[1], list(_rows(text, declared[1], declared.end()))
    delimiter = max(_DELIMITERS, key=lambda each: _fit(list(islice(_rows(text, each, 0), _SAMPLE_ROWS))))
    return delimiter, list(_rows(text, delimiter, 0))


def _fit(rows: list[Row]) -> tuple[int, int]:
    """How many rows are split and how many of those share one width, less the cells cut inside their quotes."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, alike = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
    torn = sum(field.text.startswith('"') != field.text.endswith('"') for row in rows for field in row)
    return 2 * (widths.total() + alike) - min(torn, len(rows)), width


def _rows(text: str, delimiter: str, start: int) -> Iterator[Row]:
    between = re.escape(delimiter)
    quoted = r' *"(?P<quoted>(?:[^"]++|"")*+)" *'  # "6"" pipe, steel"
    cell = re.compile(rf"(?:{quoted}|(?P<bare>[^\r\n{between}]*+))(?P<after>{between}|\r\n|\r|\n|\Z)")
    row: Row = []
    for match in cell.finditer(text, start):
        row.append(_field(match))
        if match["after"] != delimiter:
            if any(field.text for field in row):
                yield row
            row = []


def _field(match: re.Match[str]) -> Field:
    group = "bare" if match["quoted"] is None else "quoted"
    kept = unescaped(match[group].strip()).lstrip()
    end = match.start(group) + len(match[group].rstrip())
    return Field(kept.replace('""', '"') if group == "quoted" else kept, end - len(kept), end)
