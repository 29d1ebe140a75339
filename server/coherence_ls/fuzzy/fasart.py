"""Train FasArt: Fuzzy ARTMAP whose units are fuzzy rules. docs/methods.md gives the equations."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from coherence_ls.fuzzy.rulebase import DECIMALS, FALLING, RISING, Floats, RuleBase

__all__ = ["FALLING", "RISING", "RuleBase", "train"]

_MATCH_TRACKING_STEP = 1e-6


def train(
    inputs: ArrayLike,
    labels: Sequence[str],
    *,
    vigilance: float,
    gamma: float,
    beta: float,
    centre_beta: float,
    base: RuleBase | None = None,
) -> RuleBase:
    """Learn the examples in one pass, in their order, on top of a copy of `base`.

    Start from `RuleBase.empty` to name the inputs and to give classes a direction.
    """
    if base is None:
        base = RuleBase.empty([f"x{index}" for index in range(np.shape(inputs)[1])], sorted(set(labels)))
    rows = base.batch(inputs)
    if not ((rows >= 0) & (rows <= 1)).all():
        raise ValueError("every input must lie between 0 and 1")
    if unknown := set(labels) - set(base.class_names):
        raise ValueError(f"the rule base has no class {min(unknown)!r}")
    examples = list(zip(rows, map(base.class_names.index, labels), strict=True))

    rules = replace(deepcopy(base), gamma=gamma)
    for row, label in examples:
        rule = _resonating_rule(rules, row, label, vigilance)
        if rule is None:
            rules = _with_new_rule(rules, row, label)
        else:
            _learn(rules, rule, row, beta, centre_beta)
    # Rounded now, so that a saved base decides exactly as the trained one did.
    for corner in (rules.lower, rules.centre, rules.upper):
        corner.round(DECIMALS, out=corner)
    for row, label in examples:
        activations = rules.activations(row)[0]
        rules.counts[activations.argmax(), label] += int(activations.any())
    return rules


def _resonating_rule(rules: RuleBase, row: Floats, label: int, vigilance: float) -> int | None:
    """The most active rule of the right class whose box would stay small enough."""
    activations = rules.activations(row)[0]
    matches = 1 - (np.maximum(rules.upper, row) - np.minimum(rules.lower, row)).mean(axis=1)
    for rule in np.argsort(-activations, kind="stable")[: np.count_nonzero(activations)]:
        if matches[rule] < vigilance:
            continue
        if rules.classes[rule] == label:
            return int(rule)
        vigilance = matches[rule] + _MATCH_TRACKING_STEP
    return None


def _learn(rules: RuleBase, rule: int, row: Floats, beta: float, centre_beta: float) -> None:
    lower, centre, upper = rules.lower[rule], rules.centre[rule], rules.upper[rule]
    lower += beta * (np.minimum(lower, row) - lower)
    upper += beta * (np.maximum(upper, row) - upper)
    # With centre_beta above beta, the centre would outrun its box.
    centre[:] = np.clip(centre + centre_beta * (row - centre), lower, upper)
    rules.support[rule] += 1


def _with_new_rule(rules: RuleBase, row: Floats, label: int) -> RuleBase:
    return replace(
        rules,
        lower=np.vstack([rules.lower, row]),
        centre=np.vstack([rules.centre, row]),
        upper=np.vstack([rules.upper, row]),
        classes=np.append(rules.classes, label),
        support=np.append(rules.support, 1),
        counts=np.vstack([rules.counts, np.zeros(len(rules.class_names), dtype=np.int64)]),
    )
