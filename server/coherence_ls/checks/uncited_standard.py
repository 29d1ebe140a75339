"""A document takes its values from a standard that it never cites.

## What it does

Gives each document its descriptors: the standards that speak of the things that it gives values for (`coherence index`
shows them). Where three or more different values are just those of such a standard, and the document neither cites,
lists nor names it, the first of them gets a hint.

## Why it matters

A reader cannot check the values, and nobody knows to revise the document when the standard changes.

## Example

With ISO 4413 among the standards, and no word of it in the document:

    The hoses are tested at 350 bar. The tank holds 40 litres. The filter is changed every 500 hours.

## Fix

Cite the standard at the end of that sentence, and add it to the list of references if there is one. It is never safe.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import isclose

from coherence_ls.checks.base import Check, Source
from coherence_ls.checks.disagreement import Side
from coherence_ls.checks.indexing import Descriptor, Dictionary
from coherence_ls.checks.references.checker import ReferenceChecker
from coherence_ls.checks.references.identity import identify, words_of
from coherence_ls.checks.references.not_listed import new_entry
from coherence_ls.checks.references.resolution import DOUBTFUL, described
from coherence_ls.checks.references.review import Review, report
from coherence_ls.matching.candidates import Candidate
from coherence_ls.matching.disputes import agreement
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.judge import Judge
from coherence_ls.model.document import BlockKind
from coherence_ls.model.finding import Edit, Finding, Fix, Kind, Related
from coherence_ls.model.references import Form

CHECK = Check("uncited-standard", Kind.REFERENCE, __doc__)
_FEWEST_VALUES = 3
_LONGEST_NAME = 80
_SHORTEST_ACRONYM = 3


class UncitedChecker:
    """Whatever makes its findings stale is reported by the two checkers that it draws on."""

    def __init__(self, judge: Judge, references: ReferenceChecker) -> None:
        self._judge, self._references = judge, references
        self._sources: dict[str, Source] = {}
        self._origins: dict[str, dict[Entry, tuple[list[Candidate], Entry | None]]] = {}

    def update(self, path: str, source: Source | None) -> None:
        if any(each and each.standard is not None for each in (self._sources.pop(path, None), source)):
            vars(self).pop("_dictionary", None)
        if source:
            self._sources[path] = source
        else:
            self._origins.pop(path, None)

    def stale(self) -> Iterable[str]:
        return ()

    @cached_property
    def _dictionary(self) -> Dictionary:
        return Dictionary({path: source for path, source in self._sources.items() if source.standard is not None})

    def descriptors(self, path: str) -> list[Descriptor]:
        return self._dictionary.descriptors(self._sources[path].facts)

    def findings(self, path: str) -> Iterator[Finding]:
        for paths, _ in self.descriptors(path) if self._dictionary.works else ():
            review = self._references.review(path)
            if _is_cited(paths, review) or _is_named([self._sources[own] for own in paths], review.outline.source.text):
                continue
            taken = [(stated, reference) for stated, reference in self._taken(path) if reference.path in paths]
            if (count := len({reference.statement.text for _, reference in taken})) >= _FEWEST_VALUES:
                yield self._finding(*taken[0], count, review)

    def _taken(self, path: str) -> list[tuple[Entry, Entry]]:
        """The statements that give the very value of a clause, each with that clause's."""
        self._judge.verdicts(path, True)  # brings the index up to date
        before, now = self._origins.get(path, {}), {}
        for entry in self._judge.index.entries(path):
            if candidates := self._judge.candidates(entry, True):
                known = before.get(entry)  # the judge makes a new list whenever it hears a statement again
                now[entry] = known if known and known[0] is candidates else (candidates, _origin(entry, candidates))
        self._origins[path] = now
        return [(entry, origin) for entry, (_, origin) in now.items() if origin]

    def _finding(self, stated: Entry, reference: Entry, count: int, review: Review) -> Finding:
        own, other = Side(stated, self._sources[stated.path]), Side(reference, self._sources[reference.path])
        name = name_of(other.source)
        message = f"{count} values, from this one on, are those of {name}, which this document never cites."
        related = Related(other.value_span, reference.statement.clause or other.term)
        end = len(own.text[: own.statement.sentence_end].rstrip(" .;:"))
        citation = Edit(own.span(end - 1, end), f"{own.text[end - 1]} ({name})")
        fix = Fix(f"Cite {name}", (citation, *new_entry(review.outline, name)))
        return report(CHECK, own.value_span, DOUBTFUL, message, name, [related], [fix])


def name_of(standard: Source) -> str:
    """Its alias, designation or title; failing those, its file's name."""
    first = next((block for block in standard.facts.document.blocks[:3] if block.kind is BlockKind.HEADING), None)
    titles = [first.text] if first and not first.label and 0 < len(first.text) <= _LONGEST_NAME else []
    identity = identify(standard)
    return (*standard.aliases, *sorted(identity.designations), *titles, "-".join(identity.family))[0]


def _is_cited(paths: tuple[str, ...], review: Review) -> bool:
    """A bare "Section 3" is looked for in every standard, and cites one only if it is found there."""
    for found in review.resolutions:
        is_meant = found.places or found.use.citation.form is not Form.NUMBER or found.use.citation.document
        if is_meant and any(volume.outline.path in paths for volume in found.volumes):
            return True
    listed = (volume for entry in review.outline.entries for volume in described(review.outline, entry, review.library))
    return any(volume.outline.path in paths for volume in listed)


def _is_named(extracts: list[Source], text: str) -> bool:
    """In any way at all: by its name, its file's name, or the acronym that this begins with."""
    names, acronyms = set(map(name_of, extracts)), set()
    for identity in map(identify, extracts):
        names.update(identity.designations, [" ".join(identity.family)])
        if identity.file and len(identity.file[0]) >= _SHORTEST_ACRONYM and not identity.designations:
            acronyms.add(identity.file[0].upper())
    lowered = text.lower()
    return any(_has_words(lowered, words_of(name)) for name in names) or any(_has_words(text, [a]) for a in acronyms)


def _has_words(text: str, words: Sequence[str]) -> bool:
    """Whatever stands between them: a name may be wrapped, or have markup in it."""
    return bool(words) and re.search(r"[\W_]{0,12}".join(words) + r"(?![^\W_])", text) is not None


def _origin(stated: Entry, candidates: list[Candidate]) -> Entry | None:
    found = agreement(candidates)
    if not found or not (own := stated.statement.quantity) or not (other := found.entry.statement.quantity):
        return None
    pairs = product(own.amounts, other.amounts + other.restated)
    return found.entry if any(isclose(ours.base, theirs.base) for ours, theirs in pairs) else None
