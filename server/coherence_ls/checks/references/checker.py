"""Keep the references of a project resolved while its files change."""

from collections.abc import Hashable, Iterable, Sequence

from coherence_ls.checks.base import Source
from coherence_ls.checks.references import (
    duplicate_label,
    inconsistent_citation,
    missing_target,
    never_cited,
    not_listed,
    superseded,
    wrong_target,
)
from coherence_ls.checks.references.catalogue import Catalogue
from coherence_ls.checks.references.library import Library, signature
from coherence_ls.checks.references.outline import Outline
from coherence_ls.checks.references.review import Review
from coherence_ls.checks.references.shelf import Shelf
from coherence_ls.model.finding import Finding, Severity
from coherence_ls.model.references import CitationReport, Destination, Form, Part, Status

MODULES = (missing_target, wrong_target, superseded, not_listed, never_cited, duplicate_label, inconsistent_citation)


class ReferenceChecker:
    def __init__(self) -> None:
        self._pending: dict[str, Source | None] = {}
        self._shelf = Shelf()
        self._signatures: dict[str, Hashable] = {}
        self._catalogues: Sequence[Catalogue] = ()
        self._library = Library(self._shelf, ())
        self._results: dict[str, tuple[Review, list[Finding]]] = {}
        self._stale: set[str] = set()
        self.failures: dict[str, Exception] = {}  # of the files that are left out

    def use(self, catalogues: Sequence[Catalogue]) -> None:
        """Where they disagree, the first prevails."""
        if catalogues != self._catalogues:
            self._catalogues = catalogues
            self._forget_all()

    def update(self, path: str, source: Source | None) -> None:
        self._pending[path] = source

    def stale(self) -> Iterable[str]:
        self._settle()
        stale, self._stale = self._stale, set()
        return stale

    def findings(self, path: str) -> list[Finding]:
        return self._result(path)[1]

    def looked_at(self) -> set[str]:
        return self._library.looked_at

    def review(self, path: str) -> Review:
        return self._result(path)[0]

    def citations(self, path: str) -> list[CitationReport]:
        """Every citation in a file, in order, with what became of it."""
        review, findings = self._result(path)
        wrong = {f.span for f in findings if f.code == wrong_target.CHECK.code and f.severity is not Severity.HINT}
        old = {use for uses, _ in superseded.replaced(review) for use in uses}
        reports = []
        for found in review.resolutions:
            use, span = found.use, review.outline.span_of(found.use)
            status = Status.WRONG if span in wrong else Status.SUPERSEDED if use in old else found.status
            if status is Status.MISSING and found.confidence < 0.5:
                status = Status.NOT_CHECKED
            is_key = any(
                other.form is Form.KEY and other.start < use.citation.start < other.end for other in use.fellows
            )
            is_citation = status is not Status.NOT_CHECKED or use.citation.form not in (Form.CODE, Form.KEY)
            if is_citation and not (is_key and use.citation.form is not Form.NUMBER):
                reports.append(CitationReport(span, review.outline.written(use), status, found.destination()))
        return sorted(reports, key=lambda report: report.span.start)

    def targets(self, path: str) -> list[Destination]:
        """All that can be cited in a file, in order."""
        self._settle()
        outline = self._shelf.outlines[path]
        places = [*outline.anchors, *(place for volume in outline.volumes for place in volume.places)]
        entries = [Destination(outline.whole(e.block), Part.ENTRY, e.entry.key, e.entry.text) for e in outline.listed]
        return sorted([*(place.destination() for place in places), *entries], key=lambda found: found.span.start)

    def _result(self, path: str) -> tuple[Review, list[Finding]]:
        self._settle()
        if path not in self._results:
            review = Review(self._shelf.outlines[path], self._library)
            self._results[path] = review, [found for module in MODULES for found in module.findings(review)]
        return self._results[path]

    def _settle(self) -> None:
        if not self._pending:
            return
        changed, self._pending = self._pending, {}
        if [path for path, source in changed.items() if self._replace(path, source)]:
            self._forget_all()
        outdated = {path for path, (review, _) in self._results.items() if not review.consulted.isdisjoint(changed)}
        for path in outdated | changed.keys():
            self._results.pop(path, None)
            self._stale.add(path)

    def _replace(self, path: str, source: Source | None) -> bool:
        """True if the change may matter to any document, whatever that cites."""
        self._shelf.remove(path)
        before = self._signatures.pop(path, None)
        self.failures.pop(path, None)
        try:
            if source:
                outline = Outline(path, source)
                self._signatures[path] = outline if outline.is_standard else signature(outline)
                self._shelf.add(outline)
        except Exception as error:
            self.failures[path] = error
        return before != self._signatures.get(path)

    def _forget_all(self) -> None:
        self._library = Library(self._shelf, self._catalogues)
        self._stale.update(self._results)
        self._results.clear()
