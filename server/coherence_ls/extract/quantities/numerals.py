"""Read one number, in digits or in words."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache

from coherence_ls.extract.quantities.units import NO_UNIT, Unit, read_unit
from coherence_ls.extract.quantities.words import Sentence, words_of
from coherence_ls.model.values import Amount, Notation
from coherence_ls.patterns import either

VULGAR = "¼½¾⅓⅔⅛⅜⅝⅞"
_HEXADECIMAL = re.compile(r"0x([0-9a-f]{1,16})\b")  # 0x1F
_FRACTION = re.compile(r"(?:(\d{1,4})[ -])?(\d{1,2}) ?/ ?([1-9]\d{0,3})(?![\d/]|[.,]\d)(?:ths?\b)?")  # 1 1/2, 1/20th
_VULGAR = re.compile(rf"(?:(\d{{1,4}})[ -]?)?([{VULGAR}])")  # 1½
_POWER_OF_TEN = re.compile(r"e([-+]?\d\d?)\b| ?[×x*·] ?10(?:\^|\*\*|(?=[-⁻¹²³⁴-⁹]))([-⁻]?[\d⁰¹²³⁴-⁹]{1,2})")  # 3e8
_POWER = re.compile(r"(2|10)(?:\^|\*\*)(-?\d\d?)(?: ?([-+]) ?1)?\b")  # 2^16 - 1
_AUGHTS = re.compile(r"([1-4])/0(?= ?awg)")  # the gauges below 1: 1/0 is 0, and 4/0 is -3
_UP_TO_UNIT = re.compile(r"(?: ?(?:[-–×x±]|to) ?\d+(?:,\d+)?| [a-z]{2,3} \d+,\d+){0,2} ?")  # as in "2,5 to 3,5 m"
_CALENDAR = frozenset({"d", "wk", "mo", "yr"})  # "at 7,28 days"
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_WORD = re.compile(r"[ -]?([^\W\d_]+)")
_USUAL_DENOMINATORS = (2, 3, 4, 5, 8, 16, 32, 64)


@dataclass(slots=True)
class Reading:
    """An amount while it is being read. Offsets count in the sentence."""

    start: int
    end: int
    number_start: int
    number_end: int
    number: float
    step: float  # of its last written digit
    notation: Notation = Notation.DECIMAL
    unit: Unit = NO_UNIT
    reach: int = 0  # where it ends with its tolerance and restatement
    tolerance: "Reading | None" = None
    restated: list["Reading"] = field(default_factory=list)
    counted: str = ""
    interval: bool = False  # it holds the words that make it an interval: "twice a year"

    def amount(self, offset: int) -> Amount:
        unit = self.unit
        places = (place + offset for place in (self.start, self.end, self.number_start, self.number_end))
        start, end, number_start, number_end = places
        base = float(f"{self.number * unit.factor + unit.offset:.14g}")
        precision = self.step * unit.factor / 2
        return Amount(
            start,
            end,
            number_start,
            number_end,
            self.number,
            unit.symbol,
            unit.dimension,
            base,
            precision,
            self.notation,
        )


def reading_of(start: int, end: int, number: float, step: float, notation: Notation = Notation.DECIMAL) -> Reading:
    return Reading(start, end, start, end, float(number), step, notation)


@cache
def _decimal(language: str) -> re.Pattern[str]:
    """1,200.5 or 1 200.5 or .5, with the language's marks."""
    data = words_of(language, "numbers").data
    point, comma = re.escape(data["decimal_mark"]), re.escape(data["thousands_mark"])
    grouped = rf"[1-9]\d{{0,2}}(?:(?:{comma}\d{{3}}){{1,5}}|(?: \d{{3}}){{1,5}})(?!\d)"
    points = point + re.escape(data["other_decimal_mark"])
    return re.compile(rf"({grouped}|\d{{1,20}}|(?={point}\d))(?:[{points}](\d{{1,20}}))?")


@cache
def grouped_number(language: str) -> re.Pattern[str]:
    """1,200,000, which with points looks like the number of a clause."""
    mark = re.escape(words_of(language, "numbers").data["thousands_mark"])
    return re.compile(rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}}){{2,5}}(?!{mark}?\d)")


@cache
def number_start(language: str) -> re.Pattern[str]:
    """Finds, in lower case, where a value may begin."""
    words = words_of(language, "numbers")
    data = words.data
    halves = [word for word, parts in data["fractions"].items() if parts == 2]
    alone = either([*data["cardinals"], *halves, *data["occasions"], *data["period_adverbs"], *data["scales"]])
    period = f"{either(words['period_openers'])} {either(words['periods'])}"
    part = f"{either(words['articles'])} {either(data['fractions'])} {either(words['fraction_links'])}"
    return re.compile(rf"[0-9{VULGAR}]|\b(?:{alone}|{period}|{part})\b")


def read_number(sentence: Sentence, position: int) -> Reading | None:
    if sentence.lower[position : position + 1].isalpha():
        return _read_words(sentence, position)
    return _read_special(sentence.lower, position) or _read_decimal(sentence, position)


def _read_special(text: str, position: int) -> Reading | None:
    if match := _HEXADECIMAL.match(text, position):
        return reading_of(position, match.end(), int(match[1], 16), 1, Notation.HEXADECIMAL)
    if match := _AUGHTS.match(text, position):
        return reading_of(position, match.end(), 1 - int(match[1]), 1)
    if match := _POWER.match(text, position):
        number = float(match[1]) ** int(match[2]) + (int(f"{match[3]}1") if match[3] else 0)
        return reading_of(position, match.end(), number, min(number, 1))
    if match := _VULGAR.match(text, position):
        number = int(match[1] or 0) + unicodedata.numeric(match[2])
        return reading_of(position, match.end(), number, 1 / 16, Notation.FRACTION)
    if match := _FRACTION.match(text, position):
        above, below = int(match[2]), int(match[3])
        if 0 < above < below and (above == 1 or below in _USUAL_DENOMINATORS):
            number = int(match[1] or 0) + above / below
            return reading_of(position, match.end(), number, 1 / max(below, 16), Notation.FRACTION)
    return None


def _read_decimal(sentence: Sentence, position: int) -> Reading | None:
    match = _decimal(sentence.language).match(sentence.text, position)
    if not match:
        return None
    decimals, end = match[2] or "", match.end()
    if decimals and _may_be_list(sentence, match):
        decimals, end = "", match.end(1)
    number, scale = float(f"{''.join(filter(str.isdigit, match[1]))}.{decimals}0"), 1.0
    if power := _POWER_OF_TEN.match(sentence.lower, end):
        scale, end = 10.0 ** int((power[1] or power[2]).translate(_SUPERSCRIPTS)), power.end()
    elif (word := _WORD.match(sentence.lower, end)) and word[1] in sentence.numbers.data["scales"]:
        scale, end = sentence.numbers.data["scales"][word[1]], word.end()
    return reading_of(position, end, number * scale, 10.0 ** -len(decimals) * scale)


def _may_be_list(sentence: Sentence, number: re.Match[str]) -> bool:
    """Where the comma is not the usual decimal mark, "2,5" is one number only before a unit or alone in a cell."""
    if sentence.text[number.end(1)] != "," or sentence.numbers.data["decimal_mark"] == ",":
        return False
    gap = _UP_TO_UNIT.match(sentence.text, number.end())
    unit = read_unit(sentence, gap.end()) if gap else None
    return number[0] != sentence.text and (not unit or unit[0].symbol in _CALENDAR)


def _read_words(sentence: Sentence, position: int) -> Reading | None:
    """Twenty-four, two hundred and ten, three quarters, half, one and a half."""
    number, end = _read_cardinal(sentence, position)
    fractions = sentence.numbers.data["fractions"]
    word = _WORD.match(sentence.lower, end)
    if word and end == position and word[1] in sentence.numbers["articles"]:  # "a quarter of an hour"
        part = _WORD.match(sentence.lower, word.end())
        if part and part[1] in fractions and sentence.skip(part.end(), sentence.numbers["fraction_links"]):
            return reading_of(position, part.end(), 1 / fractions[part[1]], 0.01, Notation.WORDS)
    if _is_no_number(sentence, sentence.lower[position:end], end):
        return None
    if word and word[1] in fractions and (number < fractions[word[1]] if end > position else fractions[word[1]] == 2):
        return reading_of(position, word.end(), (number or 1) / fractions[word[1]], 0.01, Notation.WORDS)
    if end == position:
        return None
    extra, end = read_and_a_half(sentence, end)
    return reading_of(position, end, number + extra, 0.1 if extra else 1, Notation.WORDS)


def _is_no_number(sentence: Sentence, cardinal: str, end: int) -> bool:
    """Whether the word that follows makes it something else: "una altura de", "un 3 %", "un cuarto de baño"."""
    numbers, word = sentence.numbers, sentence.word_after(end)
    is_article = cardinal in numbers["articles"]
    if word in numbers["need_units"] and (is_article or not cardinal):
        end = sentence.lower.index(word, end) + len(word)
        return not read_unit(sentence, (sentence.skip(end, numbers["fraction_links"]) or end) + 1)
    return is_article and (
        word[:1].isdigit() or word in sentence.operators["measures"] or word in numbers["never_counted"]
    )


def read_and_a_half(sentence: Sentence, end: int) -> tuple[float, int]:
    """The fraction of "and a half" or "and three quarters", if that follows, and where it ends."""
    data = sentence.numbers.data
    joiner = sentence.skip(end, sentence.numbers["joiner"])
    above = _WORD.match(sentence.lower, joiner) if joiner else None
    if above and data["fractions"].get(above[1]) == 2 and above[1] in sentence.numbers["need_units"]:
        return 0.5, above.end()  # "dos horas y media"
    below = _WORD.match(sentence.lower, above.end()) if above else None
    if above and below and below[1] in data["fractions"]:
        count = 1 if above[1] in sentence.numbers["articles"] else data["cardinals"].get(above[1], 0)
        if count:
            return count / data["fractions"][below[1]], below.end()
    return 0.0, end


def _read_cardinal(sentence: Sentence, position: int) -> tuple[int, int]:
    cardinals, scales = sentence.numbers.data["cardinals"], sentence.numbers.data["scales"]
    joins_tens = sentence.numbers.data["tens_joiner"].strip().isalpha()  # "treinta y dos"
    total = group = 0
    room = largest = float("inf")  # a next word must be below `room`: "twenty four", but not "two four"
    end = cursor = position
    while word := _WORD.match(sentence.lower, cursor):
        cursor = word.end()
        if cardinals.get(word[1], room) < room:
            value = cardinals[word[1]]
            group += value
            room = 100 if value >= 100 else 10 if value >= 20 else 0
        elif word[1] in scales and group < scales[word[1]] < largest:
            room = scales[word[1]]
            group = (group or 1) * int(room)
            if room >= 1000:
                total, group, largest = total + group, 0, room
        elif word[1] in sentence.numbers["joiner"] and (100 <= room < float("inf") or (room == 10 and joins_tens)):
            continue
        else:
            break
        end = cursor
    return total + group, end
