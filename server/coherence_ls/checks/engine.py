"""Run every family of checks over a project."""

from coherence_ls.checks.base import Checker, Source
from coherence_ls.checks.local import LocalChecker
from coherence_ls.checks.matched import MatchedChecker
from coherence_ls.checks.references.checker import ReferenceChecker
from coherence_ls.model.finding import Coverage, Finding


class Engine:
    def __init__(self) -> None:
        self.matched = MatchedChecker()
        self.references = ReferenceChecker()
        self._checkers: list[Checker] = [LocalChecker(), self.matched, self.references]

    def update(self, path: str, source: Source | None) -> None:
        for checker in self._checkers:
            checker.update(path, source)

    def stale(self) -> set[str]:
        return {path for checker in self._checkers for path in checker.stale()}

    def findings(self, path: str) -> list[Finding]:
        return [finding for checker in self._checkers for finding in checker.findings(path)]

    def coverage(self, path: str) -> Coverage:
        return self.matched.coverage(path)
