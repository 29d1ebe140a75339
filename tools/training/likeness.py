"""Fit the weights of the signs, so that a statement's partners stand out from the rest of its shortlist."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from coherence_ls.fuzzy.rulebase import Floats
from coherence_ls.matching.candidates import WEIGHTED, Relation, Weights, relation
from tools.training.examples import Query

_SHRINKAGE = 0.5
_ADJUSTMENT = 0.7  # how freely one place departs from the shared weights
_DECIMALS = 2


def fit_likeness(queries: Sequence[Query]) -> Weights:
    """A conditional logit, in which "none of them" scores 0. All places share weights, and each adjusts them."""
    queries = [query for query in queries if query.hits]
    signs = np.array(
        [(*found, hit.distinction) for q in queries for hit, found in zip(q.hits, q.signs, strict=True)],
        dtype=np.float64,
    )
    places = np.array(
        [[relation(q.stated, hit.entry) is place for place in Relation] for q in queries for hit in q.hits]
    )
    inputs = np.hstack([signs, *(signs * _ADJUSTMENT * column[:, np.newaxis] for column in places.T)])
    right = np.array([hit.entry in query.partners for query in queries for hit in query.hits])
    owner = np.repeat(np.arange(len(queries)), [len(query.hits) for query in queries])

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.clip(inputs @ weights, -30, 30))
        total, wanted = 1 + np.bincount(owner, odds), np.bincount(owner, odds * right)
        wanted[wanted == 0] = 1
        gradient = (odds / total[owner] - odds * right / wanted[owner]) @ inputs
        return np.log(total / wanted).sum() + _SHRINKAGE * weights @ weights / 2, gradient + _SHRINKAGE * weights

    options = {"maxiter": 3000, "ftol": 1e-14, "gtol": 1e-6}
    fitted = minimize(loss, np.zeros(inputs.shape[1]), jac=True, method="L-BFGS-B", options=options).x
    shared, *adjustments = fitted.reshape(-1, len(WEIGHTED))
    return {
        place: ((shared + _ADJUSTMENT * adjustment).round(_DECIMALS) + 0.0).tolist()
        for place, adjustment in zip(Relation, adjustments, strict=True)
    }
