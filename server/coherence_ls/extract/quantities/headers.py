"""Read the unit and the operator that a table's header, a caption or a key gives to bare numbers."""

import re
from functools import lru_cache
from itertools import pairwise

from coherence_ls.extract.quantities.operators import ending, phrases
from coherence_ls.extract.quantities.units import lexicon, read_unit
from coherence_ls.extract.quantities.words import TOKEN, Sentence, words_of
from coherence_ls.model.values import Operator

_WORD_START = re.compile(r"(?<![\w/°.'’-])[^\s(\[,]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z])")
_DESIGNATION = re.compile(r"[A-Z]\d")  # "F2" names a row, and is no square degree
_CURRENCY_SIGNS = "£$€"
_MONEY_SCALE = re.compile(rf"[{_CURRENCY_SIGNS}] ?([a-z]{{1,2}})\b|\b([a-z])[{_CURRENCY_SIGNS}]")  # £m, k€
_CLOSED = re.compile(r"\.?\s*(?:[)\],;:]|\(|$)")


def _prepared(header: str, language: str) -> Sentence:
    """Keys such as `max_depth_mm` and `maxDepth` become words."""
    return Sentence(_CAMEL_HUMP.sub(" ", header).replace("_", " "), language)


@lru_cache(maxsize=4096)
def unit_in_header(header: str, language: str) -> str:
    """The symbol of the unit that a header names, or nothing: "Depth (ft)", "Load, kg", "Light in Foot-Candles"."""
    sentence = _prepared(header, language)
    found: list[tuple[int, str]] = []
    end = 0
    for word in _WORD_START.finditer(sentence.text):
        if word.start() >= end and (unit := read_unit(sentence, word.start())):
            end = unit[1]
            if rank := _rank(sentence, word.start(), end, "_" in header):
                found.append((rank, unit[0].symbol))
    return max(found, key=lambda each: each[0], default=(0, ""))[1]


@lru_cache(maxsize=4096)
def scale_in_header(header: str, language: str) -> str:
    """The word that multiplies the numbers under "Cost (£m)" or "Output, thousands of tonnes"."""
    numbers = words_of(language, "numbers").data
    if sign := _MONEY_SCALE.search(header.lower()):
        return str(numbers["scale_signs"].get(sign[1] or sign[2], ""))
    openers = {"(", ",", *_CURRENCY_SIGNS, *lexicon(language).words["header_links"]}
    words = (word for before, word in pairwise(TOKEN.findall(header.lower())) if before in openers)
    forms = (form for word in words for form in (word, word.removesuffix(numbers["plural"])))
    return next((form for form in forms if form in numbers["scales"]), "")


def _rank(sentence: Sentence, start: int, end: int, is_key: bool) -> int:
    """How surely the spelling is the header's unit: 2 if it is set apart, 1 if it is a last word, else 0."""
    words = lexicon(sentence.language).words
    written, before = sentence.text[start:end], sentence.word_before(start).lower()
    closed = _CLOSED.match(sentence.text, end) is not None
    if before[:1].isdigit() or before in words["per"] or written in "\"'”’":  # "Current at 25 °C", "Visits per day"
        return 0
    if _DESIGNATION.fullmatch(written):
        return 0
    if before in ("(", "[", ",", "/", *words["header_links"]):
        is_extreme = written.lower() in phrases(sentence.language, "extremes")
        if is_extreme:
            return 2 * (closed and any(token[0] in words["durations"] for token in sentence.before(start)))
        return 2 if closed or (written not in words["doubtful"] and before != ",") else 0
    if written.lower() in words["not_headers"] or (written in words["doubtful"] and not (is_key and closed and before)):
        return 0
    return int(closed or not before)


@lru_cache(maxsize=4096)
def operator_in_header(header: str, language: str) -> Operator | None:
    """The bound that a header names, if it names just one: "Max. load", "Width, not less than"."""
    sentence = _prepared(header, language)
    words = TOKEN.findall(sentence.lower)
    if unit_in_header(header, language) == "min":
        del words[len(words) - 1 - words[::-1].index("min") if "min" in words else len(words) :]
    listed = phrases(language, "extremes") | phrases(language, "headers")
    endings = phrases(language, "header_endings")
    found = set()
    for end in range(1, len(words) + 1):
        if words[end : end + 1] in ([], ["("], [":"], [","], [";"], ["|"]) and (length := ending(words[:end], endings)):
            found = {endings[" ".join(words[end - length : end])]}  # "at least every" is no lower bound
        length = ending(words[:end], listed)
        rate = words[end - length - 1 : end - length] == ["/"] and end > 2  # "L/min"
        of_a_number = end < len(words) and words[end][0].isdigit()
        if length and not rate and not of_a_number:
            found.add(listed[" ".join(words[end - length : end])])
    return found.pop() if len(found) == 1 else None


@lru_cache(maxsize=4096)
def header_topic(header: str, language: str, keep_bounds: bool = False) -> tuple[str, ...]:
    """A header's words without its unit and its bound, by which "Min. depth (mm)" and "Max. depth (m)" are a pair."""
    sentence = _prepared(header, language)
    symbol, text = unit_in_header(header, language), sentence.lower
    for word in reversed(list(_WORD_START.finditer(sentence.text)) if symbol else []):
        unit = read_unit(sentence, word.start())
        if unit and unit[0].symbol == symbol:
            text = text[: word.start()] + text[unit[1] :]
            break
    dropped = {*lexicon(language).words["header_links"], *(() if keep_bounds else phrases(language, "extremes"))}
    return tuple(word for word in TOKEN.findall(text) if word[0].isalnum() and word not in dropped)
