"""One word in two spellings, and one compound written apart, hyphenated or closed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from coherence_ls.checks.concepts.circle import Circle
from coherence_ls.checks.concepts.inventory import Inventory, Place
from coherence_ls.checks.concepts.phrases import inflect, is_quoted, matches_of
from coherence_ls.checks.concepts.report import CERTAIN, DOUBTFUL
from coherence_ls.checks.concepts.stretch import Match, Stretch
from coherence_ls.checks.concepts.variants import Variant
from coherence_ls.extract.concepts.wording import WORD, Wording
from coherence_ls.extract.lexicon import Role
from coherence_ls.model.document import BlockKind

_CLEAR_MAJORITY = 3  # times as many uses
_FULL_WORD = 4  # letters; a shorter part may be a prefix or a particle: "re-cover", "set-up"
_CONTINUING = (Role.NOUN, Role.VERB, Role.COORDINATOR)  # after one of these, a compound may be a modifier


def respelt(circle: Circle) -> Iterator[Variant]:
    for forms in sorted({*_spellings(circle), *_compounds(circle)}):
        yield from _minority(forms, circle)


def _spellings(circle: Circle) -> Iterator[tuple[str, ...]]:
    words = circle.words
    for word in filter(circle.own.vocabulary.__contains__, words.spellings):
        one, other = sorted(inflect(form, False, words) for form in (word, words.spellings[word]))
        if all(_occurs(form, circle) for form in (one, other)):
            yield one, other


def _compounds(circle: Circle) -> Iterator[tuple[str, ...]]:
    """Pairs of words that are written in more than one way."""
    preferred = circle.authority.preferred
    known = set().union(*(file.vocabulary.keys() for file in circle.documents), preferred)
    apart = preferred.union(*(file.word_pairs for file in circle.documents))
    hyphenated = [word for word in known if "-" in word and word.replace("-", "") in known]
    for phrase in (*apart, *hyphenated):
        singular, written = _joined(phrase, circle.words)
        if not known.isdisjoint(written):
            yield singular


@lru_cache(maxsize=20_000)
def _joined(phrase: str, words: Wording) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The three ways to write a pair in the singular, and the single words that would show another way in use."""
    pair = phrase.replace("-", " ")
    if pair.count(" ") != 1 or not all(part.isalpha() for part in pair.split(" ")):
        return (), ()
    one, many = inflect(pair, False, words), inflect(pair, True, words)
    forms = one, one.replace(" ", "-"), one.replace(" ", "")
    return forms, (*forms[1:], many.replace(" ", "-"), many.replace(" ", ""))


def _occurs(form: str, circle: Circle) -> bool:
    listed = any(form in term.split() for term in circle.authority.preferred)
    return listed or bool(circle.count_word(form) or circle.count_word(inflect(form, True, circle.words)))


def _minority(forms: Sequence[str], circle: Circle) -> Iterator[Variant]:
    compound = " " in forms[0]
    listed = {form for form in forms if any(f" {form} " in f" {term} " for term in circle.authority.preferred)}
    written = {form for form in forms if any(matches_of(form, file) for file in circle.documents)}
    if len(written | listed) < 2:
        return
    # If it is never written apart, its place in the sentence cannot account for the hyphen.
    may_modify = compound and (forms[0] in written or min(map(len, forms[0].split())) < _FULL_WORD)
    uses = {form: [use for file in circle.documents for use in _counted(file, form, may_modify)] for form in forms}
    defined = {form for form in forms if compound and circle.defines(circle.words.key(form)) and uses[form]}
    best = max(forms, key=lambda form: (form in listed, form in defined, len(uses[form])))
    for form in forms:
        own = [use for use in uses[form] if use.file is circle.own]
        if not own or form == best or form in listed or form in circle.authority.allowed:
            continue
        clear = best in listed or len(uses[best]) >= _CLEAR_MAJORITY * len(uses[form])
        clear = clear and (best in listed or not _names_code(form, circle))
        source = None if best in listed else uses[best][0] if uses[best] else None
        for use in own if clear else own[:1]:
            yield Variant(use, best, source, CERTAIN if clear else DOUBTFUL, "is written", clear, uses[form])


def _names_code(form: str, circle: Circle) -> bool:
    """Prose that speaks of a field or an option rightly spells it as the identifiers do."""
    return f"{form}_" in circle.own.underscored or f"_{form}" in circle.own.underscored


def _counted(file: Inventory, form: str, compound: bool) -> list[Place]:
    def find(stretch: Stretch) -> Iterator[Match]:
        for block, span in matches_of(form, file):
            if stretch.first <= block < stretch.end and _counts(Place(file, block, *span), compound):
                yield block, span

    return [Place(file, block, *span) for block, span in file.gather(("counted", form, compound), find)]


def _counts(use: Place, compound: bool) -> bool:
    """Proper names keep their spelling. A compound counts only as a noun: before one, it rightly takes a hyphen."""
    lexicon = use.file.words.lexicon
    before = use.paragraph[max(0, use.start - 30) : use.start].lower().split()[-2:]
    if is_quoted(use) or (before and not use.text.islower() and not before[-1].endswith(".")):
        return False
    if not compound:
        return use.file.blocks[use.block].kind not in (BlockKind.HEADING, BlockKind.CONTENTS)
    following = WORD.match(use.paragraph, use.end + 1) if use.paragraph.startswith(" ", use.end) else None
    if following and lexicon.word(following[0].lower()).role in _CONTINUING:
        return False
    return bool(before) and lexicon.word(before[-1]).role is Role.DETERMINER
