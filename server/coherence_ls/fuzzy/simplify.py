"""Shrink a rule base to a size that people can read: merge rules that are alike, and keep those that earn a place."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from coherence_ls.fuzzy.rulebase import DECIMALS, Floats, Integers, RuleBase


def merge(rules: RuleBase, distance: float) -> RuleBase:
    """Join rules of one class whose centres differ by less than `distance` in every input."""
    lower, centre, upper, support = rules.lower.copy(), rules.centre.copy(), rules.upper.copy(), rules.support.copy()
    kept = np.ones(len(rules), dtype=bool)
    for one, other in combinations(np.argsort(-support, kind="stable"), 2):
        alike = kept[one] and kept[other] and rules.classes[one] == rules.classes[other]
        if alike and np.abs(centre[one] - centre[other]).max() < distance:
            pair = [one, other]
            centre[one] = np.average(centre[pair], axis=0, weights=support[pair]).round(DECIMALS)
            lower[one], upper[one], support[one] = lower[pair].min(axis=0), upper[pair].max(axis=0), support[pair].sum()
            kept[other] = False
    return _only(replace(rules, lower=lower, centre=centre, upper=upper, support=support), np.flatnonzero(kept))


def prune(
    rules: RuleBase,
    inputs: Floats,
    labels: Integers,
    weights: Floats,
    most: int,
    doubt: float,
    targets: Floats | None = None,
) -> RuleBase:
    """Choose, one at a time, the rules that bring the degree of class 1 nearest to `targets`, or else to the labels."""
    wanted = labels if targets is None else targets
    activations = rules.activations(inputs)
    speaks_for = activations * (rules.classes == 1)

    def errors(chosen: list[int]) -> Floats:
        """With each rule in turn added to those chosen."""
        above = speaks_for[:, chosen].sum(axis=1, keepdims=True) + speaks_for
        below = activations[:, chosen].sum(axis=1, keepdims=True) + activations + doubt
        error: Floats = weights @ (above / below - wanted[:, np.newaxis]) ** 2
        error[chosen] = np.inf
        return error.round(9)

    chosen: list[int] = []
    while len(chosen) < min(most, len(rules)):
        chosen.append(int(errors(chosen).argmin()))
    for place in range(len(chosen)):  # the first were chosen without knowing the rest
        chosen[place] = int(errors(chosen[:place] + chosen[place + 1 :]).argmin())
    return recount(_only(rules, np.array(sorted(chosen))), inputs, labels)


def recount(rules: RuleBase, inputs: Floats, labels: Integers) -> RuleBase:
    """Credit each example to its most active rule."""
    activations = rules.activations(inputs)
    fired = activations.any(axis=1)
    counts = np.zeros_like(rules.counts)
    np.add.at(counts, (activations.argmax(axis=1)[fired], labels[fired]), 1)
    return replace(rules, counts=counts)


def _only(rules: RuleBase, kept: Integers) -> RuleBase:
    fields = ("lower", "centre", "upper", "classes", "support", "counts")
    return replace(rules, **{field: getattr(rules, field)[kept] for field in fields})
