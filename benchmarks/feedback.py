"""What 20 pieces of feedback teach about the other pairs of a project, and do to other projects.

    python -m benchmarks.feedback

Each training project is judged by a base that never saw it. A fifth of its statements is tested at a time, and the
feedback is on findings and hints drawn from the rest. Neither a tested statement nor its pair is ever fed back.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from coherence_ls.checks.severity import severity_of
from coherence_ls.expert.cases import FAULT_SHARE
from coherence_ls.expert.learning import Taught, Trained, mean_loss, try_out, warns
from coherence_ls.matching.entry import Entry
from tools.training.cases import held_back
from tools.training.decider import as_sample, held_out_examples, train_decider
from tools.training.examples import queries, training_folders

PIECES, PARTS = 20, 5
_FEWEST_SHOWN = 25

Outcomes = list[tuple[float, bool]]  # each confidence, and whether the pair is a fault


def rounds(project: Sequence[Taught], base: Trained) -> Iterator[tuple[list[Taught], list[Taught]]]:
    """The feedback, and the pairs to test."""
    statements = list(dict.fromkeys(each.dispute.stated for each in project))
    random.Random(7).shuffle(statements)
    part_of = {stated: number % PARTS for number, stated in enumerate(statements)}
    confidences = base.confidences([each.dispute for each in project])
    shown = [each for each, confidence in zip(project, confidences, strict=True) if severity_of(confidence)]
    for part in range(PARTS):
        pool = [each for each in shown if part_of[each.dispute.stated] != part]
        if len(pool) >= _FEWEST_SHOWN:
            odds = np.array([_weight(each) for each in pool])
            drawn = np.random.default_rng(100 + part).choice(len(pool), PIECES, replace=False, p=odds / odds.sum())
            feedback = [pool[index] for index in drawn]
            told = set(map(_pair, feedback))
            yield feedback, [e for e in project if part_of[e.dispute.stated] == part and _pair(e) not in told]


def outcomes(trained: Trained, pairs: Sequence[Taught]) -> Outcomes:
    confidences = trained.confidences([each.dispute for each in pairs])
    return list(zip(confidences, (each.is_fault for each in pairs), strict=True))


def scores(found: Outcomes) -> dict[str, float]:
    confidences, faults = zip(*found, strict=True)
    counts = Counter(zip(faults, warns(confidences), strict=True))
    right, missed, false = FAULT_SHARE * counts[True, True], FAULT_SHARE * counts[True, False], counts[False, True]
    return {
        "precision": right / ((right + false) or 1),
        "recall": right / ((right + missed) or 1),
        "F1": 2 * right / ((2 * right + missed + false) or 1),
        "loss": mean_loss(confidences, faults, FAULT_SHARE),
    }


def _weight(taught: Taught) -> float:
    return FAULT_SHARE if taught.is_fault else 1.0


def _pair(taught: Taught) -> frozenset[Entry]:
    return frozenset((taught.dispute.stated, taught.dispute.against.entry))


def main() -> None:
    folds = held_out_examples([list(queries(folder)) for folder in training_folders()])
    sample, refused = as_sample(folds), []
    own: dict[str, list[Outcomes]] = {}  # for each project: before, and after
    foreign: list[Outcomes] = [[], []]
    for number, fold in enumerate(folds):
        base = Trained(train_decider(sample.where(sample.folds != number)))
        shipped = held_back([example for other in folds if other is not fold for example in other])
        pairs = [(example.project, Taught(example.dispute, example.is_fault)) for example in fold if example.dispute]
        for name in dict.fromkeys(project for project, _ in pairs):
            others = [each for project, each in pairs if project != name]
            for feedback, tested in rounds([each for project, each in pairs if project == name], base):
                trial = try_out(base.decider, feedback, shipped)
                refused.append(trial.is_worse)
                for side, trained in enumerate((base, base if trial.is_worse else trial.trained)):
                    own.setdefault(name, [[], []])[side] += outcomes(trained, tested)
                    foreign[side] += outcomes(trained, others)
    print(f"{len(own)} projects, {len(refused)} rounds of {PIECES} pieces; `train` refused {sum(refused)}")
    pooled = [[outcome for sides in own.values() for outcome in sides[side]] for side in (0, 1)]
    for title, sides in (("other pairs of the project", pooled), ("other projects, if copied", foreign)):
        before, after = map(scores, sides)
        print(f"{title:28}", ", ".join(f"{name} {before[name]:.3f} to {after[name]:.3f}" for name in before))
    for measure in ("F1", "loss"):
        changes = np.array([scores(after)[measure] - scores(before)[measure] for before, after in own.values()])
        spread = f"mean {changes.mean():+.3f}, standard error {changes.std(ddof=1) / len(changes) ** 0.5:.3f}"
        print(f"{measure} rose in {sum(changes > 0)} projects and fell in {sum(changes < 0)}: {spread}")


if __name__ == "__main__":
    main()
