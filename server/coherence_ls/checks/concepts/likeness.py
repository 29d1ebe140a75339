"""How alike two names are: several measures, and CoTO's consensus of them."""

from functools import lru_cache

from rapidfuzz.distance import OSA

from coherence_ls.extract.concepts.wording import Wording
from coherence_ls.fuzzy import coto
from coherence_ls.matching import measures

_SHORTEST_MISTYPED = 5
_SHORTEST_WITH_WRONG_LETTER = 7  # "flood" is not a slip for "floor"


def interchangeable(one: str, other: str, words: Wording) -> bool:
    """Whether a writer might put one stem for the other, by its sense or by a slip of the finger."""
    if one == other or other in words.near.get(one, ()):
        return True
    replaced = len(one) == len(other) and set(one) != set(other)
    shortest = _SHORTEST_WITH_WRONG_LETTER if replaced else _SHORTEST_MISTYPED
    return max(len(one), len(other)) >= shortest and OSA.distance(one, other, score_cutoff=1) == 1


def votes(one: str, other: str, words: Wording) -> dict[str, float]:
    """For two keys. Two voters read letters, one whole words, and two senses."""
    left, right = one.split(), other.split()
    matched = [
        any(interchangeable(stem, each, words) for each in rest)
        for stems, rest in ((left, right), (right, left))
        for stem in stems
    ]
    return {
        "levenshtein": measures.levenshtein(one, other),
        "needleman-wunsch": measures.needleman_wunsch(" ".join(sorted(left)), " ".join(sorted(right))),
        "cosine": measures.cosine(set(left), set(right)),
        "senses": sum(matched) / max(len(matched), 1),
        "every sense": float(bool(matched) and all(matched)),
    }


@lru_cache(maxsize=20_000)
def likeness(one: str, other: str, words: Wording) -> float:
    return coto.combine(list(votes(one, other, words).values()))
