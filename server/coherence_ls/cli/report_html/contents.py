"""Gather all that the page shows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from coherence_ls.checks.concepts import term_variant
from coherence_ls.checks.matched import MODULES as MATCHED
from coherence_ls.cli.report import Report, is_shown
from coherence_ls.cli.report_html.clauses import CitedClause, cited_clauses
from coherence_ls.cli.report_html.findings import Acceptance, Card, acceptance, card
from coherence_ls.cli.report_html.names import Names
from coherence_ls.cli.report_html.passages import Place, Quoter
from coherence_ls.cli.report_html.reliance import Tie, Ties
from coherence_ls.cli.report_html.statements import Judged, Outcome, judged
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Severity
from coherence_ls.model.references import CitationReport
from coherence_ls.project.project import Project

MOST_EXPLAINED = 300  # each adds some milliseconds and kilobytes
_WEIGHED = {*MATCHED, term_variant.CHECK.code}  # the codes that a rule base decides


class Row(NamedTuple):
    """A statement or a citation."""

    status: str
    where: str
    item: Judged | CitationReport
    other: Place | None  # of what it was compared with, or points at
    finding: str  # the id of the finding or waiver that is about it, if any


class Sheet(NamedTuple):
    """The rows of one document."""

    file: str
    rows: list[Row]

    @property
    def counts(self) -> Counter[str]:
        return Counter(row.status for row in self.rows)


class Contents:
    def __init__(self, loaded: Sequence[tuple[Project, list[str]]], hints: bool) -> None:
        self.hints = hints
        self.report = Report(hints)
        self.names = Names([project for project, _ in loaded])
        self.documents: list[str] = []
        self.standards: set[str] = set()
        self.cards: list[Card] = []
        self.waivers: list[Acceptance] = []
        self.statements: list[Sheet] = []
        self.references: list[Sheet] = []
        self.clauses: list[CitedClause] = []
        self.ties: Ties = defaultdict(Tie)
        self.unexplained = 0
        self._ids: dict[Span, str] = {}
        quoters = {project: Quoter(project, self.names) for project, _ in loaded}
        for project, chosen in loaded:
            self.report.add(project, chosen)
        self._add_findings(quoters)
        for project, chosen in loaded:
            self._add_project(quoters[project], [path for path in chosen if not project.is_standard(path)])

    def _add_findings(self, quoters: dict[Project, Quoter]) -> None:
        """The gravest first, and then in the order of the documents."""
        room = MOST_EXPLAINED
        for project, finding in sorted(self.report.findings, key=lambda pair: [*Severity].index(pair[1].severity)):
            made = card(finding, quoters[project])
            if finding.code in _WEIGHED and room:
                made, room = made._replace(explanation=project.expert.explain(finding)), room - 1
            elif finding.code in _WEIGHED:
                self.unexplained += 1
            self._keep_id(made)
            self.cards.append(made)

    def _keep_id(self, made: Card) -> None:
        finding = made.finding
        self._ids[finding.span] = finding.id
        if finding.code in MATCHED:
            self._ids.setdefault(finding.related[0].span, finding.id)

    def _add_project(self, quoter: Quoter, documents: list[str]) -> None:
        project, chosen = quoter.project, set(documents)
        self.documents += map(self.names.of, documents)
        self.standards.update(map(self.names.of, filter(project.is_standard, project.paths())))
        for waived in (each for path in documents for each in project.waived(path)):
            if is_shown(waived.finding, chosen) and (self.hints or waived.finding.severity is not Severity.HINT):
                self.waivers.append(acceptance(waived, quoter))
                self._keep_id(self.waivers[-1].card)
        citations = {path: project.citations(path) for path in documents}
        for path in documents:
            name = self.names.of(path)
            self.statements.append(Sheet(name, [self._statement(each) for each in judged(path, quoter)]))
            self.references.append(Sheet(name, [self._reference(each, quoter) for each in citations[path]]))
        self.clauses += cited_clauses((each for found in citations.values() for each in found), quoter)

    def _statement(self, item: Judged) -> Row:
        place, other = item.stated.place, item.other.place if item.other else None
        agrees, conflicts = item.outcome is Outcome.AGREES, item.outcome is Outcome.CONFLICTS
        self._tie(place, other, Tie(agree=agrees, conflict=conflicts))
        return Row(item.outcome, place.where, item, other, "" if agrees else self._ids.get(item.stated.span, ""))

    def _reference(self, item: CitationReport, quoter: Quoter) -> Row:
        place, other = quoter.place(item.span), quoter.place(item.destination.span) if item.destination else None
        self._tie(place, other, Tie(citations=1))
        return Row(item.status, place.where, item, other, self._ids.get(item.span, ""))

    def _tie(self, place: Place, other: Place | None, tie: Tie) -> None:
        if other and other.file != place.file and tie.weight:
            self.ties[place.file, other.file].add(tie)
