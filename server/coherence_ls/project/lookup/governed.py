"""Find what the standards require of a value that is not written yet, by judging the sentence with a stand-in."""

import re
from collections import Counter
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from coherence_ls import readers
from coherence_ls.checks.disagreement import Side
from coherence_ls.expert.pairs import side_of
from coherence_ls.extract.context import contexts
from coherence_ls.extract.lexicon import lexicon
from coherence_ls.extract.sentences import sentences
from coherence_ls.extract.statements import find_statements
from coherence_ls.matching.candidates import Candidate, candidate, in_company, shipped_weights, shortlist
from coherence_ls.matching.entry import Entry, order
from coherence_ls.matching.evidence import signs
from coherence_ls.matching.index import Index
from coherence_ls.matching.pool import Pool
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block
from coherence_ls.model.statement import Force, Setting, Statement
from coherence_ls.project.project import Project

_STAND_IN = "7319"
_BINDING = (Force.REQUIREMENT, Force.RECOMMENDATION, Force.DEFAULT, Force.FACT)
_MOST_DIMENSIONS = 3
_WORD = re.compile(r"\w+")
_UNITS: WeakKeyDictionary[Pool, dict[str, str]] = WeakKeyDictionary()  # a change to a standard makes a new pool
_MOST_VALUES = 3
# In log-odds. A sentence that names no property, such as "The doors are ", need not be heading for a value at all.
_LEAST_LIKENESS, _LEAST_IF_NO_PROPERTY = -1.0, 3.0
_REACH = 1.0  # a clause that is this much less likely than the best is left out


def governing(project: Project, path: str, start: int, end: int) -> list[Side]:
    """The statements of the standards that govern a value in place of text[start:end], the likeliest first."""
    judge, language = project.matched.judge, project.facts(path).language
    judge.entries(path)  # brings the index up to date
    if judge.index.standards not in _UNITS:
        _UNITS[judge.index.standards] = _usual_units(judge.index)
    trials = list(_stand_ins(project, path, start, end, _UNITS[judge.index.standards]))
    found = [
        each
        for trial in [trial for trial in trials if trial.term.property] or trials
        for each in _candidates(judge.index, path, trial, language)
        if _governs(each, trial, has_digits=end > start)
    ]
    found.sort(key=lambda each: (-each.likeness, order(each.entry)))
    return [side_of(each.entry, judge) for each in found if each.likeness > found[0].likeness - _REACH][:_MOST_VALUES]


def _governs(found: Candidate, trial: Statement, has_digits: bool) -> bool:
    clause = found.entry.statement
    if clause.force not in _BINDING or clause.value.dimension != trial.value.dimension:
        return False
    if clause.term.property == trial.term.property != "":
        return found.likeness > _LEAST_LIKENESS
    return has_digits and found.likeness > _LEAST_IF_NO_PROPERTY


def _usual_units(index: Index) -> dict[str, str]:
    """For each dimension in the standards, the commonest first, a unit as they spell it."""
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
    return units


def _likely_units(lead: str, context: Context, language: str, units: dict[str, str]) -> list[str]:
    """Those of the last property that the sentence or its column names, or else the commonest."""
    nouns = lexicon(language).property_nouns
    for word in reversed(_WORD.findall(" ".join((*context.column_headers, lead)).lower())):
        named = {dimension for found in nouns.get(word, ()) for dimension in found.dimensions}
        if fitting := [unit for dimension, unit in units.items() if dimension in named]:
            return fitting[:_MOST_DIMENSIONS]
    return list(units.values())[:_MOST_DIMENSIONS]


def _stand_ins(project: Project, path: str, start: int, end: int, units: dict[str, str]) -> Iterator[Statement]:
    """What the sentence would state with a number in each likely unit."""
    if not units:
        return
    text, language = project.text(path), project.facts(path).language
    rest = text[end:]
    document = readers.read(path, text[:start] + _STAND_IN + (" " if rest[:1].isalnum() else "") + rest)
    for block, context, origin in zip(document.blocks, contexts(document, language), document.starts, strict=True):
        if origin <= start and _STAND_IN in block.text:
            yield from _in_each_unit(block, context, language, units)


def _in_each_unit(block: Block, context: Context, language: str, units: dict[str, str]) -> Iterator[Statement]:
    """Only the sentence at hand is read again, so the one before goes into its context."""
    at = block.text.index(_STAND_IN)
    bounds = [(start, end) for start, end in sentences(block.text, language) if start <= at] or [(0, len(block.text))]
    lead, rest = block.text[bounds[-1][0] : at], block.text[at + len(_STAND_IN) : bounds[-1][1]]
    if len(bounds) > 1:
        context = replace(context, previous=block.text[slice(*bounds[-2])])
    title_end = max(block.title_end - bounds[-1][0], 0)
    for unit in _likely_units(lead, context, language, units):
        trial = replace(block, text=f"{lead}{_STAND_IN} {unit}{rest}", marks=(), title_end=title_end)
        for found in find_statements(trial, context, language):
            is_here = found.quantity and found.value.start <= len(lead) < found.value.end
            if is_here and found.term.setting is not Setting.OBLIQUE:
                yield found


def _candidates(index: Index, path: str, statement: Statement, language: str) -> list[Candidate]:
    entry = Entry(path, index.files[path].name, None, language, 0, statement, index.profile(statement.term, language))
    hits, weights = shortlist(entry, index, True), shipped_weights()
    index.standards.forget(entry)
    pairs = ((candidate(entry, hit.entry, signs(entry, hit.entry), weights), hit) for hit in hits)
    return [in_company(entry, pair, hit, weights) for pair, hit in pairs]
