"""Run the conceptual checks, each document against its own circle of files."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts import acronym_conflict, forbidden_term, term_variant, undefined_acronym
from coherence_ls.checks.concepts.authority import Authority
from coherence_ls.checks.concepts.circle import Circle, Kin
from coherence_ls.checks.concepts.inventory import Inventory
from coherence_ls.extract.concepts.wording import Wording
from coherence_ls.model.concepts import GlossaryEntry
from coherence_ls.model.finding import Finding

# The surest first: words that one has reported are not reported again.
_CHECKS = (forbidden_term, acronym_conflict, term_variant, undefined_acronym)
_KEPT = 1_000_000  # characters of the documents whose tables are kept, which take ten times as many bytes
_LEAST_SIZE = 2000


class _Result(NamedTuple):
    sources: list[Source]
    authority: Authority
    findings: list[Finding]


class ConceptChecker:
    def __init__(self) -> None:
        self.files: dict[str, Inventory] = {}
        self._glossary: Sequence[GlossaryEntry] = ()
        self._authorities: dict[Wording, Authority] = {}
        self._kin = Kin()
        self._pending: set[str] = set()  # changed files that `_kin` has not heard of
        self._suspects: set[str] = set()  # documents whose findings `stale` has yet to compare
        self._all_suspect = False
        self._results: dict[str, _Result] = {}
        self._consulted: dict[str, int] = {}  # the size of each document whose tables are kept, oldest first
        self._changed: set[str] = set()

    def set_glossary(self, entries: Sequence[GlossaryEntry]) -> None:
        self._glossary = entries
        self._authorities.clear()
        self._all_suspect = True

    def update(self, path: str, source: Source | None) -> None:
        old = self.files.get(path)
        self._consulted.pop(path, None)
        if source:
            self.files[path] = Inventory(source, old)
        else:
            self.files.pop(path, None)
            self._results.pop(path, None)
        if (old and old.is_standard) or (source and source.standard is not None):
            self._authorities.clear()
            self._all_suspect = True
        self._all_suspect |= (old is None) != (source is None)  # the number of files bears on who is kin
        self._pending.add(path)

    def stale(self) -> Iterable[str]:
        self._settle()
        suspects = set(self.files) if self._all_suspect else self._suspects
        self._suspects, self._all_suspect = set(), False
        for path in suspects:
            if path in self._results:
                self.findings(path)
            elif path in self.files and not self.files[path].is_standard:
                self._changed.add(path)
        changed, self._changed = self._changed, set()
        return sorted(changed & self.files.keys())

    def findings(self, path: str) -> list[Finding]:
        if path not in self.files or self.files[path].is_standard:
            return []
        circle, known = self.circle(path), self._results.get(path)
        sources = [file.source for file in circle.documents]
        if known and known.authority is circle.authority and known.sources == sources:
            return known.findings
        found = _without_overlaps(finding for check in _CHECKS for finding in check.findings(circle))
        if known and known.findings != found:
            self._changed.add(path)
        self._results[path] = _Result(sources, circle.authority, found)
        self._keep_tables(circle)
        return found

    def circle(self, path: str) -> Circle:
        self._settle()
        own = self.files[path]
        kin = [self.files[other] for other in self._kin.of(path) if self.files[other].words is own.words]
        return Circle(own, kin, self._authority(own.words))

    def _keep_tables(self, circle: Circle) -> None:
        """And let go of those that were consulted longest ago."""
        for file in circle.documents:
            self._consulted.pop(file.path, None)
            self._consulted[file.path] = max(len(file.source.text), _LEAST_SIZE)
        while len(self._consulted) > len(circle.documents) and sum(self._consulted.values()) > _KEPT:
            oldest = next(iter(self._consulted))
            del self._consulted[oldest]
            self.files[oldest] = Inventory(self.files[oldest].source)

    def _authority(self, words: Wording) -> Authority:
        if words not in self._authorities:
            standards = [file for file in self.files.values() if file.is_standard and file.words is words]
            standards.sort(key=lambda file: (file.source.standard, file.source.name))
            self._authorities[words] = Authority(self._glossary, standards, words)
        return self._authorities[words]

    def _settle(self) -> None:
        while self._pending:
            path = self._pending.pop()
            file = self.files.get(path)
            before = self._kin.candidates(path)
            self._kin.update(path, file if file and not file.is_standard else None)
            self._suspects.update([path], before, self._kin.candidates(path))


def _without_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    kept: list[Finding] = []
    taken: set[int] = set()
    for finding in findings:
        offsets = range(finding.span.start, finding.span.end)
        if taken.isdisjoint(offsets):
            kept.append(finding)
            taken.update(offsets)
    return kept
