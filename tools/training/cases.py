"""Choose the labelled pairs that ship beside the rule base."""

import random
from collections.abc import Sequence
from functools import cache

from coherence_ls.checks.base import Source
from coherence_ls.checks.disagreement import Side
from coherence_ls.expert.cases import Labelled
from coherence_ls.knowledge import RULES
from coherence_ls.matching.disputes import Dispute
from coherence_ls.matching.entry import Entry
from coherence_ls.model.facts import Facts
from coherence_ls.readers import read
from tools.marked import read_project
from tools.training.examples import Example

_PROTOTYPES_PER_CLASS, _HELD_BACK = 60, 800


def prototypes(examples: Sequence[Example]) -> list[Labelled]:
    """Pairs as they are written, so that the text shows the fault, and in the language of the messages."""
    shown = [e for e in examples if e.dispute and not e.is_spoilt and e.dispute.stated.language == "en"]
    chosen = []
    for is_fault in (True, False):
        written = [(e.project, e.dispute) for e in shown if e.dispute and e.is_fault == is_fault]
        chosen += [
            Labelled(is_fault, _vector(found), _quoted(project, found.stated), _quoted(project, found.against.entry))
            for project, found in random.Random(1).sample(written, min(len(written), _PROTOTYPES_PER_CLASS))
        ]
    return chosen


def held_back(examples: Sequence[Example]) -> list[Labelled]:
    found = [Labelled(example.is_fault, _vector(example.dispute)) for example in examples if example.dispute]
    return random.Random(1).sample(found, min(len(found), _HELD_BACK))


def _vector(dispute: Dispute) -> tuple[float, ...]:
    return tuple(round(float(value), 2) for value in dispute.vector)


def _quoted(project: str, entry: Entry) -> str:
    sources = _sources(project)
    side = Side(entry, sources.get(entry.name) or sources[entry.name.removeprefix("docs/")])
    return f"{side.value} in “{side.quotation}”"


@cache
def _sources(project: str) -> dict[str, Source]:
    files = read_project(RULES / "training" / project)
    return {file.name: Source(Facts(read(file.name, file.text), "", []), file.name) for file in files}
