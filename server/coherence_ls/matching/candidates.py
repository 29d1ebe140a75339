"""Find the few statements that may be about the same thing as a given one, and how alike they are."""

import json
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache, partial
from operator import mul

from msgspec.structs import replace

from coherence_ls.knowledge import RULES
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.evidence import SIGNS
from coherence_ls.matching.index import Index
from coherence_ls.matching.kinship import Kinship
from coherence_ls.matching.pool import Hit
from coherence_ls.matching.values import Comparison, compare
from coherence_ls.matching.vetoes import veto
from coherence_ls.model.statement import Setting, Term

WEIGHTED = (*SIGNS, "distinction")
SHORTLIST = 8
_SAME_VALUE, _CLOSENESS = 2.0, 5.0
_CITED = 1.5  # added to the log-odds of a clause that the sentence cites
_DECLARED = 1.5  # to those of a parameter that has the very name of the subject
_STRANGER = -6.0  # and to those of a page that nothing connects with this one


class Relation(StrEnum):
    """Where a reference stands. The same sign weighs differently in each place."""

    STANDARD = "standard"
    OTHER_DOCUMENT = "other document"
    SAME_DOCUMENT = "same document"


Weights = Mapping[Relation, Sequence[float]]


def relation(stated: Entry, reference: Entry) -> Relation:
    if reference.standard is not None:
        return Relation.STANDARD
    return Relation.SAME_DOCUMENT if stated.path == reference.path else Relation.OTHER_DOCUMENT


class Candidate:
    __slots__ = ("comparison", "entry", "likeness", "odds")

    def __init__(self, entry: Entry, likeness: float, comparison: Comparison) -> None:
        self.entry = entry
        self.likeness = likeness  # the log-odds of this one against none at all
        self.comparison = comparison
        # The same once the values are known: unrelated statements seldom give the same value, or a near one.
        self.odds = (
            likeness + _SAME_VALUE * (comparison.repeats or comparison.slip) + _CLOSENESS * (comparison.closeness - 1)
        )


def shortlist(
    stated: Entry, index: Index, binding: bool, is_admitted: Callable[[Entry], bool] | None = None
) -> list[Hit]:
    """From the standards if `binding`, and else from the documents. `is_admitted` must answer as `admits` does."""
    pool = index.standards if binding else index.documents
    hits = pool.search(stated, SHORTLIST, is_admitted or partial(admits, stated, index=index))
    if binding:
        return hits
    strangers = index.family.strangers_to(stated.path, {hit.entry.path for hit in hits})
    return [replace(hit, stranger=hit.entry.path in strangers) for hit in hits] if strangers else hits


def admits(stated: Entry, other: Entry, index: Index) -> bool:
    if other.standard is None:
        is_apart = _side_by_side(stated, other) if other.path == stated.path else _are_variants(stated, other, index)
        if is_apart:
            return False
    return not veto(stated, other)


def _are_variants(stated: Entry, other: Entry, index: Index) -> bool:
    """Of two different documents."""
    kinship = index.family.of(stated.path, other.path)
    is_same_slot = other.statement.clause == stated.statement.clause != ""  # of a template, on another page
    return kinship is Kinship.VARIANTS or (is_same_slot and kinship is Kinship.STRANGERS)


def _side_by_side(one: Entry, other: Entry) -> bool:
    """Values in one sentence or one table are set side by side because they are different things."""
    if one.is_beside(other):
        return one.shares_sentence(other)
    return one.shares_table(other)


def candidate(stated: Entry, reference: Entry, found: Sequence[float], weights: Weights) -> Candidate:
    """By the signs of the pair alone, which `found` holds."""
    likeness = sum(map(mul, found, weights[relation(stated, reference)])) + _CITED * _cites(stated, reference)
    likeness += _DECLARED * _is_declared(stated.statement.term, reference.statement.term)
    binding = reference.standard is not None
    comparison = compare(stated.statement, reference.statement, binding=binding, language=reference.language)
    return Candidate(reference, likeness, comparison)


def in_company(stated: Entry, pair: Candidate, hit: Hit, weights: Weights) -> Candidate:
    """With what depends on the rest of the project. That changes often, while a pair's own signs can be kept."""
    distinction = weights[relation(stated, hit.entry)][-1] * hit.distinction
    return Candidate(pair.entry, pair.likeness + distinction + _STRANGER * hit.stranger, pair.comparison)


def _is_declared(stated: Term, reference: Term) -> bool:
    return reference.setting is Setting.DECLARED and stated.subjects == reference.subjects and not stated.owner


def _cites(stated: Entry, reference: Entry) -> bool:
    clause, cited = reference.statement.clause, stated.statement.cited
    return (
        bool(cited)
        and clause.startswith(cited)
        and any(clause.startswith(number) and not clause[len(number) :][:1].isdigit() for number in cited)
    )


@cache
def shipped_weights() -> Weights:
    weights = json.loads((RULES / "likeness.json").read_bytes())
    return {place: tuple(weights[sign][place] for sign in WEIGHTED) for place in Relation}
