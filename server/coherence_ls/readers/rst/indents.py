"""In reStructuredText, what belongs to a marker is what is indented under it."""

from coherence_ls.readers.lightweight.lines import Line


def indented_end(lines: list[Line], first: int, indent: int) -> int:
    """The end of the lines from `first` on that are indented further than `indent`, without blank ones at the end."""
    end = first
    for index in range(first, len(lines)):
        if not lines[index].is_blank:
            if lines[index].indent <= indent:
                break
            end = index + 1
    return end


def margin(lines: list[Line], default: int = 0) -> int:
    return min((line.indent for line in lines if not line.is_blank), default=default)


def under_marker(lines: list[Line], index: int, content: int, *, hangs: bool) -> tuple[list[Line], int]:
    """What follows the marker that ends at `content` in lines[index], and the index of the first line after it.

    The text after a bullet sets the margin. After a field's name or a directive it `hangs`: the next lines do.
    """
    line = lines[index]
    end = indented_end(lines, index + 1, line.indent)
    rest = lines[index + 1 : end]
    column = line.indent + content - line.start
    indent = margin(rest, column) if hangs else min(column, margin(rest, column))
    return [Line(indent, content, line.end), *rest], end


def paragraph_end(lines: list[Line], first: int) -> int:
    return next((index for index in range(first, len(lines)) if lines[index].is_blank), len(lines))
