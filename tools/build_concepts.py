"""Rebuild the rule base that decides whether a stray name stands for an established one.

A seeded generator plants strays in the projects of `rules/training/`: an established name with another modifier or
head. It is a fault where it replaces a use of that name, and unrelated where it replaces the name of another thing.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from coherence_ls import readers
from coherence_ls.checks.base import Source
from coherence_ls.checks.concepts.checker import ConceptChecker
from coherence_ls.checks.concepts.decision import CALIBRATION, CLASSES, RULE_BASE, degrees
from coherence_ls.checks.concepts.inventory import Place
from coherence_ls.checks.concepts.phrases import edits
from coherence_ls.checks.concepts.strays import Evidence, Stray, Strays
from coherence_ls.checks.concepts.stretch import core_of
from coherence_ls.extract.concepts import find_concepts
from coherence_ls.extract.concepts.wording import wording
from coherence_ls.extract.context import contexts
from coherence_ls.extract.language import detect
from coherence_ls.fuzzy import calibration, fasart, simplify
from coherence_ls.fuzzy.rulebase import FALLING, RISING, RuleBase
from coherence_ls.knowledge import RULES
from coherence_ls.matching.decision import DOUBT
from coherence_ls.model.document import BlockKind
from coherence_ls.model.facts import Facts
from coherence_ls.model.finding import Edit
from tools.marked import read_project
from tools.training.examples import training_folders

_LANGUAGE = "en"
_MOST_RULES = 12
_ROUNDS = 40
_PLANTED_PER_ROUND = 5
_NEAR_SHARE = 0.6  # of the changed words, how many are near in sense to the right one
# By `meaning` and whether the stray's word is new: how many unrelated pairs and faults 100,000 words are taken to hold.
# The first figures are rounded from counts in real documents, short and long. The second suppose a draft.
_RATES = {(1.0, True): (0.6, 10), (1.0, False): (7, 2), (0.5, True): (3, 6), (0.0, True): (22, 1)}

Texts = dict[str, str]


def _checker(texts: Texts) -> ConceptChecker:
    checker = ConceptChecker()
    for name, text in texts.items():
        document = readers.read(name, text)
        places = zip(document.blocks, contexts(document, _LANGUAGE), strict=True)
        facts = Facts(document, _LANGUAGE, [], concepts=[find_concepts(*place, _LANGUAGE) for place in places])
        checker.update(name, Source(facts, name, 0 if name.startswith("standards/") else None))
    return checker


def _strays(checker: ConceptChecker) -> Iterator[Stray]:
    for path, file in checker.files.items():
        if not file.is_standard:
            yield from Strays(checker.circle(path))


def _sites(checker: ConceptChecker, fault: bool) -> list[tuple[Place, Place]]:
    """Where a stray can be planted, and a use of the established name that it is to resemble."""
    uses: dict[str, list[Place]] = {}
    for file in checker.files.values():
        for core, found in file.names.items() if not file.is_standard else ():
            uses.setdefault(core, []).extend(file.place(*use) for use in found)
    simple = {core: list(filter(_is_running_text, places)) for core, places in uses.items()}
    if fault:
        return [(place, place) for core, places in simple.items() if len(uses[core]) > 2 for place in places]
    others = [place for core, places in simple.items() if len(uses[core]) == 1 for place in places]
    models = [places[0] for core, places in simple.items() if places and len(uses[core]) > 1]
    return [(place, model) for model in models for place in others if place.file is model.file]


def _is_running_text(place: Place) -> bool:
    return place.file.blocks[place.block].kind in (BlockKind.PARAGRAPH, BlockKind.ITEM) and place.text.count(" ") == 1


def _misnamed(place: Place, chance: random.Random) -> str:
    words = wording(_LANGUAGE)
    choices = " ".join(words.table["meaning"]["near"]).split()
    parts = place.text.lower().split()
    for index in chance.choices([[0], [1], [0, 1]], weights=[4, 3, 3])[0]:
        stem = words.stem(parts[index])
        near = [word for word in choices if words.stem(word) in words.near.get(stem, ()) and words.stem(word) != stem]
        parts[index] = chance.choice(near if near and chance.random() < _NEAR_SHARE else choices)
    return " ".join(parts)


def _planted(texts: Texts, sites: Sequence[tuple[Place, Place]], chance: random.Random) -> Iterator[Evidence]:
    changed, planted = dict(texts), set()
    changes: list[Edit] = []
    for place, model in dict(chance.choices(sites, k=_PLANTED_PER_ROUND)).items():
        name, words = _misnamed(model, chance), model.file.words
        planted.add((words.key(name), words.key(model.text)))
        changes += edits(place, name)
    for edit in sorted(changes, key=lambda edit: -edit.span.start):
        text = changed[edit.span.path]
        changed[edit.span.path] = text[: edit.span.start] + edit.text + text[edit.span.end :]
    return (stray.evidence for stray in _strays(_checker(changed)) if (core_of(stray.name.key), stray.core) in planted)


def examples(folders: Sequence[Path]) -> list[tuple[Evidence, bool]]:
    found = []
    for folder in folders:
        texts = {file.name: file.text for file in read_project(folder)}
        if detect(readers.read(*min(texts.items()))) != _LANGUAGE:
            continue
        checker, chance = _checker(texts), random.Random(folder.name)
        for fault, rounds in ((True, _ROUNDS), (False, 2 * _ROUNDS)):
            sites = _sites(checker, fault)
            found += [(evidence, fault) for _ in range(rounds) if sites for evidence in _planted(texts, sites, chance)]
    random.Random(1).shuffle(found)
    return found


def train(found: Sequence[tuple[Evidence, bool]]) -> tuple[RuleBase, list[float]]:
    vectors = np.array([evidence for evidence, _ in found])
    faults = np.array([fault for _, fault in found], dtype=np.int64)
    kinds = [((evidence.meaning, evidence.novelty > 0), fault) for evidence, fault in found]
    sizes = Counter(kinds)
    weights = np.array([_RATES[kind][fault] / sizes[kind, fault] for kind, fault in kinds])
    directions = {
        name: dict.fromkeys(Evidence._fields, sign) for name, sign in zip(CLASSES, (FALLING, RISING), strict=True)
    }
    base = RuleBase.empty(Evidence._fields, CLASSES, directions)
    labels = [CLASSES[fault] for fault in faults]
    rules = fasart.train(vectors, labels, vigilance=0.7, gamma=2, beta=1, centre_beta=0.2, base=base)
    rules = simplify.prune(simplify.merge(rules, 0.1), vectors, faults, weights, _MOST_RULES, DOUBT)
    return rules, calibration.fit(degrees(rules, vectors), faults.astype(np.float64), weights)


def main() -> None:
    rules, coefficients = train(examples(training_folders()))
    (RULES / RULE_BASE).write_text(rules.to_json(), encoding="utf-8", newline="\n")
    (RULES / CALIBRATION).write_text(json.dumps(coefficients) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
