"""Read how often something happens, as the time between two occasions: "twice a year" is every half year."""

import re
from functools import cache

from coherence_ls.extract.quantities.numerals import Reading, read_and_a_half, read_number, reading_of
from coherence_ls.extract.quantities.units import lexicon, read_unit
from coherence_ls.extract.quantities.words import Sentence, words_of
from coherence_ls.model.values import Notation
from coherence_ls.patterns import either


def read_interval(sentence: Sentence, position: int) -> Reading | None:
    """Annually, once a minute, 3 times per day, every hour; and "an hour", which is a plain duration."""
    numbers, word = sentence.numbers, sentence.word_after(position)
    if adverb := _adverbs(sentence.language).match(sentence.lower, position):
        return _read_adverb(sentence, position, adverb[0])
    if word in numbers.data["occasions"]:
        return _read_period(sentence, position, position + len(word), numbers.data["occasions"][word])
    if word in numbers["period_openers"]:
        reading = _read_period(sentence, position, position, 1)
        if reading and word in numbers["articles"]:
            reading.interval, reading.number_end = False, position + len(word)
            part, reading.end = read_and_a_half(sentence, reading.end)
            reading.number += part
        return reading
    if not any(times in sentence.lower[position : position + 24] for times in numbers["times"]):
        return None
    is_once = word in numbers["articles"]  # "una vez al año"
    count = reading_of(position, position + len(word), 1, 1) if is_once else read_number(sentence, position)
    end = sentence.skip(count.end, numbers["times"]) if count else None
    return _read_period(sentence, position, end, count.number) if count and count.number and end else None


@cache
def _adverbs(language: str) -> re.Pattern[str]:
    return re.compile(either(words_of(language, "numbers").data["period_adverbs"]) + r"\b")


def _read_adverb(sentence: Sentence, position: int, word: str) -> Reading | None:
    end = position + len(word)
    following = sentence.word_after(end)
    is_noun = following.isalpha() and following not in sentence.numbers["stop_words"]  # "the daily dose"
    if is_noun and word not in sentence.numbers["only_adverbs"]:
        return None
    number, symbol = sentence.numbers.data["period_adverbs"][word].split()
    reading = reading_of(position, end, int(number), 0.1, Notation.WORDS)
    reading.unit, reading.interval = lexicon(sentence.language).units[symbol], True
    return reading


def _read_period(sentence: Sentence, start: int, position: int, occasions: float) -> Reading | None:
    adverb = _adverbs(sentence.language).match(sentence.lower, position + 1) if start < position else None
    if adverb and (reading := _read_adverb(sentence, position + 1, adverb[0])):  # "twice daily"
        reading.start = reading.number_start = start
        reading.number, reading.step = reading.number / occasions, reading.step / occasions
        return reading
    link = sentence.skip(position, sentence.numbers["period_links"])
    if not link or sentence.word_after(link) not in sentence.numbers["periods"]:
        return None
    found = read_unit(sentence, link + 1)
    if not found:
        return None
    following = sentence.word_after(found[1])
    is_noun = following.isalpha() and following not in sentence.numbers["stop_words"]  # "a second pump"
    if start == position and is_noun and following not in sentence.numbers["duration_closers"]:
        return None
    reading = reading_of(start, found[1], 1 / occasions, 0.1 / occasions, Notation.WORDS)
    reading.unit, reading.interval = found[0], True
    return reading
