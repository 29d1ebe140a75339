"""Convert between offsets and lines and columns. All count from 0, in code points."""

import re
from bisect import bisect_right

_LINE_END = re.compile(r"\r\n?|\n")  # not form feed or U+2028, at which `str.splitlines` also splits
_LINE_FEED = re.compile(r"\n")  # several times faster to search for


class LineIndex:
    def __init__(self, text: str) -> None:
        self.text = text
        line_end = _LINE_END if "\r" in text else _LINE_FEED
        self.starts = [0, *map(re.Match.end, line_end.finditer(text))]

    def __len__(self) -> int:
        return len(self.starts)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        offset = max(0, min(offset, len(self.text)))
        line = bisect_right(self.starts, offset) - 1
        return line, offset - self.starts[line]

    def offset(self, line: int, column: int) -> int:
        """A column past the end of its line means that end, and a line past the last means the end of the text."""
        if line >= len(self.starts):
            return len(self.text)
        return self.starts[line] + min(column, len(self.line(line)))

    def line(self, line: int) -> str:
        """The text of a line, without its ending."""
        end = self.starts[line + 1] if line + 1 < len(self.starts) else len(self.text)
        return self.text[self.starts[line] : end].rstrip("\r\n")
