"""Findings as a compiler prints them."""

from unicodedata import combining, east_asian_width

from click import style

from coherence_ls.cli.terminal import printable, relative
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding, Severity
from coherence_ls.project.project import Project

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.HINT: "cyan"}
_BEFORE, _WIDTH = 70, 108  # how much of a long line is shown: before the value, and in all
_MOST_LINES = 3


def location(project: Project, span: Span) -> str:
    line, column = project.lines(span.path).position(span.start)
    where = project.where(span)
    return printable(f"{relative(span.path)}:{line + 1}:{column + 1}" + (f" ({where})" if where else ""))


def finding(project: Project, finding: Finding) -> str:
    colour = _COLOURS[finding.severity]
    label = style(f"{finding.severity}[{finding.code}]", fg=colour, bold=True)
    lines = [f"{style(location(project, finding.span), bold=True)}: {label}: {printable(finding.message)}"]
    lines += _excerpt(project, finding.span, "^", colour)
    for related in finding.related:
        lines.append(f"  {location(project, related.span)}: {style('note', fg='blue')}: {printable(related.message)}")
        lines += _excerpt(project, related.span, "-", "blue")
    lines += [f"  {style('fix', fg='green')}: {printable(fix.title)}" for fix in finding.fixes]
    lines.append(style(f"  id: {finding.id}", dim=True))
    return "\n".join(lines) + "\n"


def _excerpt(project: Project, span: Span, mark: str, colour: str) -> list[str]:
    """The lines that a span touches, each above its underline."""
    index = project.lines(span.path)
    first, last = index.position(span.start)[0], index.position(max(span.start, span.end - 1))[0]
    shown = []
    for number in range(first, min(last + 1, first + _MOST_LINES)):
        line, offset = index.line(number), index.starts[number]
        start = span.start - offset if number == first else len(line) - len(line.lstrip())
        before, marked, after = _window(line, start, span.end - offset)
        underline = " " * _cells(before) + style(mark * max(_cells(marked), 1), fg=colour)
        shown += [f"{number + 1:>6} | {before}{marked}{after}".rstrip(), f"{'':>6} | {underline}"]
    return shown


def _window(line: str, start: int, end: int) -> tuple[str, str, str]:
    """What is shown before, of and after line[start:end]. A whole paragraph may stand on one line."""
    left = max(0, min(start - _BEFORE, len(line) - _WIDTH))
    right = left + _WIDTH
    end = min(end, right)
    before = ("…" if left else "") + line[left:start]
    after = line[end:right] + ("…" if right < len(line) else "")
    return printable(before), printable(line[start:end]), printable(after)


def _cells(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return sum(0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1 for letter in text)
