"""Rebuild the word weights, the likeness weights and the rule base from `rules/training/`."""

import json

from coherence_ls.knowledge import RULES
from coherence_ls.matching.candidates import WEIGHTED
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

    decider = train_decider(as_sample(held_out_examples(projects)))
    _write("rulebase.json", decider.rules.to_json())
    _write("calibration.json", json.dumps(decider.calibration))


if __name__ == "__main__":
    main()
