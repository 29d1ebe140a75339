"""Train on one half of the projects and test on the other, both ways round."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.experiment.learners import Learner, Model
from benchmarks.experiment.pairs import HALVES
from coherence_ls.fuzzy.rulebase import Floats
from tools.training.decider import Sample


class Score(NamedTuple):
    error: float
    precision: float
    recall: float
    size: int

    def __str__(self) -> str:
        return f"{self.error:.1%} · {self.precision:.2f} · {self.recall:.2f} · {self.size}"


def fitted(learner: Learner, sample: Sample) -> list[Model]:
    """For each half, a model that never saw it."""
    return [learner(sample.where(sample.folds != half)) for half in range(HALVES)]


def probabilities(models: Sequence[Model], sample: Sample) -> Floats:
    found = np.zeros(len(sample.faults))
    for half, model in enumerate(models):
        found[sample.folds == half] = model.probabilities(sample.vectors[sample.folds == half])
    return found


def score(models: Sequence[Model], sample: Sample) -> Score:
    flagged, weights = probabilities(models, sample) > 0.5, sample.weights
    right, size = float(weights @ (flagged & sample.faults)), round(np.mean([model.size for model in models]))
    error = float(np.average(flagged != sample.faults, weights=weights))
    return Score(error, right / max(float(weights @ flagged), 1e-9), right / float(weights @ sample.faults), size)
