"""The answers to a question, in text and JSON."""

from collections.abc import Sequence
from textwrap import fill

from click import style

from coherence_ls.cli import json_output, text_output
from coherence_ls.cli.terminal import counted, printable
from coherence_ls.model.statement import Statement
from coherence_ls.model.values import Operator
from coherence_ls.project.project import Project
from coherence_ls.search.answers import Answer

_WIDTH = 100
_DOUBTFUL = 0.3


def as_json(project: Project, answer: Answer) -> json_output.Json:
    return {
        **json_output.place(project, answer.span),
        "text": answer.text,
        "certainty": round(answer.certainty, 2),
        "clause": answer.clause,
        "lead_in": answer.lead_in,
        "value": _value(answer.statement) if answer.statement else None,
    }


def as_text(project: Project, answers: Sequence[Answer]) -> str:
    if not answers:
        return f"Nothing fits that question in the {counted(len(project.paths()), 'file')} of this project."
    warning = ["Nothing fits well. These come nearest."] if answers[0].certainty < _DOUBTFUL else []
    return "\n\n".join([*warning, *(_paragraph(project, answer) for answer in answers)])


def _paragraph(project: Project, answer: Answer) -> str:
    headline = ": ".join(filter(None, (answer.clause, _value(answer.statement) if answer.statement else "")))
    lines = [
        f"{style(printable(headline), bold=True)} (certainty {answer.certainty:.2f})".lstrip(),
        f"  {text_output.location(project, answer.span)}",
    ]
    passages = filter(None, (answer.lead_in, answer.text))
    quoted = (fill(printable(text), _WIDTH, initial_indent="  > ", subsequent_indent="  > ") for text in passages)
    return "\n".join([*lines, *quoted])


def _value(statement: Statement) -> str:
    """With its operator, and its unit if that stands in a header."""
    operator, written = statement.value.operator, statement.text
    if quantity := statement.quantity:
        last = quantity.amounts[-1]
        is_bare = last.end == last.number_end and last.notation in ("decimal", "fraction")
        written = f"{written} {(last.unit or quantity.counted) if is_bare else ''}".rstrip()
    return written if operator in (Operator.EQUAL, Operator.RANGE, Operator.ONE_OF) else f"{operator} {written}"
