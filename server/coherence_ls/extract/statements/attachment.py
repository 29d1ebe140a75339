"""Find the noun phrase that stands right before or after a value, and belongs to it."""

from coherence_ls.extract.lexicon import Form, Lexicon, Role
from coherence_ls.extract.quantities.words import words_of
from coherence_ls.extract.statements.clauses import Phrase, chain, last_phrase, phrase_before
from coherence_ls.extract.statements.phrases import names_property
from coherence_ls.extract.statements.tokens import Token
from coherence_ls.model.values import Quantity

_MOMENTS = frozenset({"deadline", "delay", "notice"})
_MOST_PLACES = 3  # that stand between a property and its value
_PLACING = frozenset({Role.PREPOSITION, Role.INFINITIVE})
LINKS = _PLACING | {Role.GENITIVE}


def is_from_datum(quantity: Quantity | None, lexicon: Lexicon) -> bool:
    """Whether what follows is only where the value is measured from: "within 2 m of the door"."""
    return quantity is not None and quantity.comparative in words_of(lexicon.language, "operators")["proximity"]


def noun_after(tokens: list[Token], first: int, last: int, quantity: Quantity | None) -> Phrase:
    """As in "a 10 A fuse", "six bolts" and "50 mm of cover", but not "is 50 mm AGL"."""
    start = last + 1
    if start < len(tokens) and tokens[start].role is Role.GENITIVE:
        return chain(tokens, start + 1)
    while start < len(tokens) and tokens[start].role is Role.CUE:
        start += 1
    end = start
    while end < len(tokens) and tokens[end].role is Role.NOUN:
        end += 1
    determined = first > 0 and tokens[first - 1].role is Role.DETERMINER
    abbreviation = end == start + 1 and tokens[start].text.isupper()
    adverbial = abbreviation or start > last + 1 or (end > start and tokens[start].form is Form.PARTICIPLE)
    return [] if quantity and quantity.dimension and adverbial and not determined else tokens[start:end]


def noun_before(tokens: list[Token], first: int, predicate: int | None, lexicon: Lexicon) -> Phrase:
    """As in "a gap of 5 mm", "leave the gate 2 m wide" and "set the timeout to 5 s"."""
    if predicate is not None and predicate > first:
        return last_phrase(tokens[:first])
    end = first
    while end and (tokens[end - 1].role in LINKS or tokens[end - 1].role is Role.DETERMINER):
        end -= 1
    is_described = end == first > 0 and tokens[end - 1].role is Role.VERB and tokens[end - 1].form is Form.GERUND
    if end and tokens[end - 1].role is Role.VERB and not tokens[end - 1].finite:
        end -= 1  # a gate set 2 m back
    phrase = phrase_before(tokens, end)
    start = end - len(phrase)
    while phrase and start > 1 and (link := _genitive_before(tokens, start)) is not None:
        outer = phrase_before(tokens, link)
        phrase, start = [*outer, tokens[link], *phrase], link - len(outer)
    quantity = tokens[first].quantity
    dimension = quantity.dimension if quantity else ""
    is_adverbial = is_from_datum(quantity, lexicon) or (
        predicate is not None and _says_when(tokens, first, phrase, lexicon)
    )
    attached = not is_adverbial if end == first else tokens[end].role is Role.GENITIVE
    if phrase and attached and end < first and not names_property(phrase, lexicon):
        phrase = _measure_before(tokens, start, dimension, lexicon) + phrase
    opener = _role_before(tokens, start)
    if phrase and opener in (Role.MODAL, Role.COPULA) and tokens[first - 1].lower in lexicon.grammar["by_amount"]:
        return []  # "may exceed the nominal voltage by 5 V", whose verb is no token
    is_place = opener in _PLACING  # "runs along the wall for 3 m"
    return phrase if attached or is_described or not is_place else []


def _measure_before(tokens: list[Token], start: int, dimension: str, lexicon: Lexicon) -> Phrase:
    """The "height" of "a height above the floor of 2 m", which is what the value is of."""
    outer = start
    for step in range(_MOST_PLACES):
        link = _link_before(tokens, outer)
        is_linked = link > 0 and tokens[link].role in _PLACING
        if not (phrase := noun_before(tokens, link, None, lexicon) if is_linked else []):
            break
        outer = tokens.index(phrase[0])
        if measures(phrase, dimension, lexicon) or (not step and names_property(phrase, lexicon)):
            return [token for token in tokens[outer:start] if token.role is not Role.DETERMINER]
    return []


def measures(phrase: Phrase, dimension: str, lexicon: Lexicon) -> bool:
    """Whether it names a property that has such values."""
    return any(dimension in each.dimensions for token in phrase for each in lexicon.property_nouns.get(token.lower, ()))


def _says_when(tokens: list[Token], first: int, phrase: Phrase, lexicon: Lexicon) -> bool:
    """The time in "is sent to the board within 5 days" is not that of the board."""
    quantity = tokens[first].quantity
    if not quantity or "time" not in quantity.dimension or names_property(phrase, lexicon):
        return False
    cues = (quantity.comparative, *(token.lower for token in tokens[first + 1 : first + 2]))
    return any(each.name in _MOMENTS for cue in cues for each in lexicon.property_cues.get(lexicon.stem(cue), ()))


def _link_before(tokens: list[Token], start: int) -> int:
    """The place of the word before a phrase and its determiner. Negative if there is none."""
    return start - 2 if start and tokens[start - 1].role is Role.DETERMINER else start - 1


def _role_before(tokens: list[Token], start: int) -> Role | None:
    link = _link_before(tokens, start)
    return tokens[link].role if link >= 0 else None


def _genitive_before(tokens: list[Token], start: int) -> int | None:
    index = _link_before(tokens, start)
    return index if index > 0 and tokens[index].role is Role.GENITIVE and tokens[index - 1].role is Role.NOUN else None
