"""Run the conceptual checks, each document against its own circle of files."""

from collections.abc import Iterable, Sequence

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


class ConceptChecker:
    def __init__(self) -> None:
        self.files: dict[str, Inventory] = {}
        self._glossary: Sequence[GlossaryEntry] = ()
        self._authorities: dict[Wording, Authority] = {}
        self._kin = Kin()
        self._pending: set[str] = set()  # changed files that `_kin` has not heard of
        self._suspects: set[str] = set()  # documents whose findings `stale` has yet to compare
        self._all_suspect = False
        self._results: dict[str, tuple[Circle, list[Finding]]] = {}
        self._changed: set[str] = set()

    def set_glossary(self, entries: Sequence[GlossaryEntry]) -> None:
        self._glossary = entries
        self._authorities.clear()
        self._all_suspect = True

    def update(self, path: str, source: Source | None) -> None:
        old = self.files.get(path)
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
        if known and known[0].documents == circle.documents and known[0].authority is circle.authority:
            return known[1]
        found = _without_overlaps(finding for check in _CHECKS for finding in check.findings(circle))
        if known and known[1] != found:
            self._changed.add(path)
        self._results[path] = circle, found
        return found

    def circle(self, path: str) -> Circle:
        self._settle()
        own = self.files[path]
        kin = [self.files[other] for other in self._kin.of(path) if self.files[other].words is own.words]
        return Circle(own, kin, self._authority(own.words))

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
