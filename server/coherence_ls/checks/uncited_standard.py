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
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import isclose
from pathlib import PurePosixPath

from coherence_ls.checks.base import Check, Source
from coherence_ls.checks.disagreement import Side
from coherence_ls.checks.indexing import Descriptor, Dictionary
from coherence_ls.checks.references.checker import ReferenceChecker
from coherence_ls.checks.references.identity import identify
from coherence_ls.checks.references.not_listed import new_entry
from coherence_ls.checks.references.resolution import DOUBTFUL, described
from coherence_ls.checks.references.review import Review, report
from coherence_ls.matching.disputes import agreement
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.judge import Judge
from coherence_ls.model.document import BlockKind
from coherence_ls.model.finding import Edit, Finding, Fix, Kind, Related
from coherence_ls.model.statement import Statement

CHECK = Check("uncited-standard", Kind.REFERENCE, __doc__)
_FEWEST_VALUES = 3
_LONGEST_NAME = 80
_SHORTEST_ACRONYM = 3


class UncitedChecker:
    """It keeps nothing of a user's document: what would make its findings stale is known to the two it draws on."""

    def __init__(self, judge: Judge, references: ReferenceChecker) -> None:
        self._judge, self._references = judge, references
        self._sources: dict[str, Source] = {}

    def update(self, path: str, source: Source | None) -> None:
        if any(each and each.standard is not None for each in (self._sources.pop(path, None), source)):
            vars(self).pop("_dictionary", None)
        if source:
            self._sources[path] = source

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
            if not _is_cited(paths, review) and not any(_is_named(self._sources[own], review) for own in paths):
                taken = {reference.statement.text: (own, reference) for own, reference in self._taken(path, paths)}
                if len(taken) >= _FEWEST_VALUES:
                    yield self._finding(*min(taken.values(), key=lambda pair: pair[0].order), len(taken), review)

    def _taken(self, path: str, standard: tuple[str, ...]) -> Iterator[tuple[Entry, Entry]]:
        """The statements that give the very value of a clause, each with that clause's; last first."""
        self._judge.verdicts(path, True)  # brings the index up to date
        for entry in reversed(self._judge.index.entries(path)):
            found = agreement(self._judge.candidates(entry, True))
            if found and found.entry.path in standard and _is_same(entry.statement, found.entry.statement):
                yield entry, found.entry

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
    return (*standard.aliases, *sorted(identify(standard).designations), *titles, PurePosixPath(standard.name).stem)[0]


def _is_cited(paths: tuple[str, ...], review: Review) -> bool:
    outline = review.outline
    listed = (volume for entry in outline.entries for volume in described(outline, entry, review.library))
    return not review.consulted.isdisjoint(paths) or any(volume.outline.path in paths for volume in listed)


def _is_named(standard: Source, review: Review) -> bool:
    """In any way at all: by its name, its file's name, or the acronym that this begins with."""
    text, identity = review.outline.source.text, identify(standard)
    names = (name_of(standard), *identity.designations, " ".join(identity.family), " ".join(identity.file))
    lowered = text.lower()
    if any(_has_words(lowered, re.findall(r"[^\W_]+", name.lower())) for name in names):
        return True
    acronym = "".join(identity.file[:1]).upper()
    is_acronym = acronym.isalpha() and len(acronym) >= _SHORTEST_ACRONYM and not identity.designations
    return is_acronym and _has_words(text, [acronym])


def _has_words(text: str, words: list[str]) -> bool:
    """Whatever stands between them: a name may be wrapped, or have markup in it."""
    return bool(words) and re.search(r"[\W_]{0,12}".join(words) + r"(?![^\W_])", text) is not None


def _is_same(stated: Statement, reference: Statement) -> bool:
    if not stated.quantity or not reference.quantity:
        return False
    given = (*reference.quantity.amounts, *reference.quantity.restated)
    return any(isclose(own.base, other.base) for own in stated.quantity.amounts for other in given)
