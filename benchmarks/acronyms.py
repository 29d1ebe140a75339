"""Acronym detection on the Ab3P and SDU-21 sets.

python -m benchmarks.acronyms DATASETS
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate, groupby
from pathlib import Path

from coherence_ls.extract.concepts.acronyms import find_abbreviations, find_acronyms, singular
from coherence_ls.extract.concepts.wording import wording
from coherence_ls.model.concepts import Abbreviation


def tally(found: Set[object], labelled: Set[object]) -> Counter[str]:
    return Counter(right=len(found & labelled), found=len(found), labelled=len(labelled))


def precision_and_recall(counts: Counter[str]) -> tuple[float, float]:
    return counts["right"] / max(counts["found"], 1), counts["right"] / max(counts["labelled"], 1)


def line(name: str, precision: float, recall: float) -> str:
    f1 = 2 * precision * recall / max(precision + recall, 1e-9)
    return f"{name:44} precision {100 * precision:.1f}  recall {100 * recall:.1f}  F1 {100 * f1:.1f}"


def abbreviations(text: str) -> list[Abbreviation]:
    return [found for found in find_abbreviations(text, wording("en")) if found.fit]


def ab3p(file: Path) -> Counter[str]:
    """A pair is right if both forms are as labelled, but for case and the acronym's plural."""
    counts: Counter[str] = Counter()
    for record in file.read_text(encoding="latin-1").split("\n\n"):
        lines = [each for each in record.strip("\n").split("\n")[1:] if not each.startswith("//")]
        pairs = [each.strip().split("|")[:2] for each in lines if each.startswith(" ") and "|" in each]
        found = [found for each in lines if not each.startswith(" ") for found in abbreviations(each)]
        labelled = {(singular(short), long.lower()) for short, long in pairs}
        counts += tally({(each.short, each.long.lower()) for each in found}, labelled)
    return counts


def labelled_spans(labels: Sequence[str], kind: str) -> Iterator[tuple[int, int]]:
    numbers = accumulate(not label.startswith("I") for label in labels)
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1]):
        tokens = [token for token, _ in group]
        if labels[tokens[0]].endswith(kind):
            yield tokens[0], tokens[-1]


def detokenised(tokens: Sequence[str]) -> tuple[str, list[int]]:
    """The sentence as it was written, and the token that each character belongs to."""
    text, owners, previous = "", [], "("
    for index, token in enumerate(tokens):
        written = token if previous in ("(", "-") or token in (")", "-", ",", ".", ";") else f" {token}"
        text += written
        owners += [index] * len(written)
        previous = token
    return text, owners


def sdu(file: Path, *, lone_acronyms: bool) -> tuple[float, float]:
    """The mean over short and long forms, as the task has it. A span is right if its first and last tokens are."""
    counts: dict[str, Counter[str]] = {"short": Counter(), "long": Counter()}
    for sentence in json.loads(file.read_bytes()):
        text, owners = detokenised(sentence["tokens"])
        pairs = abbreviations(text)
        found = {
            "short": [(each.short_start, each.short) for each in pairs],
            "long": [(each.long_start, each.long) for each in pairs],
        }
        found["short"] += [(use.start, use.text) for use in find_acronyms(text) if lone_acronyms]
        for kind, places in found.items():
            spans = {(owners[start], owners[start + len(written) - 1]) for start, written in places}
            counts[kind] += tally(spans, set(labelled_spans(sentence["labels"], kind)))
    short, long = map(precision_and_recall, counts.values())
    return (short[0] + long[0]) / 2, (short[1] + long[1]) / 2


def main(datasets: Path) -> None:
    print(line("Ab3P, pairs", *precision_and_recall(ab3p(datasets / "acronyms-ab3p/MED1250_labeled.txt"))))
    file = datasets / "acronyms-sdu21/dev.json"
    print(line("SDU-21 dev, all acronyms and expansions", *sdu(file, lone_acronyms=True)))
    print(line("SDU-21 dev, only those that stand together", *sdu(file, lone_acronyms=False)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
