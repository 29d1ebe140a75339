"""Find what the standards require of a value that is not written yet, by judging the sentence with a stand-in."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from coherence_ls import readers
from coherence_ls.checks.disagreement import Side
from coherence_ls.expert.pairs import side_of
from coherence_ls.extract.context import contexts
from coherence_ls.extract.statements import find_statements
from coherence_ls.matching.candidates import Candidate, candidate, in_company, shipped_weights, shortlist
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.evidence import signs
from coherence_ls.matching.index import Index
from coherence_ls.model.statement import Force, Setting, Statement
from coherence_ls.project.project import Project

_STAND_IN = "7319"
_BINDING = (Force.REQUIREMENT, Force.RECOMMENDATION, Force.DEFAULT, Force.FACT)
_MOST_DIMENSIONS = 8
_MOST_VALUES = 3
# In log-odds. A sentence that names no property, such as "The doors are ", need not be heading for a value at all.
_LEAST_LIKENESS, _LEAST_IF_NO_PROPERTY = -1.0, 3.0
_REACH = 1.0  # a clause that is this much less likely than the best is left out


def governing(project: Project, path: str, start: int, end: int) -> list[Side]:
    """The statements of the standards that govern a value in place of text[start:end], the likeliest first."""
    judge, language = project.matched.judge, project.facts(path).language
    judge.entries(path)  # brings the index up to date
    trials = list(_stand_ins(project, path, start, end, _usual_units(judge.index)))
    found = [
        each
        for trial in [trial for trial in trials if trial.term.property] or trials
        for each in _candidates(judge.index, path, trial, language)
        if _governs(each, trial)
    ]
    found.sort(key=lambda each: (-each.likeness, each.entry.order))
    return [side_of(each.entry, judge) for each in found if each.likeness > found[0].likeness - _REACH][:_MOST_VALUES]


def _governs(found: Candidate, trial: Statement) -> bool:
    clause = found.entry.statement
    if clause.force not in _BINDING or clause.value.dimension != trial.value.dimension:
        return False
    is_named = clause.term.property == trial.term.property != ""
    return found.likeness > (_LEAST_LIKENESS if is_named else _LEAST_IF_NO_PROPERTY)


def _usual_units(index: Index) -> list[str]:
    """A unit, as the standards spell it, for each dimension that they often speak of."""
    spellings = Counter(
        (amount.dimension, block.text[amount.number_end : amount.end].strip(" -") or amount.unit)
        for file in index.files.values()
        if file.standard is not None
        for block, statements in zip(file.facts.document.blocks, file.facts.statements, strict=True)
        for statement in statements
        for amount in (statement.quantity.amounts[-1:] if statement.quantity else ())
    )
    units: dict[str, str] = {}
    for (dimension, unit), _ in spellings.most_common():
        if dimension and unit:
            units.setdefault(dimension, unit)
    return list(units.values())[:_MOST_DIMENSIONS]


def _stand_ins(project: Project, path: str, start: int, end: int, units: list[str]) -> Iterator[Statement]:
    """What the sentence would state with a number in each unit."""
    if not units:
        return
    text, language = project.text(path), project.facts(path).language
    rest = text[end:]
    document = readers.read(path, text[:start] + _STAND_IN + (" " if rest[:1].isalnum() else "") + rest)
    for block, context, origin in zip(document.blocks, contexts(document, language), document.starts, strict=True):
        if origin <= start and (at := block.text.find(_STAND_IN)) >= 0:
            before, after = block.text[:at], block.text[at + len(_STAND_IN) :]
            for unit in units:
                trial = replace(block, text=f"{before}{_STAND_IN} {unit}".rstrip() + after, marks=())
                found = find_statements(trial, context, language)
                here = (each for each in found if each.quantity and each.value.start <= at < each.value.end)
                yield from (each for each in here if each.term.setting is not Setting.OBLIQUE)


def _candidates(index: Index, path: str, statement: Statement, language: str) -> list[Candidate]:
    entry = Entry(path, index.files[path].name, None, language, 0, statement, index._profile(statement.term, language))
    hits, weights = shortlist(entry, index, True), shipped_weights()
    index.standards.forget(entry)
    pairs = ((candidate(entry, hit.entry, signs(entry, hit.entry), weights), hit) for hit in hits)
    return [in_company(entry, pair, hit, weights) for pair, hit in pairs]
