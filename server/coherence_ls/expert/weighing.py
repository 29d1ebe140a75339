"""Explain a rule base's answer in three ways: by rule, by example and by picture."""

from collections.abc import Sequence

import numpy as np

from coherence_ls.expert import wording
from coherence_ls.expert.cases import Labelled
from coherence_ls.expert.explanation import Case, Firing, Input, Weighing
from coherence_ls.fuzzy.rulebase import Floats
from coherence_ls.matching.decision import Decider

_STEPS = 11
_MOST_RULES, _MOST_NEIGHBOURS = 4, 30


def weigh(decider: Decider, topic: str, vector: Sequence[float], prototypes: Sequence[Labelled] = ()) -> Weighing:
    point = np.array(vector, dtype=np.float64)
    inputs = tuple(
        Input(name, meaning, round(float(point[index]), 3), _curve(decider, point, index))
        for index, (name, meaning) in enumerate(wording.meanings(decider.rules, topic).items())
    )
    return Weighing(decider.confidences(point)[0], inputs, _fired(decider, point), _neighbours(point, prototypes))


def _curve(decider: Decider, point: Floats, index: int) -> tuple[float, ...]:
    varied = np.tile(point, (_STEPS, 1))
    varied[:, index] = np.linspace(0, 1, _STEPS)
    return tuple(decider.confidences(varied))


def _fired(decider: Decider, point: Floats) -> tuple[Firing, ...]:
    activations, rules = decider.rules.activations(point)[0], wording.in_words(decider.rules)
    strongest = np.argsort(-activations, kind="stable")[: min(_MOST_RULES, np.count_nonzero(activations))]
    return tuple(Firing(rules[index], round(float(activations[index] / activations.sum()), 3)) for index in strongest)


def _neighbours(point: Floats, prototypes: Sequence[Labelled]) -> tuple[Case, ...]:
    """Mapped onto the plane through the point in which they spread most."""
    if len(prototypes) < 2:
        return ()
    offsets = np.array([prototype.vector for prototype in prototypes]) - point
    distances = np.linalg.norm(offsets, axis=1)
    nearest = np.argsort(distances, kind="stable")[:_MOST_NEIGHBOURS]
    axes = np.linalg.svd(offsets[nearest], full_matrices=False)[2][:2]
    axes *= np.where(axes.sum(axis=1, keepdims=True) < 0, -1, 1)  # the library may give either sign
    places = offsets[nearest] @ axes.T
    places = (places / max(np.abs(places).max(), 1e-9)).round(3)
    return tuple(
        Case(case.stated, case.reference, case.is_fault, round(float(distances[index]), 3), x, y)
        for index, (x, y) in zip(nearest, places.tolist(), strict=True)
        for case in [prototypes[index]]
    )
