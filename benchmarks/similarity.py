"""CoTO beside its single measures and their mean, on sets of word and phrase pairs.

python -m benchmarks.similarity DATASETS
"""

import csv
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from scipy.stats import mannwhitneyu, spearmanr

from coherence_ls.checks.concepts.likeness import likeness, votes
from coherence_ls.extract.concepts.wording import wording

Pairs = list[tuple[str, str, float]]


def read(file: Path, delimiter: str, columns: tuple[int, int, int], *, header: bool = False) -> Pairs:
    rows = list(csv.reader(file.read_text(encoding="utf-8").splitlines(), delimiter=delimiter))[header:]
    one, other, score = columns
    return [(row[one].replace("_", " "), row[other].replace("_", " "), float(row[score])) for row in rows if row]


def sets(datasets: Path) -> Iterator[tuple[str, Pairs]]:
    for file in sorted((datasets / "word-similarity").glob("*.txt")):
        yield file.stem.removeprefix("EN-"), read(file, "\t", (0, 1, 2))
    yield "TechNet", read(datasets / "technet-ttr/TTR_dataset.tsv", "\t", (0, 1, -1))
    yield "Patent", read(datasets / "patent-phrases/train.csv", ",", (1, 2, 4), header=True)
    yield "term-pairs (AUC)", read(datasets / "term-pairs/pairs.csv", ",", (0, 1, 2), header=True)


def scores(one: str, other: str) -> dict[str, float]:
    words = wording("en")
    keys = words.key(one), words.key(other)
    single = votes(*keys, words)
    return single | {"mean": fmean(single.values()), "CoTO": likeness(*keys, words)}


def agreement(found: Sequence[float], labels: Sequence[float]) -> float:
    """Spearman's correlation or, for labels of yes and no, the area under the ROC curve."""
    if set(labels) != {0, 1}:
        return float(spearmanr(found, labels).statistic) if len(set(found)) > 1 else 0.0
    yes, no = ([score for score, label in zip(found, labels, strict=True) if label == wanted] for wanted in (1, 0))
    return float(mannwhitneyu(yes, no).statistic / (len(yes) * len(no)))


def main(datasets: Path) -> None:
    methods = list(scores("valve", "tap"))
    print("| Set |", " | ".join(methods), "|")
    for name, pairs in sets(datasets):
        found, labels = [scores(one, other) for one, other, _ in pairs], [label for *_, label in pairs]
        figures = (agreement([each[method] for each in found], labels) for method in methods)
        print(f"| {name} |", " | ".join(f"{figure:.2f}" for figure in figures), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
