"""Automatic indexing: which standards a document is about, by a dictionary that is built from those standards."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import repeat
from typing import NamedTuple

from coherence_ls.checks.base import Source
from coherence_ls.checks.references.identity import identify
from coherence_ls.model.facts import Facts

_LEAST_WEIGHT = 0.1


class Descriptor(NamedTuple):
    paths: tuple[str, ...]  # of a standard, which may have been supplied in several extracts
    weight: float


class Dictionary:
    """Relates a term to a standard by the share of the term's uses that fall in that standard."""

    def __init__(self, standards: Mapping[str, Source]) -> None:
        works: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for path, source in sorted(standards.items()):
            identity = identify(source)
            works[tuple(sorted(identity.designations)) or identity.family].append(path)
        uses = {
            tuple(paths): Counter(term for path in paths for term in terms(standards[path].facts))
            for paths in works.values()
        }
        totals = sum(uses.values(), Counter[str]())
        self._relations = {
            paths: {term: count / totals[term] for term, count in own.items()} for paths, own in uses.items()
        }

    @property
    def works(self) -> list[tuple[str, ...]]:
        return list(self._relations)

    def descriptors(self, facts: Facts) -> list[Descriptor]:
        """Heaviest first. A weight is the mean relation of the document's terms to the standard."""
        own = terms(facts)
        found = (
            Descriptor(paths, sum(map(relations.get, own, repeat(0.0))) / max(len(own), 1))
            for paths, relations in self._relations.items()
        )
        return sorted((each for each in found if each.weight >= _LEAST_WEIGHT), key=lambda each: -each.weight)


def terms(facts: Facts) -> list[str]:
    """The stems of the things that a document gives values for."""
    return [stem for block in facts.statements for each in block for subject in each.term.subjects for stem in subject]
