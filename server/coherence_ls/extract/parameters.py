"""The statement that a row of a parameter table makes. Nothing is inferred that the row says itself."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from coherence_ls import knowledge
from coherence_ls.extract.attributes import find_attributes
from coherence_ls.extract.attributes.names import NAME
from coherence_ls.extract.lexicon import lexicon
from coherence_ls.extract.quantities import find_quantities
from coherence_ls.extract.statements.phrases import compounds_of, identifiers_of, joined, stems_of
from coherence_ls.extract.statements.tagging import tokenise
from coherence_ls.extract.statements.tokens import Token
from coherence_ls.model.document import Block
from coherence_ls.model.parameter import Parameter
from coherence_ls.model.statement import Setting, Statement, Stems, Term
from coherence_ls.model.values import Attribute, Operator, Quantity, Value

_NOTATION = "en"  # the language that writes numbers as a Parameter does
_NUMERIC = re.compile(r"\W{0,4}\d")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_BARE = re.compile(rf"{_NUMBER.pattern}(?: or {_NUMBER.pattern})*")
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_SIGN = re.compile(r"[-−–(]")  # accountants write -20 as 20- or (20)
_OF_NAMES = (None, Operator.EQUAL, Operator.NOT, Operator.ONE_OF)
_AMOUNTS_JOINED = (Operator.RANGE, Operator.ONE_OF)


def parameter_statements(block: Block, row: Parameter, language: str) -> tuple[Statement, ...]:
    """The same statement under each of the row's names; none if the value cannot be read or misfits the operator."""
    value = _value(block.text, row, language)
    if value is None:
        return ()
    when = [found for text in row.when if (found := _quantity(text, 0, language))]
    return tuple(
        Statement(
            term=_term(name, row, value, language),
            text=block.text[value.start : value.end],
            quantity=value if isinstance(value, Quantity) else None,
            attribute=value if isinstance(value, Attribute) else None,
            force=row.force,
            sentence_start=0,
            sentence_end=len(block.text),
            clause=row.clause,
            conditions=tuple(when or find_quantities(name, language)),
        )
        for name in row.names
    )


def _value(text: str, row: Parameter, language: str) -> Value | None:
    start, operator = row.value_start, row.operator
    attributes = [found for found in find_attributes(text, language) if found.start >= start]
    whole = next((found for found in attributes if (found.start, found.end) == (start, len(text))), None)
    properties = knowledge.table(f"{language}/properties.toml")
    has_class = row.measured_as not in ("", *properties) and row.value_end == len(text)  # as in "class 2"
    if not whole and not has_class and (quantity := _quantity(text, start, language) or _count(text, row)):
        has_stray_sign = _SIGN.search(text[start : quantity.phrase_start] + text[quantity.phrase_end : row.value_end])
        return None if has_stray_sign else _bounded(quantity, operator)
    wants_number = _NUMERIC.match(text, start) or row.value_end < len(text) or operator not in _OF_NAMES
    if not whole and wants_number and not has_class:
        return None
    names = tuple(text[start:].lower().split(" or "))
    attribute = whole or Attribute(start, len(text), Operator.EQUAL, row.measured_as or NAME, names)
    return attribute if operator in (None, *_AMOUNTS_JOINED) else replace(attribute, operator=operator)


def _quantity(text: str, start: int, language: str) -> Quantity | None:
    """The one quantity in text[start:]. A unit may be spelled in the table's language."""
    mark = knowledge.table(f"{language}/numbers.toml")["decimal_mark"]
    # Without a label a bare number would be taken for the number of a clause or a list item.
    readings = (
        find_quantities(text, _NOTATION, start, header="value"),
        find_quantities(_DECIMAL_POINT.sub(mark, text), language, start, header="value"),
    )
    single = (found[0] for found in readings if len(found) == 1 and not _has_other_digits(text, start, found[0]))
    return max(single, key=lambda quantity: quantity.end - quantity.start, default=None)


def _count(text: str, row: Parameter) -> Quantity | None:
    """Bare numbers that prose would take for names: "2 or 3", "4.02 Bad Option"."""
    if not _BARE.fullmatch(text, row.value_start, row.value_end):
        return None
    numbers = _NUMBER.finditer(text, row.value_start, row.value_end)
    found = [q for number in numbers for q in find_quantities(text, _NOTATION, *number.span(), header="value")]
    if not found:
        return None
    amounts, end = tuple(quantity.amounts[0] for quantity in found), row.value_end
    operator = Operator.ONE_OF if len(amounts) > 1 else Operator.EQUAL
    return replace(found[0], end=end, phrase_end=end, operator=operator, amounts=amounts, counted=text[end:].strip())


def _has_other_digits(text: str, start: int, quantity: Quantity) -> bool:
    return any(map(str.isdigit, text[start : quantity.phrase_start] + text[quantity.phrase_end :]))


def _bounded(quantity: Quantity, operator: Operator | None) -> Quantity | None:
    if operator is None or (operator is Operator.EQUAL and quantity.operator in _AMOUNTS_JOINED):
        return quantity
    if operator is Operator.RANGE and len(quantity.amounts) != 2:
        return None
    if operator not in _AMOUNTS_JOINED and quantity.operator not in (operator, Operator.EQUAL):
        return None
    return replace(quantity, operator=operator)


def _term(name: str, row: Parameter, value: Value, language: str) -> Term:
    words = lexicon(language)
    tokens = tokenise(name, find_quantities(name, language), words)
    owner = _stems(row.part_of, language)
    return Term(
        label=row.names[0],
        property=row.measured_as or _property(tokens, value, language),
        subjects=tuple(filter(None, [stems_of(tokens, words)])),
        owner=owner,
        qualifiers=_stems(row.keywords, language),
        sentence=_stems(row.sentence_words, language),
        heading=_stems(row.heading_words, language),
        background=_stems(row.background_words, language),
        rivals=(),
        compounds=joined([compounds_of(tokens, words)]),
        identifiers=joined([identifiers_of(tokens, words)]),
        setting=Setting.DECLARED,
        borrowed=False,
    )


def _stems(listed: str, language: str) -> Stems:
    return joined([(lexicon(language).word(word).stem for word in re.findall(r"[^\s,;]+", listed.lower()))])


def _property(tokens: list[Token], value: Value, language: str) -> str:
    if isinstance(value, Attribute):
        return value.dimension
    return next(_properties(tokens, value.dimension, language), "")


def _properties(tokens: list[Token], dimension: str, language: str) -> Iterator[str]:
    nouns = lexicon(language).property_nouns
    for token in tokens:
        for name, dimensions in nouns.get(token.lower, ()):
            if dimension in dimensions and name not in ("size", "count"):
                yield name
