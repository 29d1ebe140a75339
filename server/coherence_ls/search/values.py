"""Which value in a passage is the one asked for, and how well it fits."""

import re

from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Force, Statement
from coherence_ls.model.values import Notation, Operator, Quantity
from coherence_ls.search.question import ANY, Question
from coherence_ls.search.tree import Passage
from coherence_ls.search.words import stems_of

_KIND, _PROPERTY, _SUBJECT, _FORCE, _LIMIT = 0.45, 0.2, 0.15, 0.1, 0.1
_UNREAD = 0.4  # the fit of a number that no statement was made of
_OTHER_KIND = 0.2
_BARE = 0.6  # what is left of the fit of a number without a unit, where a measure was asked for
_HALF = 0.5
_BINDING = (Force.REQUIREMENT, Force.RECOMMENDATION, Force.DEFAULT)
_LIMITS = {Operator.AT_LEAST, Operator.AT_MOST, Operator.ABOVE, Operator.BELOW, Operator.RANGE}
_NUMBER = re.compile(r"(?<= )\d+(?![\d.])")


def best_value(passage: Passage, facts: Facts, question: Question) -> tuple[float, Statement | None]:
    """The fit lies between 0 and 1."""
    statements = [
        statement
        for block in facts.statements[passage.block : passage.last_block + 1]
        for statement in block
        if passage.block < passage.last_block or passage.start <= statement.value.start < passage.end
    ]
    fits = [(_fit(each, question, facts.language), each) for each in statements]
    fit, best = max(fits, key=lambda pair: pair[0], default=(0.0, None))
    if best and fit:
        is_wanted = question.properties or question.operators or _named(best, question) >= _HALF
        return fit, best if is_wanted else None
    has_number = _NUMBER.search(facts.document.blocks[passage.block].text, passage.start, passage.end)
    return (_OTHER_KIND if statements else _UNREAD) if has_number else 0.0, None


def _named(statement: Statement, question: Question) -> float:
    """The share of the key words that name what the value is said of."""
    term = statement.term
    said_of = {*(stem for subject in term.subjects for stem in subject), *term.owner, *term.qualifiers}
    return sum(not said_of.isdisjoint(keyword.forms) for keyword in question.keywords) / len(question.keywords)


def _fit(statement: Statement, question: Question, language: str) -> float:
    term, quantity = statement.term, statement.quantity
    counts = bool(quantity and question.counted in stems_of(f"{statement.text} {quantity.counted}", language))
    is_of_kind = counts or bool(quantity and _is_of_kind(quantity, question))
    if not is_of_kind and (quantity or question.properties):
        return 0.0
    is_bare = quantity and not (quantity.dimension or quantity.counted or question.counted)
    return (_BARE if is_bare and any(question.dimensions) else 1) * (
        _KIND * is_of_kind
        + _PROPERTY * (counts or term.property in question.properties)
        + _SUBJECT * _named(statement, question)
        + _FORCE * (statement.force in _BINDING)
        + _LIMIT * (statement.value.operator in (question.operators or _LIMITS))
    )


def _is_of_kind(quantity: Quantity, question: Question) -> bool:
    """The "one" of "one or more" answers only "how many"."""
    if not quantity.dimension and quantity.amounts[0].notation is Notation.WORDS and not question.counted:
        return False
    return not question.dimensions or ANY in question.properties or quantity.dimension in question.dimensions
