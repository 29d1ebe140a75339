"""Learn from a team's verdicts on top of a shipped decider, and test what was learnt."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from operator import eq
from statistics import fmean
from typing import NamedTuple

import numpy as np

from coherence_ls.checks.severity import loss_of, severity_of
from coherence_ls.expert.cases import FAULT_SHARE, Labelled
from coherence_ls.fuzzy import fasart
from coherence_ls.fuzzy.rulebase import Floats
from coherence_ls.matching.candidates import relation
from coherence_ls.matching.decision import INCOHERENT, UNRELATED, Decider
from coherence_ls.matching.disputes import Dispute
from coherence_ls.matching.profile import QUALIFIER
from coherence_ls.model.finding import Severity

_TOLERANCE = 0.02  # a share of the loss on the shipped pairs: one more rule moves a few of them either way

# How far, in log-odds, a trait is expected to shift a project's verdicts before any feedback is seen.
_PLACE, _DIMENSION, _WORDS = 0.55, 0.45, 1.0
_VIGILANCE = 0.95  # a mistake gets a rule of its own, and leaves the shipped ones nearly alone
_FOLDS = 5
_NEWTON_STEPS, _DAMPING = 12, 0.7
_SUREST = 0.99


class Taught(NamedTuple):
    dispute: Dispute
    is_fault: bool


@dataclass(frozen=True)
class Trained:
    """A rule base, and what each trait of a pair adds to the log-odds of its answer in one project."""

    decider: Decider
    weights: Mapping[str, float] = field(default_factory=dict)

    def confidences(self, disputes: Sequence[Dispute]) -> list[float]:
        shifts = [sum(self.weights.get(name, 0.0) * size for name, size in traits(d).items()) for d in disputes]
        found: list[float] = _logistic(_log_odds(self.decider, disputes) + shifts).clip(0, _SUREST).round(3).tolist()
        return found


class Trial(NamedTuple):
    """Each figure before and after. A loss is the mean over the pairs, by the default losses."""

    trained: Trained
    right: tuple[int, int]  # how many of the team's pairs are warned of if, and only if, they are faults
    own_loss: tuple[float, float]  # on the team's pairs, each judged by a base that was trained without it
    shipped_loss: tuple[float, float]

    @property
    def is_worse(self) -> bool:
        return self.own_loss[1] > self.own_loss[0] or self.shipped_loss[1] > self.shipped_loss[0] * (1 + _TOLERANCE)


def traits(dispute: Dispute) -> dict[str, float]:
    """What a pair has in common with others of its project. The rule base sees none of it."""
    one, other = dispute.stated, dispute.against.entry
    near = [{stem for stem, salience in e.profile.salience.items() if salience >= QUALIFIER} for e in (one, other)]
    unshared = (near[0] - other.profile.offer.keys()) | (near[1] - one.profile.offer.keys())
    return {
        f"against: {relation(one, other)}": _PLACE,
        f"files: {' and '.join(sorted((one.name, other.name)))}": _PLACE,
        f"dimension: {one.dimension or 'none'}": _DIMENSION,
        **_words("both say", (near[0] | near[1]) - unshared),
        **_words("only one says", unshared),
    }


def learn_traits(base: Decider, taught: Sequence[Taught]) -> Trained:
    return Trained(base, _fitted(taught, _log_odds(base, [each.dispute for each in taught])) if taught else {})


def learn_rules(base: Decider, taught: Sequence[Taught], rehearsed: Sequence[Labelled]) -> Decider:
    """FasArt learns from the pairs that it got wrong.

    A rule reaches every pair that looks like its own. If it would raise the loss on `rehearsed`, its pair is an
    exception that the inputs cannot see, and is left to the traits.
    """
    loss = _loss_on(rehearsed)
    decider, most = base, loss(base)
    for each, warned in zip(taught, warns(base.confidences([each.dispute.vector for each in taught])), strict=True):
        if warned != each.is_fault and loss(changed := _with_example(decider, each)) <= most:
            decider = changed
    return decider


def try_out(base: Decider, taught: Sequence[Taught], shipped: Sequence[Labelled]) -> Trial:
    """New rules and traits or, if that is worse, traits alone. Half the shipped pairs are rehearsed, half held back."""
    rehearsed, held_back = shipped[::2], shipped[1::2]
    both = _trial(base, taught, held_back, lambda some: learn_traits(learn_rules(base, some, rehearsed), some))
    return _trial(base, taught, held_back, partial(learn_traits, base)) if both.is_worse else both


def _trial(
    base: Decider, taught: Sequence[Taught], held_back: Sequence[Labelled], learn: Callable[[Sequence[Taught]], Trained]
) -> Trial:
    trained, unseen, loss = learn(taught), [0.0] * len(taught), _loss_on(held_back)
    disputes, faults = [each.dispute for each in taught], [each.is_fault for each in taught]
    for fold in range(min(_FOLDS, len(taught))):
        rest = [each for number, each in enumerate(taught) if number % _FOLDS != fold]
        unseen[fold::_FOLDS] = learn(rest).confidences(disputes[fold::_FOLDS])
    before, after = Trained(base).confidences(disputes), trained.confidences(disputes)
    return Trial(
        trained,
        right=(sum(map(eq, warns(before), faults)), sum(map(eq, warns(after), faults))),
        own_loss=(mean_loss(before, faults), mean_loss(unseen, faults)),
        shipped_loss=(loss(base), loss(trained.decider)),
    )


def mean_loss(confidences: Sequence[float], faults: Sequence[bool], fault_weight: float = 1.0) -> float:
    weights = [fault_weight if is_fault else 1.0 for is_fault in faults]
    return fmean(list(map(loss_of, confidences, faults)), weights) if faults else 0.0


def warns(confidences: Iterable[float]) -> list[bool]:
    return [severity_of(confidence) in (Severity.WARNING, Severity.ERROR) for confidence in confidences]


def _with_example(decider: Decider, taught: Taught) -> Decider:
    rules, label = decider.rules, INCOHERENT if taught.is_fault else UNRELATED
    learnt = fasart.train(
        [taught.dispute.vector], [label], vigilance=_VIGILANCE, gamma=rules.gamma, beta=1, centre_beta=0.2, base=rules
    )
    return replace(decider, rules=learnt)


def _fitted(taught: Sequence[Taught], prior: Floats) -> dict[str, float]:
    """Logistic regression with a unit Gaussian prior. It is solved by example, since traits far outnumber those."""
    described = [traits(each.dispute) for each in taught]
    names = sorted(set[str]().union(*described))
    inputs = np.array([[found.get(name, 0.0) for name in names] for found in described])
    kernel, faults, shares = inputs @ inputs.T, np.array([each.is_fault for each in taught]), np.zeros(len(taught))
    for _ in range(_NEWTON_STEPS):
        believed = _logistic(prior + kernel @ shares)
        curvature = np.eye(len(taught)) + (believed * (1 - believed))[:, np.newaxis] * kernel
        shares += _DAMPING * np.linalg.solve(curvature, faults - believed - shares)
    return {name: weight for name, weight in zip(names, (shares @ inputs).round(2).tolist(), strict=True) if weight}


def _loss_on(pairs: Sequence[Labelled]) -> Callable[[Decider], float]:
    vectors, faults = np.array([pair.vector for pair in pairs]), [pair.is_fault for pair in pairs]
    return lambda decider: mean_loss(decider.confidences(vectors), faults, FAULT_SHARE)


def _words(role: str, stems: set[str]) -> dict[str, float]:
    return {f"{role}: {stem}": _WORDS / sqrt(len(stems)) for stem in sorted(stems)}


def _log_odds(decider: Decider, disputes: Sequence[Dispute]) -> Floats:
    probabilities = np.clip(decider.confidences([dispute.vector for dispute in disputes]), 1 - _SUREST, _SUREST)
    found: Floats = np.log(probabilities / (1 - probabilities))
    return found


def _logistic(log_odds: Floats) -> Floats:
    found: Floats = 1 / (1 + np.exp(-log_odds.clip(-30, 30)))
    return found
