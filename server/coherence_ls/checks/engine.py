"""Run every family of checks over a project."""

from collections.abc import Sequence

from coherence_ls.checks.base import Checker, Source
from coherence_ls.checks.concepts.checker import ConceptChecker
from coherence_ls.checks.local import LocalChecker
from coherence_ls.checks.matched import MatchedChecker
from coherence_ls.checks.references.checker import ReferenceChecker
from coherence_ls.checks.severity import Losses
from coherence_ls.checks.uncited_standard import UncitedChecker
from coherence_ls.model.concepts import GlossaryEntry
from coherence_ls.model.finding import Coverage, Finding


class Engine:
    def __init__(self, losses: Losses | None = None) -> None:
        self.matched = MatchedChecker(losses)
        self.references = ReferenceChecker()
        self.concepts = ConceptChecker()
        self.uncited = UncitedChecker(self.matched.judge, self.references)
        self._listed: list[tuple[str, ...]] = []
        self._taught: list[tuple[str, ...]] = []
        self._checkers: list[Checker] = [LocalChecker(), self.matched, self.references, self.concepts, self.uncited]

    def update(self, path: str, source: Source | None) -> None:
        for checker in self._checkers:
            checker.update(path, source)

    def set_glossary(self, entries: Sequence[GlossaryEntry]) -> None:
        self.concepts.set_glossary(entries)
        self._listed = [(entry.term, *entry.synonyms) for entry in entries if entry.synonyms]
        self.matched.judge.index.set_synonyms(self.synonyms)

    def set_taught_synonyms(self, groups: list[tuple[str, ...]]) -> None:
        self._taught = groups
        self.matched.judge.index.set_synonyms(self.synonyms)

    @property
    def synonyms(self) -> list[tuple[str, ...]]:
        return self._listed + self._taught

    def stale(self) -> set[str]:
        return {path for checker in self._checkers for path in checker.stale()}

    def findings(self, path: str) -> list[Finding]:
        others = (
            found for checker in self._checkers if checker is not self.matched for found in checker.findings(path)
        )
        return [*self.matched.findings(path), *self.matched.losses.regraded(others)]

    def coverage(self, path: str) -> Coverage:
        return self.matched.coverage(path)
