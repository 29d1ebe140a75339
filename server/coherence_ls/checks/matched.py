"""Run the checks that compare a statement with another one about the same thing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from coherence_ls.checks import attribute_mismatch, limit_violated, unit_mismatch, value_mismatch, weaker_limit
from coherence_ls.checks.base import Source
from coherence_ls.checks.disagreement import Disagreement, Side
from coherence_ls.checks.severity import Losses
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.index import File
from coherence_ls.matching.judge import Judge, Verdict
from coherence_ls.matching.values import compare
from coherence_ls.model.finding import Coverage, Finding, Fix, Kind, Related, Severity
from coherence_ls.model.statement import Force

MODULES = {
    module.CHECK.code: module
    for module in (value_mismatch, limit_violated, weaker_limit, unit_mismatch, attribute_mismatch)
}


def kind_of(stated: Entry) -> Kind:
    return Kind.ATTRIBUTE if stated.statement.attribute else Kind.NUMERICAL


class MatchedChecker:
    def __init__(self, losses: Losses | None = None) -> None:
        self.losses = losses or Losses()
        self.judge = Judge()
        self._sources: dict[str, Source] = {}
        self._readers: defaultdict[str, set[str]] = defaultdict(set)  # for a file, those whose findings looked at it

    def update(self, path: str, source: Source | None) -> None:
        self._sources.pop(path, None)
        if source:
            self._sources[path] = source
        self.judge.update(path, File(source.facts, source.name, source.standard) if source else None)

    def stale(self) -> Iterable[str]:
        changed = self.judge.stale()
        stale = changed.union(*(self._readers.pop(path, ()) for path in changed))
        return [path for path in stale if path in self._sources and self._sources[path].standard is None]

    def findings(self, path: str) -> Iterator[Finding]:
        for stated in self._disputed(path):
            verdict = self.verdict(stated)
            if verdict and (finding := self._own_finding(verdict)):
                yield finding
            elif accusation := self._accusation(stated):
                yield self._finding(stated, accusation.dispute.stated, accusation.confidence, mirror=True)

    def coverage(self, path: str) -> Coverage:
        conflicts = {finding.span for finding in self.findings(path) if finding.severity is not Severity.HINT}
        agree = sum(
            self.judge.agreement(entry) is not None and self._side(entry).value_span not in conflicts
            for entry in self.judge.index.entries(path)
        )
        total = sum(map(len, self._sources[path].facts.statements))
        return Coverage(agree, len(conflicts), total - agree - len(conflicts))

    def verdict(self, stated: Entry) -> Verdict | None:
        """The one that is worth reporting. A breach of a standard goes before a difference between documents."""
        hinted = None
        for binding in (True, False):
            if self.judge.contest(stated, binding):
                verdict = self.judge.verdicts(stated.path, binding)[stated]
                if (severity := self._severity(verdict)) is Severity.HINT:
                    hinted = hinted or verdict
                elif severity:
                    return verdict
        return hinted

    def _severity(self, verdict: Verdict) -> Severity | None:
        return self.losses.severity(verdict.confidence, kind_of(verdict.dispute.stated))

    def _disputed(self, path: str) -> list[Entry]:
        entries = {*self.judge.contests(path, True), *self.judge.contests(path, False)}
        return sorted(entries, key=lambda entry: (entry.block, entry.start))

    def _consult(self, reader: Entry, other: Entry) -> Verdict | None:
        self._readers[other.path].add(reader.path)
        return self.verdict(other)

    def _own_finding(self, verdict: Verdict) -> Finding | None:
        """One cause gives one finding: of two documents that accuse each other, one only mirrors the other."""
        stated, other = verdict.dispute.stated, verdict.dispute.against.entry
        counter = self._consult(stated, other) if other.standard is None else None
        if counter is None or self._blame(counter) < self._blame(verdict):
            return self._finding(stated, other, verdict.confidence)
        if counter.dispute.against.entry is stated:
            return self._finding(stated, other, counter.confidence, mirror=True)
        return None

    def _blame(self, verdict: Verdict) -> tuple[bool, bool, bool, str, int, int]:
        """The side that breaks a standard or that nothing supports is the likelier to be wrong, or else the later."""
        stated, other = verdict.dispute.stated, verdict.dispute.against.entry
        return (
            self._severity(verdict) is not Severity.HINT,
            other.standard is not None,
            verdict.dispute.against.comparison.outcome == limit_violated.CHECK.code,
            stated.name,
            stated.block,
            stated.start,
        )

    def _accusation(self, stated: Entry) -> Verdict | None:
        """The verdict of another statement that is reported as contradicting this one."""
        if not (contested := self.judge.contest(stated, False)):
            return None
        other = contested.against.entry
        self._readers[other.path].add(stated.path)
        counter = self.judge.contest(other, False)
        verdict = self.verdict(other) if counter and counter.against.entry is stated else None
        return verdict if verdict and verdict.dispute.against.entry is stated else None

    def _finding(self, stated: Entry, other: Entry, confidence: float, *, mirror: bool = False) -> Finding:
        self._readers[other.path].add(stated.path)
        found = self._disagreement(stated, other)
        module, reference = MODULES[found.comparison.outcome], found.reference
        required = other.standard is not None and other.statement.force is not Force.RECOMMENDATION
        severity = self.losses.severity(confidence, kind_of(stated)) or Severity.HINT
        return Finding(
            span=found.stated.value_span,
            kind=module.CHECK.kind,
            code=module.CHECK.code,
            severity=Severity.WARNING if severity is Severity.ERROR and not required else severity,
            confidence=confidence,
            message=module.message(found),
            identity=(stated.statement.term.label, found.stated.value, reference.source.name, reference.quotation),
            related=(Related(reference.value_span, other.statement.clause or reference.term),),
            fixes=(*module.fixes(found), *self._fixes_of_other_side(stated, other)),
            mirror=mirror,
        )

    def _fixes_of_other_side(self, stated: Entry, other: Entry) -> Iterator[Fix]:
        if other.standard is None and (found := self._disagreement(other, stated)).comparison.conflicts:
            for fix in MODULES[found.comparison.outcome].fixes(found):
                yield replace(fix, title=f"{found.stated.place}: {fix.title[0].lower()}{fix.title[1:]}")

    def _disagreement(self, stated: Entry, other: Entry) -> Disagreement:
        comparison = compare(
            stated.statement, other.statement, binding=other.standard is not None, language=other.language
        )
        return Disagreement(self._side(stated), self._side(other), comparison)

    def _side(self, entry: Entry) -> Side:
        return Side(entry, self._sources[entry.path])
