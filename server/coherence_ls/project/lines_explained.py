"""Account for everything on one line: each finding, and each value that got none."""

from collections.abc import Iterator

from coherence_ls.expert.explanation import Explanation
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Kind
from coherence_ls.model.statement import NEVER_COMPARED
from coherence_ls.project.project import Project


def line_span(project: Project, path: str, line: int) -> Span:
    """`line` counts from 0."""
    lines = project.lines(path)
    return Span(path, lines.offset(line, 0), lines.offset(line, len(lines.text)))


def explain_line(project: Project, line: Span) -> list[Explanation]:
    if project.is_standard(line.path):
        return [Explanation(span=line, summary="Not flagged: this file is a standard, which is never reported on.")]
    findings = [finding for finding in project.findings(line.path) if _touch(finding.span, line)]
    waived = [each for each in project.waived(line.path) if _touch(each.finding.span, line)]
    found = [*map(project.expert.explain, findings), *_idle_values(project, line)]
    for each in waived:
        summary = f"Not flagged: it is waived ({each.reason or 'by a comment'}). {each.finding.message}"
        found.append(Explanation(span=each.finding.span, summary=summary))
    reported = (*findings, *(each.finding for each in waived))
    taken = [finding.span for finding in reported if finding.kind in (Kind.NUMERICAL, Kind.ATTRIBUTE)]
    silent = map(project.expert.explain_silence, project.expert.entries_in(line))
    found += [each for each in silent if not any(_touch(each.span, span) for span in taken)]
    nothing = Explanation(span=line, summary="Not checked: no statement of a value was read on this line.")
    return sorted(found, key=lambda each: each.span.start) or [nothing]


def _idle_values(project: Project, line: Span) -> Iterator[Explanation]:
    facts = project.facts(line.path)
    for block, statements in enumerate(facts.statements):
        for statement in (each for each in statements if each.force in NEVER_COMPARED):
            span = facts.document.span(block, statement.value.start, statement.value.end)
            if _touch(span, line):
                what = NEVER_COMPARED[statement.force]
                yield Explanation(span=span, summary=f"Not checked: {statement.text} was read as {what}.")


def _touch(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
