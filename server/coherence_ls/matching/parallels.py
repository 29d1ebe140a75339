"""Tell when a writer sets two values side by side on purpose: as entries of one series, each about its own thing."""

import re

from rapidfuzz.fuzz import ratio

from coherence_ls.matching.entry import Entry
from coherence_ls.matching.measures import dice
from coherence_ls.model.statement import Statement

_CLAUSE = re.compile(r"(?:(\S*\d\S*|\(\w+\)) )?(.*)", re.DOTALL)  # "4.2 Pumps", "(b) Pumps"
_LETTERED = re.compile(r"[a-z]\)?$")
_CODE_NAME = re.compile(r"[^\W_]_[^\W_]|\w\(\)|[a-z]{2}\.[a-z]{2}|[a-z]{2}[A-Z]\w*[A-Z]")
_ALIKE_TITLES, _ALIKE_NAMES = 60, 85  # per cent of their letters
_ALIKE_WORDING = 0.6


def are_parallel(one: Entry, other: Entry) -> bool:
    ours, theirs = one.statement, other.statement
    if ours.clause == theirs.clause or not ours.clause or not theirs.clause:
        return False
    (number, title), (other_number, other_title) = _parts(ours), _parts(theirs)
    if _names_itself(ours) and _names_itself(theirs):
        return True  # "Latin-1" under "Latin-1 codecs", and "UTF-8" under "UTF-8 codecs"
    if one.path != other.path:
        return False
    if ours.value.dimension == "name" and any(_CODE_NAME.search(each.text) for each in (ours, theirs)):
        return True  # a manual says the same of one function after another
    if title != other_title and all(_CODE_NAME.search(each.clause) for each in (ours, theirs)):
        return True  # "open()" and "close()" in a reference manual
    if ours.section == theirs.section and _LETTERED.search(number) and _LETTERED.search(other_number):
        return True  # items (a) and (b) of one list
    is_one_section = title == other_title and ours.section == theirs.section
    shares_word = not set(title.split()).isdisjoint(other_title.split())
    are_twins = not is_one_section and ratio(title, other_title) >= (_ALIKE_TITLES if shares_word else _ALIKE_NAMES)
    return are_twins and dice(set(one.profile.wording), set(other.profile.wording)) >= _ALIKE_WORDING


def _parts(statement: Statement) -> tuple[str, str]:
    """The number of its clause, and the title in lower case."""
    parts = _CLAUSE.fullmatch(statement.clause)
    assert parts
    return parts[1] or "", parts[2].lower()


def _names_itself(statement: Statement) -> bool:
    """Whether its value stands in its heading."""
    return f" {statement.text.lower()} " in f" {statement.clause.lower()} "
