"""From a finding or a place in a file back to the statements that were compared."""

from coherence_ls.checks.base import Source
from coherence_ls.checks.disagreement import Side
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.judge import Judge, Verdict
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding


def side_of(entry: Entry, judge: Judge) -> Side:
    file = judge.index.files[entry.path]
    return Side(entry, Source(file.facts, file.name, file.standard))


def entries_in(span: Span, judge: Judge) -> list[Entry]:
    """Those whose value touches the span."""
    places = ((entry, side_of(entry, judge).value_span) for entry in judge.entries(span.path))
    return [entry for entry, place in places if place.start < span.end and span.start < place.end]


def verdict_behind(finding: Finding, judge: Judge) -> Verdict | None:
    """For a finding about two values. That of a mirror is the other side's."""
    ends = [finding.span, *(related.span for related in finding.related[:1])]
    here, there = entries_in(ends[0], judge), entries_in(ends[-1], judge)
    verdicts = [
        verdict
        for accusers, accused in ((here, there), (there, here))
        for stated in accusers
        for binding in (True, False)
        if (verdict := judge.verdicts(stated.path, binding).get(stated)) and verdict.dispute.against.entry in accused
    ]
    return min(verdicts, key=lambda verdict: abs(verdict.confidence - finding.confidence), default=None)
