"""Which files a document is held to: its kin, the standards and the glossary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from posixpath import basename, dirname, splitext

from coherence_ls.checks.concepts.authority import Authority
from coherence_ls.checks.concepts.inventory import Inventory, Place
from coherence_ls.checks.concepts.phrases import uses_in
from coherence_ls.matching.kinship import Family, Kinship, Outline, outline

_FEW = 12  # so many documents in a project or a folder are each asked whether they are kin
_MOST_LINKS = 24  # a page that links to more is an index, which ties nothing together


class Circle:
    """One document, among the files that share its words."""

    def __init__(self, own: Inventory, kin: Sequence[Inventory], authority: Authority) -> None:
        self.own = own
        self.words = own.words
        self.documents = sorted([own, *kin], key=lambda file: file.source.name)
        self.authority = authority

    def count_word(self, word: str) -> int:
        return sum([file.vocabulary.get(word, 0) for file in self.documents])

    def count_acronym(self, short: str) -> int:
        return self.acronyms[short]

    @cached_property
    def acronyms(self) -> Counter[str]:
        return _added({short: len(uses) for short, uses in file.acronyms.items()} for file in self.documents)

    @cached_property
    def names(self) -> Counter[str]:
        """How often each core is used."""
        return _added(file.name_counts for file in self.documents)

    def uses(self, phrase: str) -> list[Place]:
        """In the user's documents, singular or plural."""
        return [place for file in self.documents for place in uses_in(file, phrase)]

    @cached_property
    def expanded(self) -> set[str]:
        """The acronyms that stand beside an expansion, or are defined."""
        own = {found.short for file in self.documents for _, found in file.abbreviations}
        return own | self.authority.by_short.keys()

    def defines(self, key: str) -> bool:
        return key in self.authority.terms or any(key in file.definitions for file in self.documents)


def _added(counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in sorted(counts, key=len, reverse=True):  # the first is copied whole, which is much quicker
        total.update(each)
    return total


class Kin:
    """Finds a document's kin without asking about every pair in a large tree."""

    def __init__(self) -> None:
        self._family = Family()
        self._outlines: dict[str, Outline] = {}
        self._groups: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    def update(self, path: str, file: Inventory | None) -> None:
        if old := self._outlines.pop(path, None):
            for group in _groups(old):
                self._groups[group].discard(path)
        if file:
            self._outlines[path] = outline(file.source.facts, file.source.name)
            for group in _groups(self._outlines[path]):
                self._groups[group].add(path)
        self._family.update(path, self._outlines.get(path))

    def of(self, path: str) -> set[str]:
        return {other for other in self.candidates(path) if self._family.of(path, other) is not Kinship.STRANGERS}

    def candidates(self, path: str) -> set[str]:
        if path not in self._outlines:
            return set()
        if len(self._outlines) <= _FEW:
            return self._outlines.keys() - {path}
        own = self._outlines[path]
        folder = self._groups["in", dirname(own.name)]
        linked = (self._groups.get(("named", link), ()) for link in _links(own))
        linking = self._groups.get(("links to", _bare(own.name)), set())
        return linking.union(*linked, folder if len(folder) <= _FEW else ()) - {path}


def _groups(page: Outline) -> Iterator[tuple[str, str]]:
    yield "in", dirname(page.name)
    yield "named", _bare(page.name)
    yield from (("links to", link) for link in _links(page))


def _links(page: Outline) -> frozenset[str]:
    return page.links if len(page.links) <= _MOST_LINKS else frozenset()


def _bare(name: str) -> str:
    return splitext(basename(name))[0]
