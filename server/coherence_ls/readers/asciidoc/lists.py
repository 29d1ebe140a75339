"""Follow the nesting and the numbers of lists, which go by their markers and not by indentation."""

import re

from coherence_ls.model.document import BlockKind, MarkKind
from coherence_ls.readers.asciidoc.inline import write_inline
from coherence_ls.readers.asciidoc.syntax import Options
from coherence_ls.readers.labels import BULLET
from coherence_ls.readers.lightweight.lines import Line
from coherence_ls.readers.lightweight.writer import Writer

ITEM = re.compile(
    r"(?P<bullet>\*{1,5}+|-|•|<(?:\d{1,3}|\.)>)\s++(?:\[[ x*]\] )?"
    r"|(?P<dots>\.{1,5}+)\s++"
    r"|(?:(?P<number>\d{1,4}|[a-zA-Z])\.|(?P<roman>[ivx]{1,6}|[IVX]{1,6})\))\s++"
    r"|(?!//)(?P<term>(?:[^:;]|:(?!:{1,3}(?:\s|$))|;(?!;(?:\s|$)))++)(?P<colons>:{2,4}|;;)(?:\s++|$)"
)
_STYLES = ("arabic", "loweralpha", "lowerroman", "upperalpha", "upperroman")  # by the number of dots
_TENS = ("", "x", "xx")
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Lists:
    def __init__(self, writer: Writer) -> None:
        self.is_continued = False  # a "+" has attached the next block to the last item
        self._writer = writer
        self._outer_level = writer.level
        self._open: list[tuple[str, str, int]] = []  # the marker, style and last number of each

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def leave(self) -> None:
        """A block that is no item ends the lists, unless it is attached."""
        if not self.is_continued:
            self.end()
        self.is_continued = False

    def end(self) -> None:
        self._open.clear()
        self._writer.level = self._outer_level

    def item(self, found: re.Match[str], options: Options) -> None:
        """Open the block of an item."""
        writer, written = self._writer, found["number"] or found["roman"] or ""
        marker = found["dots"] or found["colons"] or _kind(written) or re.sub(r"\d+", ".", found["bullet"])
        depth = next((at for at, (other, _, _) in enumerate(self._open) if other == marker), len(self._open))
        _, style, number = self._open[depth] if depth < len(self._open) else (marker, _STYLES[len(marker) % 6 - 1], 0)
        start = options.named.get("start", "")
        number = int(start) if start.isdecimal() and len(start) < 5 else number + 1
        style = options.style if options.style in _STYLES else style
        self._open[depth:] = [(marker, style, number)]
        self.is_continued = False
        writer.level = self._outer_level + depth + 1
        writer.open(BlockKind.ITEM, found.start(), _label(style, number) if found["dots"] else written or BULLET)
        if found["term"]:
            with writer.mark(MarkKind.STRONG):
                write_inline(writer, [Line(0, *found.span("term"))])
            writer.builder.put(":", *found.span("colons"))
            writer.builder.put(" ", found.end("colons"), found.end())


def _kind(written: str) -> str:
    """What the markers of one list have in common."""
    return written and ("1" if written.isdecimal() else "a" if written.islower() else "A")


def _label(style: str, number: int) -> str:
    if style == "arabic" or not 0 < number < 27:
        return str(number)
    label = chr(ord("a") + number - 1) if style.endswith("alpha") else _TENS[number // 10] + _ONES[number % 10]
    return label.upper() if style.startswith("upper") else label
