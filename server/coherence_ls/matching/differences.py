"""A difference of 25 K is one of 25 °C, although a temperature of 25 K is not."""

from msgspec.structs import replace

from coherence_ls.extract.lexicon import lexicon
from coherence_ls.extract.quantities.units import unit_named
from coherence_ls.matching.profile import SPREADS
from coherence_ls.model.statement import Statement
from coherence_ls.model.values import Amount, Quantity

_CRYOGENIC = 150  # kelvins; so low a figure beside an everyday temperature is a difference


def on_scale_of(stated: Statement, reference: Statement, language: str) -> Quantity | None:
    """The reference's temperature. If either is a difference, it is given as so many of the stated unit."""
    own, other = stated.quantity, reference.quantity
    if not own or not other or own.amounts[0].unit == other.amounts[0].unit:
        return other
    colder, warmer = sorted((own.amounts[0], other.amounts[0]), key=lambda amount: amount.base)
    is_plain = colder.unit == "K" and colder.base < _CRYOGENIC < warmer.base
    if not (is_plain or _is_difference(stated, language) or _is_difference(reference, language)):
        return other
    amounts = tuple(_in_unit(amount, own.amounts[0].unit, language) for amount in other.amounts)
    return replace(other, amounts=amounts, restated=())


def _is_difference(statement: Statement, language: str) -> bool:
    named = (stem for phrase in statement.term.subjects for stem in phrase)
    return statement.term.property in SPREADS or not lexicon(language).differences.isdisjoint(named)


def _in_unit(amount: Amount, symbol: str, language: str) -> Amount:
    unit = unit_named(symbol, language)
    size = amount.number * unit_named(amount.unit, language).factor
    return replace(amount, number=round(size / unit.factor, 9), unit=symbol, base=size + unit.offset)
