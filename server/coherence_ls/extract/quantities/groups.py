"""Join neighbouring amounts into ranges, choices, lists and products."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice, pairwise

from coherence_ls.extract.quantities.amounts import attach_unit, comparable
from coherence_ls.extract.quantities.numerals import Reading
from coherence_ls.extract.quantities.operators import ending, phrases
from coherence_ls.extract.quantities.units import NO_UNIT, lexicon, read_divisors
from coherence_ls.extract.quantities.words import TOKEN, Sentence
from coherence_ls.model.values import Notation

_RANGE_SIGNS = ("-", "–", "—", "--", "~", "..", "...", "…", "÷")
_LONGEST_JOINT = 24
_OPENER_REACH = 36  # characters from "between" to the first number
_MOST_COUNTED_WORDS = 3
_CHANGE_REACH = 70  # characters from the verb to "from"


class Joint(Enum):
    RANGE = auto()
    CHOICE = auto()
    LIST = auto()
    COMMA = auto()
    PRODUCT = auto()


@dataclass(slots=True)
class Group:
    readings: list[Reading]
    joint: Joint | None = None
    listed: bool = False  # it continues a list that the group before it is in

    @property
    def start(self) -> int:
        return self.readings[0].start

    @property
    def reach(self) -> int:
        return self.readings[-1].reach


def group(sentence: Sentence, readings: list[Reading]) -> list[Group]:
    for reading in readings:
        if reading.unit is NO_UNIT:
            _read_counted(sentence, reading)
    joints = [_joint(sentence, left, right) for left, right in pairwise(readings)]
    for index in reversed(range(len(joints))):
        if joints[index] is Joint.COMMA and joints[index + 1 : index + 2] in ([Joint.CHOICE], [Joint.LIST]):
            joints[index] = joints[index + 1]
        _share_unit(readings[index], readings[index + 1], joints[index], sentence.language)
    groups = [Group([readings[0]])]
    for joint, reading in zip(joints, readings[1:], strict=True):
        last = groups[-1]
        if _continues(last, joint, reading):
            last.readings.append(reading)
            last.joint = joint
        else:
            groups.append(Group([reading], listed=joint is not None))
    return groups


def join_restatements(sentence: Sentence, groups: list[Group]) -> list[Group]:
    """Attach the brackets of "34 to 38 in (865 to 965 mm)" and "36 in wide (915 mm)" to the value before them."""
    joined: list[Group] = []
    for each in groups:
        if joined and _restates(sentence, joined[-1], each):
            for reading, other in zip(joined[-1].readings, each.readings, strict=True):
                reading.restated.append(other)
            if not any(word in phrases(sentence.language, "extremes") for word in _between(sentence, joined[-1], each)):
                joined[-1].readings[-1].reach = sentence.text.index(")", each.reach) + 1
        else:
            joined.append(each)
    return joined


def _between(sentence: Sentence, first: Group, second: Group) -> list[str]:
    return TOKEN.findall(sentence.lower, first.reach, second.start)


def _restates(sentence: Sentence, first: Group, second: Group) -> bool:
    one, other = first.readings[-1], second.readings[-1]
    if one.restated or (first.joint, len(first.readings)) != (second.joint, len(second.readings)):
        return False
    if one.unit == other.unit or not comparable(one.unit, other.unit) or second.start - first.reach > _LONGEST_JOINT:
        return False
    between = _between(sentence, first, second)
    closing = [token[0] for token in islice(sentence.after(second.reach), 1)]
    return (
        between[-1:] == ["("]
        and closing == [")"]
        and set(between[:-1]) <= sentence.operators["measures"] | phrases(sentence.language, "extremes").keys()
    )


def _continues(last: Group, joint: Joint | None, reading: Reading) -> bool:
    if joint in (None, Joint.LIST, Joint.COMMA) or last.readings[-1].unit.dimension != reading.unit.dimension:
        return False
    return last.joint is None or (last.joint is joint and joint is not Joint.RANGE)


def _joint(sentence: Sentence, left: Reading, right: Reading) -> Joint | None:
    if right.start - left.reach > _LONGEST_JOINT:
        return None
    numbers = sentence.numbers
    written = sentence.lower[left.reach : right.start].strip()
    words = written.strip(".,- ")
    joiner, _, rest = words.partition(" ")
    if rest in numbers["definite"] and joiner in numbers["list_words"]:  # "entre el 40 % y el 60 %"
        opening = [token[0] for token in sentence.before(left.start)][-2:]
        return Joint.RANGE if opening[1:] == [rest] and opening[0] in numbers["range_openers"] else None
    if written.startswith(",") and words in numbers["range_words"]:  # "set pump 2, to 9 bar"
        return None
    if written in _RANGE_SIGNS or words in numbers["range_words"]:
        return Joint.LIST if _is_change(sentence, left) else Joint.RANGE
    if words in numbers["list_words"]:
        return Joint.RANGE if _opens_range(sentence, left) else Joint.LIST
    if words in numbers["choice_words"] or written == "/":
        return Joint.CHOICE
    if joiner in numbers["list_words"] and rest in (bounds := phrases(sentence.language, "before")):
        is_bounded = ending([token[0] for token in sentence.before(left.start)], bounds)
        return Joint.LIST if is_bounded else None  # "at least 2 and at most 5 s"
    measure, _, last = words.rpartition(" ")
    if last in ("×", *numbers["product_words"]) and set(measure.split()) <= sentence.operators["measures"]:
        return Joint.PRODUCT
    return Joint.COMMA if written == "," else None


def _opens_range(sentence: Sentence, left: Reading) -> bool:
    """After "between", or "between an angle of"."""
    numbers, words = sentence.numbers, [token[0] for token in sentence.before(left.start, _OPENER_REACH)]
    has_measure = len(words) > 3 and words[-1] in sentence.operators["partitive"] and words[-3] in numbers["articles"]
    return not numbers["range_openers"].isdisjoint(words[-4:-3] if has_measure else words[-1:])


def _is_change(sentence: Sentence, left: Reading) -> bool:
    """Whether it is the old value of "was cut from 15 to 5 minutes"."""
    numbers = sentence.numbers
    if sentence.word_before(left.start).lower() not in numbers["change_start"]:
        return False
    before = {token[0] for token in sentence.before(left.start, _CHANGE_REACH)}
    return not before.isdisjoint(numbers["changing"]) and before.isdisjoint(numbers["possibility"])


def _share_unit(left: Reading, right: Reading, joint: Joint | None, language: str) -> None:
    """The 34 of "34 to 38 in" is in inches."""
    if joint in (None, Joint.COMMA) or left.counted:
        return
    if joint is Joint.PRODUCT and right.unit.dimension not in ("length", "pixels", ""):  # "2 x 16 A" is two of them
        return
    if left.unit.symbol == "°" and right.unit.dimension == "temperature":  # "15° to 30°C"
        left.unit = right.unit
    elif left.unit is NO_UNIT and right.notation is not Notation.RATIO and not right.interval:
        left.unit, left.counted = right.unit, right.counted
        if right.unit.symbol.startswith("k") and 20 * right.number < left.number < 1000 * right.number:  # 500 to 2 kHz
            left.unit = lexicon(language).units.get(right.unit.symbol[1:], right.unit)
    elif right.unit is NO_UNIT and joint is Joint.RANGE and left.unit.dimension.startswith("money"):
        right.unit = left.unit


def _read_counted(sentence: Sentence, reading: Reading) -> None:
    """Read what a number counts, which may show it to be a rate: "100 requests per second"."""
    position = reading.reach
    if (choice := sentence.skip(position, sentence.numbers["choice_words"])) and (
        sentence.word_after(choice) in sentence.operators["degree_words"]
    ):
        position = choice + 1 + len(sentence.word_after(choice))
        end = reading.end
        if attach_unit(sentence, reading, position):  # "5 or more years"
            reading.end = end
            return
    start = end = position + sentence.text.startswith((" ", "-"), position)
    plural = sentence.numbers.data["plural"]
    for token in islice(sentence.after(position), _MOST_COUNTED_WORDS + 2):
        word = token[0]
        if word == "-" and token.start() <= end:
            continue
        if not word.isalpha() or word in sentence.numbers["stop_words"] or token.start() > end + 1:
            break
        if word in sentence.numbers["product_words"] or word in sentence.numbers["range_words"]:
            break
        end = token.end()
        if word.endswith(plural) and not word.endswith(plural * 2):
            break
    reading.counted = " ".join(sentence.text[start:end].split()[:_MOST_COUNTED_WORDS])
    rate, rate_end = read_divisors(sentence, NO_UNIT, end if reading.counted else position)
    if rate is not NO_UNIT:
        reading.unit, reading.end, reading.reach = rate, rate_end, rate_end
