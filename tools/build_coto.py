"""Write rules/coto.json: CoTO's fuzzy sets, sampled and defuzzified with scikit-fuzzy."""

import json
from itertools import combinations

import numpy as np
import skfuzzy

from coherence_ls.knowledge import RULES

STEPS = 100
FULL_VOTE = 100
# Neighbouring memberships add up to 1, so every measure has exactly one vote to share out.
TRAPEZOIDS = {"bad": [0, 0, 0.2, 0.4], "fair": [0.2, 0.4, 0.6, 0.8], "excellent": [0.6, 0.8, 1, 1]}


def build() -> str:
    universe = np.arange(STEPS + 1) / STEPS
    sets = {label: skfuzzy.trapmf(universe, corners) for label, corners in TRAPEZOIDS.items()}
    centroids = {
        "+".join(winners): skfuzzy.defuzz(universe, np.max([sets[label] for label in winners], axis=0), "centroid")
        for count in range(1, len(sets) + 1)
        for winners in combinations(sets, count)
    }
    # A centroid never reaches the ends of the scale, and the boundary condition needs it to.
    low, high = centroids["bad"], centroids["excellent"]
    fields = {
        "version": 1,
        "trapezoids": TRAPEZOIDS,
        "results": {winners: round(float((value - low) / (high - low)), 4) for winners, value in centroids.items()},
        "votes": {label: [round(FULL_VOTE * degree) for degree in degrees] for label, degrees in sets.items()},
    }
    return "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()) + "\n}\n"


if __name__ == "__main__":
    (RULES / "coto.json").write_text(build(), encoding="utf-8", newline="\n")
