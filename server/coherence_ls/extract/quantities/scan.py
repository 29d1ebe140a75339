"""Find the quantities of a sentence: read the amounts, group them, drop the names, and give each its operator."""

from itertools import takewhile

from msgspec.structs import replace

from coherence_ls.extract.quantities.amounts import read_all
from coherence_ls.extract.quantities.bounds import are_alike, bounds_of
from coherence_ls.extract.quantities.groups import Group, Joint, group, join_restatements
from coherence_ls.extract.quantities.headers import operator_in_header, scale_in_header, unit_in_header
from coherence_ls.extract.quantities.names import without_names
from coherence_ls.extract.quantities.numerals import Reading, number_start
from coherence_ls.extract.quantities.operators import (
    MIRRORED,
    Bound,
)
from coherence_ls.extract.quantities.ranges import join_bounds
from coherence_ls.extract.quantities.units import NO_UNIT, lexicon, unit_named
from coherence_ls.extract.quantities.words import TOKEN, Sentence
from coherence_ls.model.values import Notation, Operator, Quantity

_JOINED = {Joint.RANGE: Operator.RANGE, Joint.CHOICE: Operator.ONE_OF}


def find_quantities(
    text: str, language: str, start: int = 0, end: int | None = None, header: str = ""
) -> list[Quantity]:
    """The quantities in the sentence text[start:end]. Bare numbers take their unit and operator from the header."""
    if not number_start(language).search(text[start:end].lower()):
        return []
    sentence = Sentence(text[start:end], language)
    readings = read_all(sentence)
    if not readings:
        return []
    groups = group(sentence, readings)
    if header and (symbol := unit_in_header(header, language)):
        _take_unit(sentence, readings, f"{scale_in_header(header, language)} {symbol}".lstrip())
    groups = join_restatements(sentence, list(without_names(sentence, groups, header)))
    implied = operator_in_header(header, language) if header else None
    quantities = [
        quantity
        for each, bound in zip(groups, bounds_of(sentence, groups), strict=True)
        if not _is_article(sentence, each, bound)
        for quantity in _quantities(sentence, each, bound, implied if are_alike(each, groups[0]) else None, start)
    ]
    return join_bounds(sentence, quantities, start)


def _take_unit(sentence: Sentence, readings: list[Reading], symbol: str) -> None:
    for reading in readings:
        alone = not sentence.word_before(reading.start).isalpha() or len(sentence.text) < 30
        if reading.unit is NO_UNIT and not reading.counted and alone and reading.notation is not Notation.WORDS:
            unit = unit_named(symbol, sentence.language)
            if reading.notation is not Notation.HEXADECIMAL or unit.dimension == "data":
                reading.unit = unit


def _is_article(sentence: Sentence, group: Group, bound: Bound) -> bool:
    """Whether it counts nothing: "one of them", "on one side", "the upper half", "on a day"."""
    reading, numbers = group.readings[0], sentence.numbers
    if reading.notation is not Notation.WORDS or reading.number > 1 or reading.interval or reading.restated:
        return False
    bounded = bound.operator is not Operator.EQUAL or bound.start < group.start
    before, after = sentence.word_before(reading.start).lower(), sentence.word_after(reading.end)
    is_measure = reading.unit.dimension not in ("", "time")  # "un metro"
    if sentence.lower[reading.number_start : reading.number_end] in numbers["articles"] and not is_measure:
        if reading.unit is NO_UNIT:  # "al menos un tubo", but not "la sección mínima de un tubo"
            return not bounded or before in sentence.operators["close_links"] | numbers["range_words"]
        is_duration = before in numbers["duration_openers"] or after in numbers["duration_closers"]
        return not bounded and not is_duration
    if reading.unit is not NO_UNIT or len(group.readings) > 1 or reading.end - reading.start == len(sentence.text):
        return False
    if reading.number < 1:
        return (
            not bounded and before not in numbers["counting"] | numbers["stating"] and reading.end - reading.start < 6
        )
    if not reading.counted:
        if before in numbers["stating"] and not after:  # "the default is one"
            return False
        return not bounded or before in numbers["definite"]
    is_rate = sentence.word_after(reading.end + 1 + len(reading.counted)) in lexicon(sentence.language).words["per"]
    return not (bounded or is_rate or before in numbers["counting"] or _is_provided(sentence, reading))


def _is_provided(sentence: Sentence, reading: Reading) -> bool:
    """As in "One shower shall be provided", but not in "A tap on one wall shall be provided"."""
    rest = sentence.lower[reading.end :]
    places = [rest.find(phrase) for phrase in sentence.numbers["providing"] if phrase in rest]
    if not places or sentence.word_before(reading.start).isalpha():
        return False
    between = TOKEN.findall(rest, 0, min(places))  # "One end of the pipe…", "One reason is that…"
    return (sentence.operators["partitive"] | sentence.operators["clause_openers"]).isdisjoint(between)


def _quantities(
    sentence: Sentence, group: Group, bound: Bound, implied: Operator | None, offset: int
) -> list[Quantity]:
    operator = bound.operator
    if group.joint in _JOINED and not (group.joint is Joint.CHOICE and operator in MIRRORED):
        operator = _JOINED[group.joint]
    elif operator is Operator.EQUAL and implied:
        operator = implied
    if operator in _JOINED.values():
        return [_quantity(group.readings, bound, operator, offset)]
    quantities = [_quantity([reading], bound, operator, offset) for reading in group.readings]
    if group.joint is Joint.PRODUCT:
        joints = (sentence.before(each.start)[-1].start() + offset for each in group.readings[1:])  # so "wide" is kept
        starts = zip(quantities, (bound.start + offset, *joints), strict=True)
        return [replace(each, factor=place, phrase_start=start) for place, (each, start) in enumerate(starts, 1)]
    return quantities


def _quantity(readings: list[Reading], bound: Bound, operator: Operator, offset: int) -> Quantity:
    restated = [reading.restated[0] for reading in takewhile(lambda reading: reading.restated, readings)]
    return Quantity(
        start=readings[0].start + offset,
        end=readings[-1].end + offset,
        phrase_start=bound.start + offset,
        phrase_end=bound.end + offset,
        operator=operator,
        amounts=tuple(reading.amount(offset) for reading in readings),
        tolerance=_tolerance(readings[-1]),
        restated=tuple(other.amount(offset) for other in restated),
        counted=readings[-1].counted,
        comparative=bound.comparative,
        margin=readings[-1].tolerance.amount(offset) if readings[-1].tolerance else None,
    )


def _tolerance(reading: Reading) -> float:
    tolerance, unit = reading.tolerance, reading.unit
    if not tolerance:
        return 0.0
    if tolerance.unit.dimension == "ratio" and unit.dimension != "ratio":
        return abs(reading.number * unit.factor) * tolerance.number * tolerance.unit.factor
    return tolerance.number * (tolerance.unit.factor if tolerance.unit.dimension == unit.dimension else unit.factor)
