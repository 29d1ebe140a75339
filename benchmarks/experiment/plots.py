"""Size against accuracy, and reliability."""

from functools import partial
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.experiment import learners
from benchmarks.experiment.scoring import fitted, probabilities, score
from tools.training.decider import Sample

_SIZES = (2, 4, 8, 16, 28, 40, 80)
_BINS = 8


def size_against_accuracy(sample: Sample, file: Path) -> None:
    whole = partial(learners.monotone_fasart, vigilance=0.7, gamma=2.5)
    families: dict[str, list[learners.Learner]] = {
        "FasArt, pruned; last, whole": [*(partial(learners.simplified_fasart, size=size) for size in _SIZES), whole],
        "Decision tree": [partial(learners.tree, size=size) for size in _SIZES],
        "Nearest prototype": [partial(learners.nearest_prototype, size=size) for size in _SIZES],
        "Polynomial": [partial(learners.polynomial, order=order) for order in (1, 2, 3)],
    }
    axes = _axes("Rules, leaves, prototypes or coefficients", "Accuracy on unseen projects")
    for (name, family), marker in zip(families.items(), "os^D", strict=True):
        scores = [score(fitted(learner, sample), sample) for learner in family]
        axes.semilogx([each.size for each in scores], [1 - each.error for each in scores], marker=marker, label=name)
    axes.xaxis.set_major_formatter("{x:.0f}")
    _save(axes, file)


def reliability(sample: Sample, file: Path) -> None:
    axes = _axes("Confidence", "Share that are faults")
    axes.plot([0, 1], [0, 1], ":", color="grey", label="Perfect")
    for name, learner in (("FasArt, calibrated", learners.simplified_fasart), ("Polynomial", learners.polynomial)):
        found = probabilities(fitted(learner, sample), sample)
        bins = np.minimum(found * _BINS, _BINS - 1).astype(int)
        members = [bins == number for number in np.unique(bins)]
        points = [[np.average(each[m], weights=sample.weights[m]) for m in members] for each in (found, sample.faults)]
        axes.plot(*points, marker="o", label=name)
    _save(axes, file)


def _axes(x: str, y: str) -> Axes:
    axes = Figure(figsize=(5.2, 3.6), layout="constrained").add_subplot(xlabel=x, ylabel=y)
    axes.grid(alpha=0.3)
    return axes


def _save(axes: Axes, file: Path) -> None:
    axes.legend(loc="lower right")
    assert isinstance(axes.figure, Figure)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "fixed"}):  # small, and the same at each run
        axes.figure.savefig(file, metadata={"Date": None, "Creator": None})
