"""What became of a stated value, and where else its parameter is stated."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from coherence_ls.checks.disagreement import Side
from coherence_ls.expert.pairs import side_of
from coherence_ls.matching.entry import Entry, order
from coherence_ls.matching.judge import Judge
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding, Kind, Severity
from coherence_ls.project.project import Project

_EVEN_ODDS = 0.0


class Outcome(StrEnum):
    AGREES = "Agrees"
    CONFLICTS = "Conflicts"
    DOUBTFUL = "May conflict"
    NOT_CHECKED = "Not checked"
    AUTHORITATIVE = "Authoritative"


class Standing(NamedTuple):
    outcome: Outcome
    other: Side | None = None  # what it was held against
    finding: Finding | None = None
    waiver: str | None = None  # the reason, which may be empty


def value_at(project: Project, path: str, offset: int) -> Side | None:
    """The statement whose value, with its operator and any restatement, holds the offset."""
    judge, document = project.matched.judge, project.facts(path).document
    block = bisect_right(document.starts, offset) - 1
    sides = [side_of(entry, judge) for entry in judge.entries(path) if entry.block == block]
    for span_of in (lambda side: side.value_span, phrase_span):
        if found := next((side for side in sides if span_of(side).start <= offset <= span_of(side).end), None):
            return found
    return None


def phrase_span(side: Side) -> Span:
    quantity = side.statement.quantity
    return side.span(quantity.phrase_start, quantity.phrase_end) if quantity else side.value_span


def standing(project: Project, side: Side) -> Standing:
    if side.entry.standard is not None:
        return Standing(Outcome.AUTHORITATIVE)
    path, span = side.entry.path, phrase_span(side)
    found = next((finding for finding in _about_values(project, path) if _overlap(finding.span, span)), None)
    if found and found.severity is not Severity.HINT:
        return Standing(Outcome.CONFLICTS, _opponent(project, found), found)
    for waived in project.waived(path):
        if _is_about_a_value(waived.finding) and _overlap(waived.finding.span, span):
            return Standing(Outcome.CONFLICTS, _opponent(project, waived.finding), waived.finding, waived.reason)
    if agreed := project.matched.judge.agreement(side.entry):
        return Standing(Outcome.AGREES, side_of(agreed.entry, project.matched.judge))
    return Standing(Outcome.DOUBTFUL, _opponent(project, found), found) if found else Standing(Outcome.NOT_CHECKED)


def verified(project: Project, path: str, start: int, end: int) -> Iterator[tuple[Side, Side]]:
    """Each value in a stretch of a document that agrees with a standard, and the standard's statement."""
    if project.is_standard(path):
        return
    judge = project.matched.judge
    findings = [*_about_values(project, path), *(each.finding for each in project.waived(path))]
    faults = [found.span for found in findings if _is_about_a_value(found) and found.severity is not Severity.HINT]
    for entry in judge.entries(path):
        side, agreed = side_of(entry, judge), judge.agreement(entry)
        span = phrase_span(side)
        is_verified = agreed and agreed.entry.standard is not None and not any(_overlap(span, f) for f in faults)
        if agreed and is_verified and start <= span.end <= end:
            yield side, side_of(agreed.entry, judge)


def same_parameter(project: Project, stated: Entry) -> list[Side]:
    """The statement, its clause, all that this clause governs, and what the documents say of the same thing."""
    judge = project.matched.judge
    clause = stated if stated.standard is not None else _clause(project, stated)
    found = {stated, clause or stated, *_fellows(judge, stated)}
    for path in filter(lambda path: not project.is_standard(path), project.paths()):
        for entry in judge.entries(path):
            if entry.dimension == stated.dimension and (
                (clause and _clause(project, entry) is clause) or stated in _fellows(judge, entry)
            ):
                found.add(entry)
    return [side_of(entry, judge) for entry in sorted(found, key=lambda entry: (entry.standard is None, order(entry)))]


def _clause(project: Project, stated: Entry) -> Entry | None:
    verdict = project.matched.verdict(stated)
    if verdict and verdict.dispute.against.entry.standard is not None:
        return verdict.dispute.against.entry
    agreed = project.matched.judge.agreement(stated)
    return agreed.entry if agreed and agreed.entry.standard is not None else None


def _fellows(judge: Judge, stated: Entry) -> list[Entry]:
    """The statements in documents that are likelier than not about the same thing, whatever their value."""
    if stated.standard is not None:
        return []
    likely = (found.entry for found in judge.candidates(stated, False) if max(found.likeness, found.odds) > _EVEN_ODDS)
    return [entry for entry in likely if _measure_alike(stated, entry)]


def _measure_alike(one: Entry, other: Entry) -> bool:
    """The rise of a ramp is much like its width, in all but the property."""
    return one.statement.term.property == other.statement.term.property


def _opponent(project: Project, finding: Finding) -> Side | None:
    spans = (related.span for related in finding.related if project.has(related.span.path))
    return next(filter(None, (value_at(project, span.path, span.start) for span in spans)), None)


def _about_values(project: Project, path: str) -> list[Finding]:
    return list(filter(_is_about_a_value, project.findings(path)))


def _is_about_a_value(finding: Finding) -> bool:
    return finding.kind in (Kind.NUMERICAL, Kind.ATTRIBUTE)


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
