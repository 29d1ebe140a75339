"""FasArt and its rivals. Each is fitted to a sample, and gives the probability of a fault."""

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression
from sklearn.metrics import pairwise_distances_argmin
from sklearn.preprocessing import PolynomialFeatures
from sklearn.tree import DecisionTreeClassifier

from coherence_ls.fuzzy import fasart
from coherence_ls.fuzzy.rulebase import Floats, RuleBase
from coherence_ls.matching.decision import INCOHERENT, UNRELATED
from tools.training.decider import MOST_RULES, Sample, calibrated, simplified, train_rules


class Model(NamedTuple):
    probabilities: Callable[[Floats], Floats]
    size: int  # rules, leaves, prototypes or coefficients


Learner = Callable[[Sample], Model]


def plain_fasart(sample: Sample, vigilance: float, gamma: float) -> Model:
    """With triangles on every input, since the paper's do not all rise with a fault."""
    order = random.Random(1).sample(range(len(sample.faults)), len(sample.faults))
    base = RuleBase.empty([str(number) for number in range(sample.vectors.shape[1])], (UNRELATED, INCOHERENT))
    labels = [INCOHERENT if fault else UNRELATED for fault in sample.faults[order]]
    rules = fasart.train(
        sample.vectors[order], labels, vigilance=vigilance, gamma=gamma, beta=1, centre_beta=0.2, base=base
    )
    return _model(rules, sample)


def monotone_fasart(sample: Sample, vigilance: float, gamma: float) -> Model:
    return _model(train_rules(sample, vigilance=vigilance, gamma=gamma), sample)


def simplified_fasart(sample: Sample, size: int = MOST_RULES) -> Model:
    return _model(simplified(train_rules(sample), sample, size), sample)


def tree(sample: Sample, size: int = 12) -> Model:
    fitted = DecisionTreeClassifier(max_leaf_nodes=size, min_samples_leaf=5, random_state=1)
    fitted.fit(sample.vectors, sample.faults, sample.weights)
    return Model(lambda vectors: fitted.predict_proba(vectors)[:, 1], fitted.get_n_leaves())


def nearest_prototype(sample: Sample, size: int = MOST_RULES) -> Model:
    """The centres of k-means, shared between the classes by their weight."""
    for_faults = max(1, round(size * np.average(sample.faults, weights=sample.weights)))
    counts = {False: size - for_faults, True: for_faults}
    fits = [KMeans(count, random_state=1).fit(sample.vectors[sample.faults == kind]) for kind, count in counts.items()]
    centres = np.vstack([fit.cluster_centers_ for fit in fits])
    return Model(lambda vectors: 1.0 * (pairwise_distances_argmin(vectors, centres) >= counts[False]), size)


def polynomial(sample: Sample, order: int = 2) -> Model:
    terms = PolynomialFeatures(order).fit(sample.vectors)
    fitted = LinearRegression().fit(terms.transform(sample.vectors), sample.faults, sample.weights)
    return Model(lambda vectors: fitted.predict(terms.transform(vectors)).clip(0, 1), terms.n_output_features_)


def never(sample: Sample) -> Model:
    return Model(lambda vectors: np.zeros(len(vectors)), 0)


def _model(rules: RuleBase, sample: Sample) -> Model:
    decider = calibrated(rules, sample)
    return Model(lambda vectors: np.array(decider.confidences(vectors)), len(rules))
