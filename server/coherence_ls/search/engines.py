"""The fuzzy engines, looked up in the tables that `make rules` writes."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement

from coherence_ls.knowledge import RULES

_TABLES = json.loads((RULES / "retrieval.json").read_bytes())
_STEPS: int = _TABLES["steps"]
_SMALL, _LARGE = 3, 5


@cache
def _engine(size: int) -> dict[tuple[int, ...], int]:
    return dict(zip(combinations_with_replacement(range(_STEPS + 1), size), _TABLES[f"inputs-{size}"], strict=True))


def infer(weights: Sequence[float]) -> float:
    """A node's certainty, from its weight for each key word. Of more than five, the heaviest count."""
    size = _SMALL if len(weights) <= _SMALL else _LARGE
    steps = sorted([0] * size + [round(weight * _STEPS) for weight in weights])
    return _engine(size)[tuple(steps[-size:])] / 1000
