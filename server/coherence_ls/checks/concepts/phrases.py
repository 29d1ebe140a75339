"""Find a phrase in the singular and the plural, and put another in its place."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix

from coherence_ls.checks.concepts.inventory import Inventory, Place
from coherence_ls.checks.concepts.stretch import Match, Stretch
from coherence_ls.extract.concepts.wording import Wording
from coherence_ls.model.document import BlockKind, MarkKind
from coherence_ls.model.finding import Edit, Fix

_QUOTING_MARKS = (MarkKind.LINK, MarkKind.REFERENCE, MarkKind.CITATION)


def inflect(phrase: str, plural: bool, words: Wording) -> str:
    """The phrase with its head in the plural or the singular."""
    if plural == is_plural(phrase, words):
        return phrase
    parts = phrase.split(" ")
    head = -1 if words.head_last else 0
    word = parts[head]
    rules = words.table["inflection"]["plurals"]
    if plural:
        parts[head] = next((word.removesuffix(one) + many for one, many in rules if word.endswith(one)), word)
    else:  # "valves" and "cases" end as "boxes" does: the stem tells which singular is meant
        forms = [word.removesuffix(many) + one for one, many in rules if word[1:].endswith(many)] or [word]
        parts[head] = next((form for form in forms if words.stem(form) == words.stem(word)), forms[-1])
    return " ".join(parts)


def is_plural(phrase: str, words: Wording) -> bool:
    head = phrase.split(" ")[-1 if words.head_last else 0]
    endings = words.lexicon.grammar["endings"]
    return head.endswith(tuple(endings["plural"])) and not head.endswith(tuple(endings["not_plural"]))


@lru_cache(maxsize=4096)
def pattern_of(phrase: str, words: Wording) -> re.Pattern[str]:
    """An acronym matches in its own case only. Nothing matches inside an address or a compound."""
    forms = sorted({inflect(phrase, plural, words) for plural in (True, False)}, key=len, reverse=True)
    either = "|".join(re.escape(form).replace(r"\ ", r"\s+") for form in forms)
    flags = re.NOFLAG if phrase.isupper() else re.IGNORECASE
    return re.compile(rf"(?<![\w@#=-])(?<!\w[./])(?:{either})(?![\w@]|[-.]\w|/\S*[./])", flags)


@lru_cache(maxsize=20_000)
def opening_of(phrase: str, words: Wording) -> str:
    """What the phrase begins with in both numbers, in lower case."""
    forms = [inflect(phrase, plural, words).replace("İ", "I").lower() for plural in (True, False)]
    return commonprefix(forms)  # noqa: RUF071


def uses_in(file: Inventory, phrase: str) -> list[Place]:
    return [Place(file, block, *span) for block, span in matches_of(phrase, file)]


def matches_of(phrase: str, file: Inventory) -> list[Match]:
    def find(stretch: Stretch) -> Iterable[Match]:
        opening = stretch.literal(opening_of(phrase, file.words))
        return stretch.matches(pattern_of(phrase, file.words), opening) if opening in stretch.lowered else ()

    return file.gather(("phrase", phrase), find)


def is_quoted(place: Place) -> bool:
    """Whether the words are someone else's: in quotation marks, a link or a list of references."""
    before = place.paragraph[: place.start]
    if before.count('"') % 2 or before.count("“") > before.count("”"):
        return True
    return any(
        mark.kind is MarkKind.ENTRY or (mark.kind in _QUOTING_MARKS and mark.start <= place.start < mark.end)
        for mark in place.file.blocks[place.block].marks
    )


def as_in_a_sentence(place: Place) -> str:
    """The text without the capitals that it owes to a heading or to the start of a sentence."""
    text = place.text
    heading = place.file.blocks[place.block].kind is BlockKind.HEADING
    if text[1:].islower() or (heading and text.istitle()):
        return text.lower() if heading or " " in text or _opens_sentence(place) else text
    return text


def replacements(place: Place, name: str, others: Sequence[Place] = (), *, safe: bool = False) -> tuple[Fix, ...]:
    """Fixes for this use and, if there are `others`, for all."""
    if not (here := edits(place, name)):
        return ()
    safe = safe and not is_quoted(place) and place.file.blocks[place.block].kind is not BlockKind.HEADING
    fixes = [Fix(f'Change to "{here[-1].text}"', here, safe)]
    if rest := [found for other in others if other != place and (found := edits(other, name))]:
        everywhere = sorted((edit for found in (here, *rest) for edit in found), key=_position)
        fixes.append(Fix(f'Change all {len(rest) + 1} uses to "{name}"', tuple(everywhere)))
    return tuple(fixes)


def edits(place: Place, name: str) -> tuple[Edit, ...]:
    """Keeps case, number and the indefinite article right. Nothing, if markup begins or ends inside the words."""
    words = place.file.words
    marks = place.file.blocks[place.block].marks
    if any(place.start < edge < place.end for mark in marks for edge in (mark.start, mark.end)):
        return ()
    new = _cased(inflect(name, is_plural(place.text, words), words), place)
    return (*_article(place, new), Edit(place.span, new))


def _position(edit: Edit) -> tuple[str, int]:
    return edit.span.path, edit.span.start


def _opens_sentence(place: Place) -> bool:
    return place.paragraph[: place.start].rstrip()[-1:] in ".!?:"


def _cased(name: str, place: Place) -> str:
    old, small = place.text, place.file.words.small
    if old.isupper():
        return name.upper() if " " in old or place.paragraph.isupper() else name
    if old.istitle() and (" " in old or not _opens_sentence(place)):
        return " ".join(word if word in small else word[0].upper() + word[1:] for word in name.split())
    return name[0].upper() + name[1:] if old[0].isupper() else name


def _article(place: Place, new: str) -> Iterator[Edit]:
    inflection = place.file.words.table["inflection"]
    before = place.paragraph[: place.start].rstrip(" ")
    old = before.rpartition(" ")[2].lstrip('("“')
    article = Place(place.file, place.block, len(before) - len(old), len(before))
    if old in inflection["article"] or (old.lower() in inflection["article"] and _opens_sentence(article)):
        wanted = inflection["article"][bool(re.match(inflection["vowel_sound"], new))]
        if wanted != old.lower():
            yield Edit(article.span, wanted.capitalize() if old[0].isupper() else wanted)
