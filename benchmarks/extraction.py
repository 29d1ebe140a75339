"""Score the extraction of values, units, operators and terms on CODE-ACCORD and MeasEval.

    python benchmarks/extraction.py DATASETS [--part test] [--errors]

DATASETS holds code-accord/{entities,relations}-{train,test}.csv and measeval/{train,trial,eval}.jsonl.
docs/extraction.md describes the scoring.
"""

import argparse
import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isclose
from pathlib import Path

from coherence_ls.extract.lexicon import lexicon
from coherence_ls.extract.statements import find_statements
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind
from coherence_ls.model.values import Operator, Quantity

NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|hundred|half"
NUMBER = re.compile(rf"(?<![A-Za-z\d])\d+(?:[.,]\d+)*|\b(?:{NUMBER_WORDS})\b", re.IGNORECASE)
PLAIN_NUMBER = re.compile(r"(?:(?<![\w)])[-−])?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)")
FUNCTION_WORDS = {"a", "an", "the", "of", "in", "on", "at", "to", "for", "and", "or", "with", "by", "from", "is", "be"}
LABELLED = {"greater": ">", "greater-equal": ">", "less": "<", "less-equal": "<", "equal": "="}
PREDICTED = {Operator.ABOVE: ">", Operator.AT_LEAST: ">", Operator.BELOW: "<", Operator.AT_MOST: "<"}


@dataclass
class Label:
    start: int
    end: int
    unit: str = ""
    directions: set[str] = field(default_factory=set)
    terms: list[str] = field(default_factory=list)


Passage = tuple[str, list[Label]]


def code_accord(folder: Path, part: str) -> Iterator[Passage]:
    """The sentences are split as the entity files split them; relations come from both relation files."""
    relations = defaultdict(list)
    for name in ("train", "test"):
        for row in _rows(folder / f"relations-{name}.csv"):
            if row["relation_type"] in LABELLED:
                relations[row["example_id"]].append(row)
    for row in _rows(folder / f"entities-{part}.csv"):
        text = row["content"]
        labels = [label for label in _value_spans(row) if NUMBER.search(text[label.start : label.end])]
        for label in labels:
            span = text[label.start : label.end]
            label.unit = span[list(NUMBER.finditer(span))[-1].end() :].strip(" -")
            for relation in relations[row["example_id"]]:
                _add_relation(text, label, relation)
        yield text, labels


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _value_spans(row: dict[str, str]) -> list[Label]:
    labels: list[Label] = []
    position = 0
    for token, tag in zip(row["processed_content"].split(), row["label"].split(), strict=True):
        start = row["content"].find(token, position)
        if start < 0:  # the tokeniser changed a quotation mark
            continue
        position = start + len(token)
        if tag == "B-value":
            labels.append(Label(start, position))
        elif tag == "I-value" and labels:
            labels[-1].end = position
    return labels


def _add_relation(text: str, label: Label, relation: dict[str, str]) -> None:
    """The two sides are located by the characters before them, without white space."""
    tagged = relation["tagged_sentence"]
    sides = list(re.finditer(r"<e[12]>(.*?)</e[12]>", tagged))
    start, end = (len("".join(text[:place].split())) for place in (label.start, label.end))
    for side, other in zip(sides, reversed(sides), strict=True):
        offset = len(re.sub(r"</?e[12]>|\s", "", tagged[: side.start()]))
        if offset < end and start < offset + len("".join(side[1].split())):
            label.directions.add(LABELLED[relation["relation_type"]])
            label.terms.append(other[1])


def measeval(folder: Path, part: str) -> Iterator[Passage]:
    for name in ("eval",) if part == "test" else ("train", "trial"):
        for line in (folder / f"{name}.jsonl").read_bytes().splitlines():
            paragraph = json.loads(line)
            labels = {
                each["annotSet"]: Label(each["startOffset"], each["endOffset"], each["other"].get("unit", ""))
                for each in paragraph["annotations"]
                if each["annotType"] == "Quantity"
            }
            for each in paragraph["annotations"]:
                if each["annotType"] in ("MeasuredEntity", "MeasuredProperty") and each["annotSet"] in labels:
                    labels[each["annotSet"]].terms.append(each["text"])
            yield paragraph["text"], list(labels.values())


def has_value(text: str, label: Label, quantity: Quantity) -> bool:
    """It overlaps the span and, if the span holds one plain number, states that number."""
    if not _overlaps(label, quantity):
        return False
    numbers = PLAIN_NUMBER.findall(text[label.start : label.end])
    if len(numbers) != 1:
        return True
    number = float(numbers[0].replace(",", "").replace("−", "-"))
    return any(isclose(amount.number, number, rel_tol=1e-5) for amount in quantity.amounts)


def has_unit(text: str, label: Label, quantity: Quantity, may_lead: bool) -> bool:
    """Its text, with its tolerance or the noun that it counts, ends with the labelled unit."""
    end = quantity.phrase_end if quantity.tolerance else quantity.end
    noun = "" if quantity.dimension else quantity.counted
    written, unit = ("".join(each.split()) for each in (text[quantity.start : end] + noun, label.unit))
    return has_value(text, label, quantity) and (written.endswith(unit) or (may_lead and written.startswith(unit)))


def _overlaps(label: Label, quantity: Quantity) -> bool:
    return quantity.start < label.end and label.start < quantity.end


def _direction(label: Label, quantity: Quantity) -> str:
    """Where the label covers just one end of a range, that end is a lower or an upper bound."""
    if quantity.operator is Operator.RANGE:
        covered = [label.start < amount.end and amount.start < label.end for amount in quantity.amounts]
        return "=" if all(covered) else ">" if covered[0] else "<"
    return PREDICTED.get(quantity.operator, "=")


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) - FUNCTION_WORDS


def _has_cue(words: set[str], property_name: str) -> bool:
    """The annotators label "wide" where a term says "width"."""
    english = lexicon("en")
    return any(
        each.name == property_name for word in words for each in english.property_cues.get(english.stem(word), ())
    )


def score(passages: list[Passage], may_lead: bool) -> tuple[Counter[str], list[str]]:
    """The counts behind each figure, and a line for each error."""
    counts: Counter[str] = Counter()
    errors: list[str] = []
    for text, labels in passages:
        statements = find_statements(Block(BlockKind.PARAGRAPH, text, ()), Context(), "en")
        found = [each.quantity for each in statements if each.quantity]
        terms = {each.quantity.start: each.term for each in statements if each.quantity}
        values = [label for label in labels if any(has_value(text, label, each) for each in found)]
        units = [label for label in values if any(has_unit(text, label, each, may_lead) for each in found)]
        counts["labels"] += len(labels)
        for name, matched in (("value", values), ("unit", units)):
            counts[name] += len(matched)
            counts[f"false {name}"] += sum(not any(_overlaps(label, each) for label in matched) for each in found)
        wrong: list[tuple[str, Label | Quantity]] = [("missed", label) for label in labels if label not in values]
        wrong += [(f"unit {label.unit}", label) for label in values if label not in units]
        wrong += [("extra", each) for each in found if not any(_overlaps(label, each) for label in labels)]
        for label in values:
            quantity = next(each for each in found if has_value(text, label, each))
            if len(label.directions) == 1:
                right = _direction(label, quantity) in label.directions
                counts.update({"directions": 1, "direction": right})
                wrong += [] if right else [(f"direction {min(label.directions)}", label)]
            if label.terms:
                term, labelled = terms[quantity.start], _words(" ".join(label.terms))
                shared = bool(_words(term.label) & labelled)
                counts.update({"terms": 1, "term": shared})
                counts.update({"term or its cues": 1, "term or its cue": shared or _has_cue(labelled, term.property)})
        errors += [f"{kind}: {_excerpt(text, place.start, place.end)}" for kind, place in wrong]
    return counts, errors


def _excerpt(text: str, start: int, end: int) -> str:
    return f"{text[max(start - 60, 0) : start]}«{text[start:end]}»{text[end : end + 30]}"


def report(counts: Counter[str]) -> Iterator[str]:
    for name, title in (("value", "value"), ("unit", "value+unit")):
        right, predicted = counts[name], counts[name] + counts[f"false {name}"]
        f1 = 2 * right / (predicted + counts["labels"])
        yield f"{title}: F1 {f1:.1%}, precision {right}/{predicted}, recall {right}/{counts['labels']}"
    for name in ("direction", "term", "term or its cue"):
        if total := counts[f"{name}s"]:
            yield f"{name}: {counts[name] / total:.1%} ({counts[name]}/{total})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--part", choices=["train", "test"], default="train")
    parser.add_argument("--errors", action="store_true", help="list each error")
    arguments = parser.parse_args()
    for name, load in (("code-accord", code_accord), ("measeval", measeval)):
        counts, errors = score(list(load(arguments.datasets / name, arguments.part)), may_lead=load is measeval)
        print(f"{name}, {arguments.part}", *report(counts), *(errors if arguments.errors else ()), sep="\n  ")


if __name__ == "__main__":
    main()
