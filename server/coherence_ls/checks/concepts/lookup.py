"""Answer questions about terms: which is here, what it means, and where else it is used."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from coherence_ls.checks.concepts.authority import defined_in, expansions_in
from coherence_ls.checks.concepts.checker import ConceptChecker
from coherence_ls.checks.concepts.inventory import Inventory, Place
from coherence_ls.checks.concepts.phrases import as_in_a_sentence, edits, inflect, opening_of, pattern_of, uses_in
from coherence_ls.extract.concepts.wording import prose
from coherence_ls.model.concepts import Concept
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Edit

_FREQUENT = 3


class Terms:
    def __init__(self, checker: ConceptChecker) -> None:
        self._checker = checker
        self.files = checker.files

    def known(self, path: str) -> list[Concept]:
        """What a file may use: the glossary's terms, those that are defined or abbreviated, and frequent names."""
        found: dict[str, Concept] = {}
        for concept in self._concepts(path) if path in self._checker.files else ():
            found.setdefault(concept.name if concept.acronym else concept.name.lower(), concept)
        return list(found.values())

    def at(self, path: str, offset: int) -> tuple[Concept, Span] | None:
        """The longest known term at an offset in a file, or else any name or acronym, and where it is written."""
        file = self._checker.files.get(path)
        if not file or (block := bisect_right(file.source.facts.document.starts, offset) - 1) < 0:
            return None
        text = prose(file.blocks[block])
        known = [
            (concept, Place(file, block, *match.span()).span)
            for concept in self.known(path)
            if opening_of(concept.name, file.words).partition(" ")[0] in text.lower()
            for match in pattern_of(concept.name, file.words).finditer(text)
        ]
        known.sort(key=lambda found: (not found[0].definition, found[1].start - found[1].end))
        return next(
            (found for found in (*known, *_written(file, block)) if found[1].start <= offset <= found[1].end), None
        )

    def uses(self, name: str, *, standards: bool = False) -> list[Span]:
        """Singular and plural, in every document."""
        return [place.span for place in self._places(name, standards)]

    def renaming(self, name: str, new: str) -> list[Edit]:
        """The edits that give every use in the user's documents a new name, keeping case, plural and article."""
        return (
            [edit for place in self._places(name, False) for edit in edits(place, new.strip())] if new.strip() else []
        )

    def _places(self, name: str, standards: bool) -> Iterator[Place]:
        for _, file in sorted(self._checker.files.items()) if name.strip() else ():
            if standards or not file.is_standard:
                yield from uses_in(file, name.strip())

    def _concepts(self, path: str) -> Iterator[Concept]:
        circle = self._checker.circle(path)
        for entry in circle.authority.glossary:
            for name in (entry.term, *entry.synonyms):
                yield Concept(
                    name, entry.definition or (entry.term if name != entry.term else ""), None, name.isupper()
                )
        documents = [circle.own, *(file for file in circle.documents if file is not circle.own)]
        for file in (*documents, *circle.authority.standards):
            for found in expansions_in(file):
                if found.fit and found.short_place:
                    yield Concept(found.short, found.long, found.short_place.span, acronym=True)
            for _, term in defined_in(file):
                if term.place:
                    yield Concept(as_in_a_sentence(term.place), term.definition, term.place.span, term.term.isupper())
        names = Counter(
            inflect(as_in_a_sentence(file.place(block, name)), False, file.words)
            for file in documents
            for uses in file.names.values()
            for block, name in uses
        )
        yield from (Concept(name) for name, count in names.most_common() if count >= _FREQUENT)


def _written(file: Inventory, block: int) -> Iterator[tuple[Concept, Span]]:
    for name in file.concepts[block].names:
        place = file.place(block, name)
        yield Concept(inflect(as_in_a_sentence(place), False, file.words)), place.span
    for use in file.concepts[block].acronyms:
        yield Concept(use.text, acronym=True), Place(file, block, use.start, use.start + len(use.text)).span
