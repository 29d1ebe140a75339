"""Rebuild the word weights, the likeness weights, the rule base and its labelled pairs from `rules/training/`."""

import json

import msgspec

from coherence_ls.expert.cases import HELD_BACK, PROTOTYPES
from coherence_ls.knowledge import RULES
from coherence_ls.matching.candidates import WEIGHTED
from tools.training.cases import held_back, prototypes
from tools.training.decider import as_sample, held_out_examples, train_decider
from tools.training.examples import queries, training_folders
from tools.training.likeness import fit_likeness
from tools.training.words import common_words


def _write(name: str, text: str) -> None:
    (RULES / name).write_text(text.rstrip("\n") + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    folders = training_folders()
    _write("common-words.json", json.dumps(common_words(folders), indent=0, ensure_ascii=False))
    projects = [list(queries(folder)) for folder in folders]

    weights = fit_likeness([query for project in projects for query in project])
    rows = (
        f'  "{sign}": {json.dumps({place: row[index] for place, row in weights.items()})}'
        for index, sign in enumerate(WEIGHTED)
    )
    _write("likeness.json", "{\n" + ",\n".join(rows) + "\n}")

    folds = held_out_examples(projects)
    decider = train_decider(as_sample(folds))
    _write("rulebase.json", decider.rules.to_json())
    _write("calibration.json", json.dumps(decider.calibration))

    examples = [example for fold in folds for example in fold]
    for name, pairs in ((PROTOTYPES, prototypes(examples)), (HELD_BACK, held_back(examples))):
        _write(name, "[\n" + ",\n".join(msgspec.json.encode(pair).decode() for pair in pairs) + "\n]")


if __name__ == "__main__":
    main()
