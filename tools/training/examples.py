"""Make labelled examples of the training projects: each statement as written, and again with its value spoilt."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp
from pathlib import Path

from msgspec import structs

from coherence_ls.extract.facts import extract
from coherence_ls.knowledge import RULES
from coherence_ls.matching.candidates import Candidate, Weights, candidate, in_company, shortlist
from coherence_ls.matching.disputes import Claims, Dispute, contest, dispute
from coherence_ls.matching.entry import Entry, order
from coherence_ls.matching.evidence import signs
from coherence_ls.matching.index import File, Index
from coherence_ls.matching.pool import Hit
from coherence_ls.matching.values import Comparison, Outcome, compare
from coherence_ls.model.statement import Statement
from coherence_ls.readers import read
from tools.marked import Label, MarkedFile, read_project, same_thing


@dataclass(frozen=True)
class Query:
    """A statement with its shortlist from one pool."""

    project: str
    stated: Entry
    binding: bool
    hits: list[Hit]
    signs: list[tuple[float, ...]]
    partners: list[Entry]  # about the same thing, whether they are on the shortlist or not
    faulty: bool


@dataclass(frozen=True)
class Example:
    project: str
    dispute: Dispute | None  # None for a fault that never reaches the rule base
    is_fault: bool
    is_spoilt: bool  # a fault made by changing a value that was right


def training_folders() -> list[Path]:
    return sorted(folder for folder in (RULES / "training").iterdir() if folder.is_dir())


def queries(folder: Path) -> Iterator[Query]:
    """Standards are read again as documents: they are full of look-alike clauses that contradict nothing."""
    files = read_project(folder)
    yield from _queries(folder.name, files)
    yield from _queries(folder.name, [replace(file, name=f"docs/{file.name}") for file in files if file.is_standard])


def _queries(project: str, files: list[MarkedFile]) -> Iterator[Query]:
    index, labels = _load(files)
    for stated, label in labels.items():
        for binding in (True, False) if stated.standard is None else ():
            partners = [
                other
                for other, mark in labels.items()
                if label and mark and same_thing(label.name, mark.name)
                if (other.standard is not None) == binding and mark is not label
            ]
            marks = [label, *([] if binding else map(labels.get, partners))]
            hits = shortlist(stated, index, binding)
            faulty = any(mark and mark.is_fault for mark in marks)
            yield Query(project, stated, binding, hits, [signs(stated, hit.entry) for hit in hits], partners, faulty)


def _load(files: list[MarkedFile]) -> tuple[Index, dict[Entry, Label | None]]:
    index = Index()
    facts = {file.name: extract(read(file.name, file.text), "auto") for file in files}
    for file in files:
        index.update(file.name, File(facts[file.name], file.name, 0 if file.is_standard else None))
    index.settle()
    labels = {}
    for file in files:
        for entry in index.entries(file.name):
            value = entry.statement.value
            span = facts[file.name].document.span(entry.block, value.start, value.end)
            labels[entry] = file.label_at(span.start, span.end)
    return index, labels


def examples(asked: Sequence[Query], weights: Weights) -> Iterator[Example]:
    shortlists = [_candidates(q, weights) for q in asked]
    claims = {(query.project, query.stated.path, query.binding): Claims() for query in asked}
    for query, candidates in zip(asked, shortlists, strict=True):
        claims[query.project, query.stated.path, query.binding].renew(query.stated, candidates)
    for query, candidates in zip(asked, shortlists, strict=True):

        def example(candidates: list[Candidate], is_fault: bool, is_spoilt: bool, query: Query = query) -> Example:
            found = contest(query.stated, candidates)
            around = claims[query.project, query.stated.path, query.binding]
            return Example(query.project, found and dispute(query.stated, found, around), is_fault, is_spoilt)

        if not query.faulty:
            written = example(candidates, False, False)
            yield from [written] if written.dispute else []
            if spoilt := _spoil(query, candidates):
                yield example(spoilt, True, True)
        elif any(c.comparison.conflicts and c.entry in query.partners for c in candidates):
            yield example(candidates, True, False)


def _candidates(query: Query, weights: Weights) -> list[Candidate]:
    pairs = zip(query.hits, query.signs, strict=True)
    return [
        in_company(query.stated, candidate(query.stated, hit.entry, found, weights), hit, weights)
        for hit, found in pairs
    ]


def _spoil(query: Query, candidates: list[Candidate]) -> list[Candidate] | None:
    """The candidates as they would compare if the value contradicted all its partners."""
    stated = query.stated.statement
    partners = [entry.statement for entry in query.partners if entry.dimension == query.stated.dimension]
    if not partners:
        return None
    if stated.attribute:
        wrong = Comparison(Outcome.ATTRIBUTE)
        return [Candidate(c.entry, c.likeness, wrong) if not c.comparison.conflicts else c for c in candidates]
    chance = random.Random(repr(order(query.stated)))
    for _ in range(10):
        changed = _scaled(stated, partners[0], exp(chance.choice((-1, 1)) * (0.04 + chance.expovariate(2.5))), chance)
        if all(
            compare(changed, partner, binding=query.binding, language=query.stated.language).conflicts
            for partner in partners
        ):
            return [
                Candidate(
                    c.entry,
                    c.likeness,
                    compare(changed, c.entry.statement, binding=query.binding, language=query.stated.language),
                )
                for c in candidates
            ]
    return None


def _scaled(stated: Statement, partner: Statement, factor: float, chance: random.Random) -> Statement:
    """The statement with a value that is `factor` times its partner's."""
    assert stated.quantity
    assert partner.quantity
    amounts = stated.quantity.amounts
    if len(amounts) == 1 and amounts[0].base:
        factor *= chance.choice(partner.quantity.amounts).base / amounts[0].base
    changed = tuple(
        structs.replace(amount, base=amount.base * factor, number=amount.number * factor, precision=0.0)
        for amount in amounts
    )
    return structs.replace(stated, quantity=structs.replace(stated.quantity, amounts=changed, restated=()))
