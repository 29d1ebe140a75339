"""Write rules/retrieval.json: the 3- and 5-input retrieval engines, defined and defuzzified with scikit-fuzzy."""

import json
from collections.abc import Sequence
from itertools import combinations_with_replacement, product
from math import prod

import numpy as np
import skfuzzy

from coherence_ls.knowledge import RULES

STEPS = 10
SIZES = (3, 5)
WEIGHTS = {"low": [0, 0, 0.5], "medium": [0, 0.5, 1], "high": [0.5, 1, 1]}
# Triangles of one area, the outer two reaching past the scale, so that a certainty can be 0 and 1.
CERTAINTIES = {"low": 0, "medium-low": 1 / 3, "medium-high": 2 / 3, "high": 1}
_HALF_BASE = 1 / 3


def conclusion(labels: Sequence[str]) -> str:
    """The rules. With five inputs, two mediums count as one does with three."""
    share = labels.count("medium") / len(labels)
    if "high" in labels or share == 1:
        return "high"
    return "medium-high" if share > 0.5 else "medium-low" if share else "low"


def engine(size: int) -> list[int]:
    """The certainty in thousandths for each rising sequence of steps: the rules do not tell inputs apart."""
    scale, universe = np.arange(STEPS + 1) / STEPS, np.linspace(-_HALF_BASE, 1 + _HALF_BASE, 16)
    inputs = {label: skfuzzy.trimf(scale, corners) for label, corners in WEIGHTS.items()}
    outputs = {
        label: skfuzzy.trimf(universe, [peak - _HALF_BASE, peak, peak + _HALF_BASE])
        for label, peak in CERTAINTIES.items()
    }

    def infer(steps: Sequence[int]) -> float:
        """Product and sum, where minimum and maximum would let a higher weight lower the certainty."""
        held = [[(label, degrees[step]) for label, degrees in inputs.items() if degrees[step]] for step in steps]
        fired = (zip(*rule, strict=True) for rule in product(*held))
        shape = sum(prod(degrees) * outputs[conclusion(labels)] for labels, degrees in fired)
        return float(skfuzzy.defuzz(universe, shape, "centroid"))

    return [round(round(1000 * infer(steps), 6)) for steps in combinations_with_replacement(range(STEPS + 1), size)]


def build() -> str:
    fields = {"version": 1, "steps": STEPS, **{f"inputs-{size}": engine(size) for size in SIZES}}
    return "{\n" + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items()) + "\n}\n"


if __name__ == "__main__":
    (RULES / "retrieval.json").write_text(build(), encoding="utf-8", newline="\n")
