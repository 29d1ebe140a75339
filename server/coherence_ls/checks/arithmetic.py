"""Work out the sums that a text writes down: "20 bytes + 8 bytes = 28 bytes", "4 × 250 W = 1 kW"."""

import re
from collections.abc import Iterator
from math import isclose

from coherence_ls.checks.slips import sole_quantity
from coherence_ls.extract.quantities import find_quantities
from coherence_ls.extract.quantities.words import TOKEN, words_of
from coherence_ls.model.values import Amount, Notation, Operator
from coherence_ls.patterns import either

_OPERAND = r"[$€£]?\d{1,12}(?:[.,]\d{1,9}){0,4}(?: ?(?!x\b)[^\W\d_]{1,12}| ?%)?"  # 1,200.5 mm
_SIGN = r"(?: ?[+×*/÷] ?| [-−–x] )"
_GLOSS = re.compile(r" \([^\W\d_]{2}[^()]{0,120}\)")  # 20 (the header)
_TERM = rf"{_OPERAND}(?:{_GLOSS.pattern})?"
_SUM = re.compile(rf"(?<![\w.,^])({_TERM}(?:{_SIGN}{_TERM}){{1,12}}) ?= ?(?=[$€£]?\d)")
_PARTS = re.compile(rf"(?<![\w.,^/-])({_OPERAND}) \(([^()=]{{5,120}})\)")
_CONTINUES = re.compile(r" ?(?:[-+−–×*/÷^(:!<>&|]|x\b|[²³])")  # the result is an expression itself
_SIGNS = re.compile(f"({_SIGN})")
_MULTIPLYING = ("×", "*", "x")
_DIVIDING = ("/", "÷")


def wrong_results(text: str, language: str) -> Iterator[tuple[str, Amount, float]]:
    """Each wrong sum, its result, and the right one in the base unit."""
    if "=" not in text or words_of(language, "counts")["modular"].intersection(TOKEN.findall(text.lower())):
        return
    for match in _SUM.finditer(text):
        lead = text[max(match.start() - 3, 0) : match.start()].rstrip()
        pieces = _SIGNS.split(_GLOSS.sub("", match[1]))
        operands = [each.amounts[0] for piece in pieces[::2] if (each := sole_quantity(piece, 0, "", language))]
        found = find_quantities(text, language, match.end(), match.end() + 30)
        result = found[0].amounts[0] if found and found[0].start == match.end() else None
        if not result or len(operands) != len(pieces[::2]) or result.notation is not Notation.DECIMAL:
            continue
        if _continues(text, result.end) or lead.endswith((*"+-−–×*/÷^)<>&|√", " x")) or lead[-1:].isdigit():
            continue
        right = _correction(operands, [sign.strip() for sign in pieces[1::2]], result)
        if right is not None:
            yield _GLOSS.sub("", match[1]), result, right


def wrong_totals(text: str, language: str) -> Iterator[tuple[str, Amount, float]]:
    """As `wrong_results`, for a total with its parts in brackets: "30 mm (a 20 mm board plus 8 mm of felt)"."""
    words = words_of(language, "counts")
    for match in _PARTS.finditer(text) if "(" in text else ():
        pieces = re.split(f" {either(words['adding'])} ", match[2])
        if len(pieces) < 2 or words["multiplying"].intersection(TOKEN.findall(match[2].lower())):
            continue
        found = [find_quantities(piece, language) for piece in pieces]
        totals = find_quantities(text, language, match.start(), match.end(1))
        if any(len(each) != 1 or each[0].operator is not Operator.EQUAL for each in (*found, totals)):
            continue
        total, parts = totals[0].amounts[0], [each[0].amounts[0] for each in found]
        if total.dimension in ("temperature", "ratio", "level") or {part.dimension for part in parts} != {
            total.dimension
        }:
            continue
        right = sum(part.base for part in parts)
        rounding = total.precision + sum(part.precision for part in parts if part.number % 1 or part.unit != total.unit)
        if total.dimension and rounding < abs(right - total.base) < right / 3:
            yield match[2], total, right


def _continues(text: str, end: int) -> bool:
    gloss = _GLOSS.match(text, end)
    return _CONTINUES.match(text, gloss.end() if gloss else end) is not None


def _correction(operands: list[Amount], signs: list[str], result: Amount) -> float | None:
    """What the result should be, if it is wrong both as bare numbers and with the units."""
    if any(sign in _DIVIDING and not operand.number for sign, operand in zip(signs, operands[1:], strict=True)):
        return None
    units = {operand.unit for operand in operands} - {""}
    dimensions = {operand.dimension for operand in operands} - {"", "ratio"}
    numbers = _evaluate([operand.number for operand in operands], signs)
    bases = _evaluate([operand.base for operand in operands], signs)
    scale = result.base / result.number if result.number else 1
    step = result.precision / scale * (2 if set(signs) & set(_DIVIDING) else 1)  # a quotient may be rounded either way
    readings = (numbers, bases / scale, numbers * 100 if result.unit == "%" else numbers)
    if any(abs(each - result.number) < step or _rounds_to(each, result.number) for each in readings):
        return None
    if result.dimension == "data" and any(isclose(bases, result.base * 1.024**power) for power in range(1, 5)):
        return None  # a kB of 1024 bytes
    if result.dimension == "temperature" or "%" in units:
        return None
    if units <= {result.unit} and (units or not result.unit or set(signs) <= {"+"}):
        return numbers * scale
    return bases if dimensions == {result.dimension} and not set(signs) & set(_DIVIDING) else None


def _rounds_to(exact: float, written: float) -> bool:
    """Whether the written number is the exact one to two or three figures: 1,234.5 as 1,200."""
    is_rough = exact % 1 != 0 or abs(exact) >= 10_000
    return is_rough and any(isclose(float(f"{exact:.{figures}g}"), written) for figures in (2, 3))


def _evaluate(numbers: list[float], signs: list[str]) -> float:
    terms = [numbers[0]]
    for sign, number in zip(signs, numbers[1:], strict=True):
        if sign in _MULTIPLYING:
            terms[-1] *= number
        elif sign in _DIVIDING:
            terms[-1] /= number
        else:
            terms.append(number if sign == "+" else -number)
    return sum(terms)
