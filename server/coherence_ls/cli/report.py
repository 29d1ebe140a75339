"""Gather the findings of a run over one or more projects."""

from collections import Counter

from msgspec.structs import replace

from coherence_ls.cli.terminal import counted
from coherence_ls.cli.unused import Unused, unused
from coherence_ls.model.finding import Coverage, Finding, Severity
from coherence_ls.project.judging import outcome, outcomes
from coherence_ls.project.project import Project


class Report:
    def __init__(self, hints: bool) -> None:
        self.findings: list[tuple[Project, Finding]] = []
        self.coverage = Coverage()
        self.waived = 0
        self.unused: list[Unused] = []
        self._hints = hints
        self._documents = 0
        self._severities: Counter[Severity] = Counter()
        self._ids: Counter[str] = Counter()

    def add(self, project: Project, paths: list[str], *, all_cores: bool = False) -> None:
        documents = [path for path in paths if not project.is_standard(path)]
        chosen = set(documents)
        self._documents += len(documents)
        judged = outcomes(project, documents) if all_cores else (outcome(project, path) for path in documents)
        for findings, silenced, new in judged:
            for finding in findings:
                if is_shown(finding, chosen):
                    self._add_finding(project, finding)
            waived = (finding for finding in silenced if is_shown(finding, chosen))
            self.waived += sum(self._hints or finding.severity is not Severity.HINT for finding in waived)
            old = self.coverage
            self.coverage = Coverage(
                old.agree + new.agree, old.conflict + new.conflict, old.not_checked + new.not_checked
            )
        self.unused += unused(project, paths)

    def fails(self, fail_on: str) -> bool:
        failing = {"error": [Severity.ERROR], "warning": [Severity.ERROR, Severity.WARNING], "never": []}[fail_on]
        return any(self._severities[severity] for severity in failing)

    def percent_checked(self) -> float:
        """With no statement at all, nothing was checked."""
        checked = self.coverage.agree + self.coverage.conflict
        return 100 * checked / max(checked + self.coverage.not_checked, 1)

    def summary(self) -> str:
        shown = [severity for severity in Severity if self._hints or severity is not Severity.HINT]
        found = [counted(self._severities[severity], severity) for severity in shown if self._severities[severity]]
        hidden = 0 if self._hints else self._severities[Severity.HINT]
        return (
            f"{', '.join(found) or 'No findings'} in {counted(self._documents, 'document')}."
            + (f" {self.waived} waived." if self.waived else "")
            + (f" --hints shows {counted(hidden, 'doubtful case')}." if hidden else "")
            + f"\nStatements: {self.coverage.agree} agree, {self.coverage.conflict} conflict,"
            + f" {self.coverage.not_checked} not checked ({int(self.percent_checked())}% checked)."
        )

    def _add_finding(self, project: Project, finding: Finding) -> None:
        self._severities[finding.severity] += 1
        self._ids[finding.id] += 1
        if self._ids[finding.id] > 1:  # the same fault, in a file of the same name, in another project
            finding = replace(finding, id=f"{finding.id}-{self._ids[finding.id]}")
        if self._hints or finding.severity is not Severity.HINT:
            self.findings.append((project, finding))


def is_shown(finding: Finding, chosen: set[str]) -> bool:
    """A mirror stands in for its other half when that lies in a file that was not asked for."""
    return not (finding.mirror and all(related.span.path in chosen for related in finding.related[:1]))
