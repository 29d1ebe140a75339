"""A statement as the tuple <term; operator; value; unit>."""

from coherence_ls.model.statement import Statement
from coherence_ls.model.values import Attribute, Operator, Value


def as_tuple(statement: Statement) -> str:
    """With its force: "<height of screen; >=; 2; m> requirement"."""
    value = statement.value
    items, unit = items_and_unit(value)
    written = (" to " if value.operator is Operator.RANGE else " or ").join(map(str, items))
    fields = statement.term.label or "?", value.operator, written, unit or "-"
    return f"<{'; '.join(fields)}> {statement.force}"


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
