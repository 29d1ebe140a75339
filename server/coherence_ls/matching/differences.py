"""A difference of 25 K is one of 25 °C, although a temperature of 25 K is not."""

from itertools import pairwise

from msgspec.structs import replace

from coherence_ls.extract.lexicon import Lexicon, lexicon
from coherence_ls.extract.quantities import same_amount
from coherence_ls.extract.quantities.equality import FREEZING
from coherence_ls.extract.quantities.units import unit_named
from coherence_ls.matching.profile import SPREADS
from coherence_ls.model.statement import CHANGE, Statement
from coherence_ls.model.values import Amount

_CRYOGENIC = 150  # kelvins; so low a figure beside an everyday temperature is a difference
_WIDEST_SPREAD = 10  # degrees; "accuracy at 25 °C" gives a temperature


def on_scale_of(stated: Statement, reference: Statement, language: str) -> Statement:
    """The reference, in the stated unit if either temperature is a difference."""
    own, other = stated.quantity, reference.quantity
    if not own or not other:
        return reference
    colder, warmer = sorted((own.amounts[0], other.amounts[0]), key=lambda amount: amount.base)
    if colder.unit == warmer.unit or same_amount(colder, warmer):
        return reference
    is_plain = colder.unit == "K" and colder.base < _CRYOGENIC and warmer.base > FREEZING
    if not (is_plain or any(_is_difference(each, lexicon(language)) for each in (stated, reference))):
        return reference
    amounts = tuple(_in_unit(amount, own.amounts[0].unit, language) for amount in other.amounts)
    return replace(reference, quantity=replace(other, amounts=amounts, restated=()))


def _is_difference(statement: Statement, words: Lexicon) -> bool:
    """True of "the temperature rise", but not of "the drop test temperature"."""
    term, quantity = statement.term, statement.quantity
    if term.property in SPREADS and quantity:
        return term.property == CHANGE or abs(quantity.amounts[0].number) < _WIDEST_SPREAD
    pairs = (pair for phrase in term.subjects for pair in pairwise(phrase))
    heads = (phrase[-1 if words.head_last else 0] for phrase in term.subjects)
    if not words.spans_of_degrees.isdisjoint(heads):
        return True
    temperature = words.stem(words.grammar["temperature"])
    return any(temperature in pair and not words.differences.isdisjoint(pair) for pair in pairs)


def _in_unit(amount: Amount, symbol: str, language: str) -> Amount:
    unit = unit_named(symbol, language)
    size = amount.number * unit_named(amount.unit, language).factor
    return replace(amount, number=round(size / unit.factor, 9), unit=symbol, base=size + unit.offset)
