"""What the rule base gains over the vetoes and one tuned threshold, on the training projects split by project.

python -m benchmarks.decision
"""

from collections.abc import Callable

import numpy as np

from coherence_ls.expert.learning import warns
from coherence_ls.fuzzy.rulebase import Floats
from coherence_ls.matching.decision import Decider
from coherence_ls.matching.disputes import Vector
from tools.training.decider import FOLDS, Sample, as_sample, calibrated, held_out_examples, train_decider, train_rules
from tools.training.examples import queries, training_folders

PRECISIONS = (0.95, 0.9, 0.85, 0.8)


def unsimplified(sample: Sample) -> Decider:
    return calibrated(train_rules(sample), sample)


def held_out_confidences(sample: Sample, train: Callable[[Sample], Decider] = train_decider) -> Floats:
    confidences = np.zeros(len(sample.faults))
    for fold in range(FOLDS):
        decider = train(sample.where(sample.folds != fold))
        confidences[sample.folds == fold] = decider.confidences(sample.vectors[sample.folds == fold])
    return confidences


def precision_and_recall(sample: Sample, flagged: Floats) -> tuple[float, float]:
    right = float(sample.weights @ (flagged * sample.faults))
    return right / max(float(sample.weights @ flagged), 1e-9), right / float(sample.weights @ sample.faults)


def best_recalls(sample: Sample, scores: Floats) -> list[float]:
    """For each precision, the recall at the best threshold that reaches it."""
    curve = [precision_and_recall(sample, 1.0 * (scores >= threshold)) for threshold in np.unique(scores[scores > 0])]
    return [max((recall for precision, recall in curve if precision >= wanted), default=0.0) for wanted in PRECISIONS]


def main() -> None:
    folders = training_folders()
    sample = as_sample(held_out_examples([list(queries(folder)) for folder in folders]))
    likeness, margin = (sample.vectors[:, Vector._fields.index(name)] for name in ("likeness", "margin"))
    confidences = held_out_confidences(sample)
    print(f"{len(folders)} projects, {sample.faults.sum()} faults; recall at a precision of {PRECISIONS}")
    for name, scores in (
        ("vetoes and a threshold on likeness", likeness),
        ("the same, silent if a likelier candidate agrees", likeness * (margin > 2 / 7)),
        ("FasArt", confidences),
    ):
        print(f"{name:50}", "  ".join(f"{recall:.2f}" for recall in best_recalls(sample, scores)))
    for name, found in (
        ("FasArt with the shipped losses", confidences),
        (f"before simplification, {len(train_rules(sample))} rules", held_out_confidences(sample, unsimplified)),
    ):
        precision, recall = precision_and_recall(sample, np.array(warns(found), dtype=float))
        f1 = 2 * precision * recall / (precision + recall)
        print(f"{name}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


if __name__ == "__main__":
    main()
