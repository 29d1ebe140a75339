"""Run every family of checks over a project."""

from collections.abc import Sequence

from coherence_ls.checks.base import Checker, Source
from coherence_ls.checks.concepts.checker import ConceptChecker
from coherence_ls.checks.local import LocalChecker
from coherence_ls.checks.matched import MatchedChecker
from coherence_ls.checks.references.checker import ReferenceChecker
from coherence_ls.model.concepts import GlossaryEntry
from coherence_ls.model.finding import Coverage, Finding


class Engine:
    def __init__(self) -> None:
        self.matched = MatchedChecker()
        self.references = ReferenceChecker()
        self.concepts = ConceptChecker()
        self._checkers: list[Checker] = [LocalChecker(), self.matched, self.references, self.concepts]

    def update(self, path: str, source: Source | None) -> None:
        for checker in self._checkers:
            checker.update(path, source)

    def set_glossary(self, entries: Sequence[GlossaryEntry]) -> None:
        self.concepts.set_glossary(entries)
        self.matched.judge.index.set_synonyms([(entry.term, *entry.synonyms) for entry in entries if entry.synonyms])

    def stale(self) -> set[str]:
        return {path for checker in self._checkers for path in checker.stale()}

    def findings(self, path: str) -> list[Finding]:
        return [finding for checker in self._checkers for finding in checker.findings(path)]

    def coverage(self, path: str) -> Coverage:
        return self.matched.coverage(path)
