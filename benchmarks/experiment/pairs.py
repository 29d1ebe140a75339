"""The labelled pairs, each described by our inputs and by the paper's."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coherence_ls.expert.cases import FAULT_SHARE
from coherence_ls.fuzzy.rulebase import Floats
from coherence_ls.matching import measures
from coherence_ls.matching.disputes import Dispute
from coherence_ls.model.statement import Statement
from coherence_ls.model.values import Amount
from tools.training.decider import Sample
from tools.training.examples import Example

OURS, LEVENSHTEIN, NEEDLEMAN = "ours", "Levenshtein", "Needleman-Wunsch"
SYNTHETIC, REAL, BOTH = "synthetic", "real", "both"
HALVES = 2


class FourTuple(NamedTuple):
    term: set[str]
    operator: str
    value: str
    unit: str


class Pairs:
    """Those whose values conflict and that reach the rule base. The projects fall into two halves."""

    def __init__(self, folds: Sequence[Sequence[Example]]) -> None:
        found = [(number % HALVES, e, e.dispute) for number, fold in enumerate(folds) for e in fold if e.dispute]
        names: defaultdict[str, set[str]] = defaultdict(set)
        for _, _, dispute in found:
            if attribute := dispute.stated.statement.attribute:
                names[attribute.dimension].update(attribute.names)
        tuples = [_tuples(dispute, example.is_spoilt, names) for _, example, dispute in found]
        self._inputs: dict[str, Floats] = {
            OURS: np.array([dispute.vector for _, _, dispute in found]).round(3),
            LEVENSHTEIN: np.array([_similarities(*pair, measures.levenshtein) for pair in tuples]),
            NEEDLEMAN: np.array([_similarities(*pair, measures.needleman_wunsch) for pair in tuples]),
        }
        self._halves = np.array([half for half, _, _ in found])
        self.faults: NDArray[np.bool_] = np.array([example.is_fault for _, example, _ in found])
        self.spoilt: NDArray[np.bool_] = np.array([example.is_spoilt for _, example, _ in found])

    def sample(self, inputs: str, source: str) -> Sample:
        """The sources differ in their faults. The pairs that are no fault are as written, in both."""
        chosen = {SYNTHETIC: self.spoilt | ~self.faults, REAL: ~self.spoilt, BOTH: np.ones_like(self.faults)}[source]
        weights = np.where(self.faults & (source != REAL), FAULT_SHARE, 1.0)
        return Sample(self._inputs[inputs], self.faults, weights, self._halves).where(chosen)


def _similarities(one: FourTuple, other: FourTuple, measure: Callable[[str, str], float]) -> list[float]:
    rest = (1.0 if ours == theirs else measure(ours, theirs) for ours, theirs in zip(one[1:], other[1:], strict=True))
    return [measures.cosine(one.term, other.term), *rest]


def _tuples(dispute: Dispute, is_spoilt: bool, names: Mapping[str, set[str]]) -> tuple[FourTuple, FourTuple]:
    """A spoilt value is written out as a writer would have, so that its form does not give it away."""
    statement, comparison = dispute.stated.statement, dispute.against.comparison
    stated, reference = _tuple(statement, comparison.wrong), _tuple(dispute.against.entry.statement, comparison.right)
    if is_spoilt and statement.attribute:
        others = sorted(names[statement.attribute.dimension] - {reference.value}) or [""]
        stated = stated._replace(value=random.Random(reference.value).choice(others))
    elif is_spoilt and comparison.wrong:
        digits = max(2, len(reference.value.replace(".", "").strip("-0")))
        stated = stated._replace(value=f"{float(f'{comparison.wrong.number:.{digits}g}'):g}")
    return stated, reference


def _tuple(statement: Statement, amount: Amount | None) -> FourTuple:
    term = {*statement.term.owner, *statement.term.qualifiers}.union(*statement.term.subjects)
    value = f"{amount.number:g}" if amount else " ".join(statement.attribute.names if statement.attribute else ())
    return FourTuple(term, statement.value.operator, value, amount.unit if amount else "")
