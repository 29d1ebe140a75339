"""Print the sweep and the table of docs/expert.md, and draw its two plots.

python -m benchmarks.experiment [FOLDER FOR THE PLOTS]
"""

import sys
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.experiment import learners, plots
from benchmarks.experiment.pairs import BOTH, LEVENSHTEIN, NEEDLEMAN, OURS, REAL, SYNTHETIC, Pairs
from benchmarks.experiment.scoring import Score, fitted, score
from tools.training.decider import held_out_examples
from tools.training.examples import queries, training_folders

SOURCES = (SYNTHETIC, REAL)
VIGILANCES, GAMMAS = (0.5, 0.7, 0.9), (2.5, 5.0, 10.0)
SWEPT = {
    "FasArt, the paper's inputs, Levenshtein": (LEVENSHTEIN, learners.plain_fasart),
    "FasArt, the paper's inputs, Needleman-Wunsch": (NEEDLEMAN, learners.plain_fasart),
    "FasArt, our inputs": (OURS, learners.monotone_fasart),
}
FIXED: dict[str, tuple[str, learners.Learner]] = {
    "FasArt, our inputs, simplified as shipped": (OURS, learners.simplified_fasart),
    "Decision tree, our inputs": (OURS, learners.tree),
    "Decision tree, the paper's inputs": (LEVENSHTEIN, learners.tree),
    "Nearest prototype, our inputs": (OURS, learners.nearest_prototype),
    "Polynomial classifier, our inputs": (OURS, learners.polynomial),
    "Never report": (OURS, learners.never),
}


def directions(pairs: Pairs, inputs: str, learner: learners.Learner) -> list[Score]:
    models = [fitted(learner, pairs.sample(inputs, source)) for source in SOURCES]
    return [score(trained, pairs.sample(inputs, tested)) for trained, tested in product(models, SOURCES)]


def main(folder: Path) -> None:
    folders = training_folders()
    folds = held_out_examples([list(queries(each)) for each in folders])
    pairs, unreached = Pairs(folds), sum(example.dispute is None for fold in folds for example in fold)
    print(f"{len(folders)} projects: {pairs.spoilt.sum()} synthetic faults,", end=" ")
    print(f"{(pairs.faults & ~pairs.spoilt).sum()} real ones and {(~pairs.faults).sum()} other pairs.")
    print(f"{unreached} more faults never reach the rule base. Each cell: error · precision · recall · size.\n")
    table: dict[str, list[str]] = {}
    for name, (inputs, learner) in SWEPT.items():
        sweep = []
        for vigilance, gamma in product(VIGILANCES, GAMMAS):
            sweep.append(directions(pairs, inputs, partial(learner, vigilance=vigilance, gamma=gamma)))
            print(f"{name}, ρ {vigilance}, γ {gamma}", *sweep[-1], sep=" | ", flush=True)
        table[name] = [f"{min(column)} (worst {max(column).error:.1%})" for column in zip(*sweep, strict=True)]
    table |= {name: list(map(str, directions(pairs, *method))) for name, method in FIXED.items()}
    print("\n| Train → test", *(" → ".join(pair) for pair in product(SOURCES, SOURCES)), sep=" | ", end=" |\n")
    print("|---" * 5 + "|")
    for name, cells in table.items():
        print(f"| {name}", *cells, sep=" | ", end=" |\n")
    folder.mkdir(parents=True, exist_ok=True)
    plots.size_against_accuracy(pairs.sample(OURS, BOTH), folder / "size-accuracy.svg")
    plots.reliability(pairs.sample(OURS, BOTH), folder / "reliability.svg")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "docs" / "images")
