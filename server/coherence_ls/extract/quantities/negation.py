"""Decide whether a negation reaches a comparison."""

from itertools import takewhile

from coherence_ls.extract.quantities.words import Sentence, Words

_PROHIBITION_REACH = 70
_LONGEST_LIST = 7  # words from a comma to the "or"


def is_negated(data: Words, words: list[str]) -> bool:
    """Whether the comparison that follows the words is negated, from beside it, from its verb or from its subject."""
    words = _without_asides(words)
    past_verb = False
    for index in reversed(range(len(words))):
        word, distance = words[index], len(words) - index
        if word in data["subject_negations"]:
            governed = index > 0 and words[index - 1] in data["prepositions"]  # "rooms with no window"
            governed &= word not in data["negations"]
            return distance == 1 or not governed or words[index + 1] in data["occasions"]  # "in no case"
        if word in data["negations"] and not past_verb:
            return distance <= 3 or word not in data["near_negations"]
        is_prevented = index > 0 and word in data["complementisers"] and words[index - 1] in data["negations"]
        is_pronoun = is_prevented or " ".join(words[index : index + 2]) in data["pronouns"]
        exempts = word in data["exemptions"] and not (index and words[index - 1] in data["fillers"])  # "the rated load"
        ends_opening = word == "," and words[0] in data["clause_openers"] and words.index(",") == index
        is_pause = ends_opening or (word == "," and not _is_in_list(data, words[index + 1 :]))
        if (word in data["clause_openers"] and not is_pronoun) or exempts or is_pause:
            return False
        if word in data["conjunctions"] and (not past_verb or not data["verbs"].isdisjoint(words[: index + 2])):
            return False  # but not in "No pipe and duct shall…"
        if word in data["verbs"] and not (index and words[index - 1] in data["infinitive"]):
            if past_verb:
                return False
            past_verb = index == 0 or not (words[index - 1] in data["verbs"] or words[index - 1] in data["negations"])
    return False


def is_banned(data: Words, words: list[str]) -> bool:
    """True of "It shall not be repeated", but not of "If we do not hear"."""
    text = f" {' '.join(words)} "
    return data["clause_openers"].isdisjoint(words) and any(f" {phrase} " in text for phrase in data["banning"])


def _is_in_list(data: Words, following: list[str]) -> bool:
    """Whether a comma before these words is that of "no pipe, duct or cable"."""
    members = list(takewhile(lambda word: word not in data["alternatives"], following))
    is_closed = 0 < len(members) < min(len(following), _LONGEST_LIST) and members[0] not in data["fillers"]
    return is_closed and data["verbs"].isdisjoint(members) and data["prepositions"].isdisjoint(members)


def _without_asides(words: list[str]) -> list[str]:
    """Drop what stands in brackets, and a last aside in commas: "shall not, at any time, exceed"."""
    kept: list[str] = []
    openings: list[int] = []
    for word in words:
        if word == ")" and openings:
            del kept[openings.pop() :]
            continue
        if word == "(":
            openings.append(len(kept))
        kept.append(word)
    commas = [index for index, word in enumerate(kept) if word == ","]
    if len(commas) >= 2 and len(kept) - commas[-1] <= 3:
        del kept[commas[-2] : commas[-1] + 1]
    return kept


def is_rejected(sentence: Sentence, start: int) -> bool:
    """Whether the value describes what is to be thrown out: "Reject any that is under 3 mm"."""
    data = sentence.operators
    if sentence.word_after(0) not in data["rejections"]:
        return False
    return not any(token[0] in data["negations"] or token[0] in ",;" for token in sentence.before(start))


def is_prohibited(sentence: Sentence, start: int, end: int) -> bool:
    """Whether the value is in the subject of a prohibition: "Slopes steeper than 1:48 are not permitted"."""
    data = sentence.operators
    rest = sentence.lower[end : end + _PROHIBITION_REACH]
    places = [rest.find(phrase) for phrase in data["prohibitions"] if phrase in rest]
    if not places or any(sign in rest[: min(places)] for sign in ",;"):
        return False
    return not any(token[0] in data["verbs"] or token[0] in data["clause_openers"] for token in sentence.before(start))
