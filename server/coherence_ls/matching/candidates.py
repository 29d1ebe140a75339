"""Find the few statements that may be about the same thing as a given one, and how alike they are."""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from coherence_ls.knowledge import RULES
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.evidence import SIGNS, signs
from coherence_ls.matching.pool import Hit, Pool
from coherence_ls.matching.values import Comparison, compare
from coherence_ls.matching.vetoes import veto

SHORTLIST = 8
_CITED = 1.5  # added to the log-odds of a clause that the sentence cites


class Candidate(NamedTuple):
    entry: Entry
    likeness: float  # the log-odds of this one against none at all
    comparison: Comparison


def shortlist(stated: Entry, pool: Pool) -> list[Hit]:
    return [hit for hit in pool.search(stated, SHORTLIST) if not veto(stated, hit.entry)]


def candidate(stated: Entry, reference: Entry, found: Sequence[float], weights: Sequence[float]) -> Candidate:
    """`found` holds the signs of the pair."""
    likeness = sum(map(mul, found, weights)) + _CITED * _cites(stated, reference)
    binding = reference.standard is not None
    return Candidate(reference, likeness, compare(stated.statement, reference.statement, binding=binding))


def weigh(stated: Entry, hit: Hit) -> Candidate:
    pool = "documents" if hit.entry.standard is None else "standards"
    return candidate(stated, hit.entry, signs(stated, hit), _weights()[pool])


def _cites(stated: Entry, reference: Entry) -> bool:
    clause = reference.statement.clause
    return any(
        clause.startswith(number) and not clause[len(number) :][:1].isdigit() for number in stated.statement.cited
    )


@cache
def _weights() -> dict[str, tuple[float, ...]]:
    weights = json.loads((RULES / "likeness.json").read_bytes())
    return {pool: tuple(weights[sign][pool] for sign in SIGNS) for pool in ("standards", "documents")}
