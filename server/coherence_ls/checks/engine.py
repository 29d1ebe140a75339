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
        self._paths: set[str] = set()
        self._refused: dict[tuple[str, Checker], Exception] = {}  # on taking a file in
        self._failed: dict[tuple[str, Checker], Exception] = {}  # on last judging it

    def update(self, path: str, source: Source | None) -> None:
        (self._paths.add if source else self._paths.discard)(path)
        for checker in self._checkers:
            self._refused.pop((path, checker), None)
            self._failed.pop((path, checker), None)
            try:
                checker.update(path, source)
            except Exception as error:
                self._refused[path, checker] = error
                checker.update(path, None)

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
        stale: set[str] = set()
        for checker in self._checkers:
            try:
                stale.update(checker.stale())
            except Exception:  # `findings` will meet it again, in the file that it belongs to
                stale.update(self._paths)
        return stale

    def findings(self, path: str) -> list[Finding]:
        """Those of every checker that works. One that fails is listed in `failures`."""
        others = (found for each in self._checkers if each is not self.matched for found in self._ask(each, path))
        return [*self._ask(self.matched, path), *self.matched.losses.regraded(others)]

    def failures(self) -> dict[str, Exception]:
        """For each file that was not checked in full, the first cause."""
        asked = {path: error for (path, _), error in (self._failed | self._refused).items()}
        return asked | self.references.failures | self.matched.judge.failures()

    def _ask(self, checker: Checker, path: str) -> list[Finding]:
        self._failed.pop((path, checker), None)
        try:
            return list(checker.findings(path))
        except Exception as error:
            self._failed[path, checker] = error
            return []

    def coverage(self, path: str) -> Coverage:
        return self.matched.coverage(path)
