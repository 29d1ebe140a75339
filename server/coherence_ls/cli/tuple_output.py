"""Statements as the tuple <term; operator; value; unit>, in text and JSON."""

from collections.abc import Iterator

from coherence_ls.cli import json_output, text_output
from coherence_ls.cli.terminal import printable
from coherence_ls.model.document import Span
from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Statement
from coherence_ls.model.values import Attribute, Operator, Value
from coherence_ls.project.project import Project


def statements(facts: Facts) -> Iterator[tuple[Span, Statement]]:
    for block, in_block in enumerate(facts.statements):
        for statement in in_block:
            yield facts.document.span(block, statement.value.start, statement.value.end), statement


def as_text(project: Project, span: Span, statement: Statement) -> str:
    value = statement.value
    items, unit = items_and_unit(value)
    written = (" to " if value.operator is Operator.RANGE else " or ").join(map(str, items))
    fields = "; ".join([statement.term.label or "?", value.operator, written, unit or "-"])
    return f"{text_output.location(project, span)}: <{printable(fields)}> {statement.force}"


def as_json(project: Project, span: Span, statement: Statement) -> json_output.Json:
    items, unit = items_and_unit(statement.value)
    return {
        **json_output.passage(project, span),
        "term": statement.term.label,
        "operator": statement.value.operator,
        "value": items[0] if len(items) == 1 else items,
        "unit": unit,
        "dimension": statement.value.dimension,
        "property": statement.term.property,
        "force": statement.force,
        "clause": statement.clause,
    }


def items_and_unit(value: Value) -> tuple[list[float] | list[str], str]:
    """The ends of "500 mm to 2 m" are given in one unit, the last."""
    if isinstance(value, Attribute):
        return list(value.names), ""
    last = value.amounts[-1]
    numbers = [
        amount.number if amount.unit == last.unit or not last.base else amount.base * last.number / last.base
        for amount in value.amounts
    ]
    return [_tidy(number) for number in numbers], last.unit


def _tidy(number: float) -> float:
    """36, not 36.0; 0.3, not 0.30000000000000004."""
    return int(number) if float(number).is_integer() and abs(number) < 1e16 else float(f"{number:.12g}")
