"""CoTO (consensus or trade-off): one similarity from the votes of several measures."""

import json
from collections.abc import Sequence
from itertools import compress, product

from coherence_ls.knowledge import RULES

_TABLE = json.loads((RULES / "coto.json").read_bytes())
_LABELS = ("bad", "fair", "excellent")
# For each step of the scale, what a score gives to each label. Whole numbers, so that ties are exact.
_VOTES: list[tuple[int, int, int]] = list(zip(*(_TABLE["votes"][label] for label in _LABELS), strict=True))
_STEPS = len(_VOTES) - 1
_RESULTS: dict[tuple[bool, ...], float] = {
    won: _TABLE["results"]["+".join(compress(_LABELS, won))] for won in product((False, True), repeat=3) if any(won)
}


def combine(scores: Sequence[float]) -> float:
    """The value of the label with most votes, or of the tied labels together. Scores lie between 0 and 1."""
    if not scores:
        return 0.0
    bad = fair = excellent = 0
    for score in scores:
        for_bad, for_fair, for_excellent = _VOTES[int(score * _STEPS + 0.5)]
        bad += for_bad
        fair += for_fair
        excellent += for_excellent
    return _RESULTS[fair <= bad >= excellent, bad <= fair >= excellent, bad <= excellent >= fair]
