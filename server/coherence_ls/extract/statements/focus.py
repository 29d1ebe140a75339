"""Find, in its clause, the thing that a value measures."""

from dataclasses import dataclass

from coherence_ls.extract.lexicon import Form, Lexicon, Role
from coherence_ls.extract.quantities.words import words_of
from coherence_ls.extract.statements.clauses import Clause, Phrase, chain, last_phrase, phrase_before
from coherence_ls.extract.statements.phrases import names_property
from coherence_ls.extract.statements.tokens import Token
from coherence_ls.model.statement import Setting
from coherence_ls.model.values import Operator, Quantity

_MOMENTS = frozenset({"deadline", "delay", "notice", "interval"})
_MOST_PLACES = 3  # that stand between a property and its value
_LINKS = frozenset({Role.GENITIVE, Role.PREPOSITION, Role.INFINITIVE})


@dataclass(slots=True)
class Focus:
    phrase: Phrase  # the noun phrase that the value is attached to, if that is not the clause's subject
    near: list[Token]  # the part of the clause that belongs to this value
    setting: Setting


def focus_of(clause: Clause, first: int, last: int, lexicon: Lexicon, *, is_attribute: bool) -> Focus:
    """The focus of the value that is clause.tokens[first : last + 1]."""
    tokens = clause.tokens
    near = _own_part(tokens, first, last)
    quantity = None if is_attribute else tokens[first].quantity
    if is_attribute and _says_what_it_is_made_of(tokens, first):
        return Focus([], near, Setting.PREDICATE)
    following = [] if is_from_datum(quantity, lexicon) else _noun_after(tokens, first, last, quantity)
    is_measured = any(names_property(subject, lexicon) for subject in clause.subjects)
    is_share = quantity is not None and (quantity.dimension == "ratio" or (not quantity.dimension and is_measured))
    if (is_share and _is_share_in_predicate(clause, first)) or _is_multiple(tokens[last + 1 : last + 3], lexicon):
        following = []
    if quantity and quantity.dimension != "ratio" and _is_basis(following, quantity, clause, last, lexicon):
        following = []
    if following and not lexicon.head_last and (is_attribute or (quantity and quantity.dimension)):
        # The value follows its noun, and what comes next names its property or is another matter.
        is_linked = not is_attribute and tokens[last + 1].role is Role.GENITIVE
        if is_linked and following[0].lower in lexicon.property_nouns:  # "tubos de 90 mm de diámetro"
            return Focus(_noun_before(tokens, first, clause.predicate, lexicon), near, Setting.PREDICATE)
        is_definite = is_linked and (
            tokens[last + 2].role is Role.DETERMINER or tokens[last + 1].text != lexicon.genitive
        )
        is_place = is_definite and quantity is not None and quantity.dimension == "length"  # "a 2 m de la pared"
        following = following if is_linked and not is_place else []
    if following:
        counts = quantity is not None and not quantity.dimension
        measures = tokens[last + 1].role is Role.GENITIVE or following[-1].lower in lexicon.property_nouns
        if counts and not lexicon.head_last and _is_kind(tokens, first):
            return Focus(following, near, Setting.MODIFIER)
        if is_attribute:
            following = phrase_before(tokens, first) + following
        return Focus(following, near, Setting.PREDICATE if counts or measures else Setting.MODIFIER)
    start = first - len(phrase_before(tokens, first))
    is_complement = is_attribute and start > 0 and tokens[start - 1].role in (Role.COPULA, Role.COLON)  # is dark green
    is_complement |= is_attribute and clause.borrowed and first == 1 and tokens[0].form is Form.PARTICIPLE
    phrase = [] if is_complement else _noun_before(tokens, first, clause.predicate, lexicon)
    if phrase and not _is_adjective(tokens, phrase, lexicon):
        describes = not lexicon.head_last and _describes(tokens, first, phrase, lexicon)
        return Focus(phrase, near, Setting.MODIFIER if describes else Setting.PREDICATE)
    earlier = any(token.quantity for token in tokens[max(first - 8, 0) : first])
    oblique = earlier and first > 0 and tokens[first - 1].role in _LINKS
    return Focus([], near, Setting.OBLIQUE if oblique else Setting.PREDICATE)


def _says_what_it_is_made_of(tokens: list[Token], first: int) -> bool:
    """As in "is made of pressed steel tube" and "are of copper sheet"."""
    start = first - len(phrase_before(tokens, first))
    return start > 1 and tokens[start - 1].role is Role.GENITIVE and tokens[start - 2].role in (Role.VERB, Role.COPULA)


def is_from_datum(quantity: Quantity | None, lexicon: Lexicon) -> bool:
    """Whether what follows is only where the value is measured from: "within 2 m of the door"."""
    return quantity is not None and quantity.comparative in words_of(lexicon.language, "operators")["proximity"]


def _is_adjective(tokens: list[Token], phrase: Phrase, lexicon: Lexicon) -> bool:
    """As "fresh" is in "It stays fresh for 2 days"."""
    place = tokens.index(phrase[0])
    is_bare = len(phrase) == 1 and not phrase[0].plural and not names_property(phrase, lexicon)
    return is_bare and place > 0 and tokens[place - 1].role is Role.COPULA


def _is_share_in_predicate(clause: Clause, first: int) -> bool:
    """The whole that follows is not what is measured: "is 20% of the floor area", "a credit of 2% of the fee"."""
    before, after = clause.tokens[max(first - 1, 0) : first], clause.tokens[first + 1 : first + 2]
    is_said = any(token.role in (Role.COPULA, Role.GENITIVE, Role.MODAL) for token in before)
    return is_said and any(token.role is Role.GENITIVE for token in after)


def _is_basis(phrase: Phrase, quantity: Quantity, clause: Clause, last: int, lexicon: Lexicon) -> bool:
    """What a value is reckoned on: "is one tenth of the room's area", "is 2 W per m² of floor area"."""
    if not phrase or clause.tokens[last + 1].role is not Role.GENITIVE or (clause.predicate or last) >= last:
        return False
    is_count = not quantity.dimension and quantity.amounts[0].number >= 1
    is_property = names_property(phrase[-1:] if lexicon.head_last else phrase[:1], lexicon)
    return is_property and not is_count and not _measures(phrase, quantity.dimension, lexicon)


def _is_multiple(after: list[Token], lexicon: Lexicon) -> bool:
    """As in "is 1.5 times the span"."""
    return len(after) == 2 and after[0].lower in lexicon.grammar["multiples"] and after[1].role is Role.DETERMINER


def _describes(tokens: list[Token], first: int, phrase: Phrase, lexicon: Lexicon) -> bool:
    """Whether a value after its noun only says which thing is meant: "las partes metálicas", "un fusible de 4 A"."""
    adjoins = tokens[first - 1 - (tokens[first - 1].role is Role.GENITIVE)] is phrase[-1]
    is_bound = (quantity := tokens[first].quantity) is not None and quantity.operator is not Operator.EQUAL
    return adjoins and not is_bound and lexicon.vague.isdisjoint(stem for token in phrase for stem in token.stems)


def _is_kind(tokens: list[Token], first: int) -> bool:
    """Whether a count names a kind of thing: "un enchufe de tres polos"."""
    return first > 1 and tokens[first - 1].role is Role.GENITIVE and tokens[first - 2].role is Role.NOUN


def _own_part(tokens: list[Token], first: int, last: int) -> list[Token]:
    """From the value before to the value after. Words between two values go to the first, up to a new phrase."""
    start, end = first, last + 1
    while start and not tokens[start - 1].quantity:
        start -= 1
    while end < len(tokens) and not tokens[end].quantity:
        end += 1
    if start:
        start = _turn(tokens, start, first)
    if end < len(tokens):
        end = _turn(tokens, last + 1, end)
    return tokens[start:first] + tokens[last + 1 : end]


def _turn(tokens: list[Token], start: int, end: int) -> int:
    turns = (i for i in range(start, end) if tokens[i].role is Role.ACCOMPANYING or tokens[i].finite)
    return next(turns, max(start, end - 1 - len(phrase_before(tokens, end - 1))) if end - start > 2 else end)


def _noun_after(tokens: list[Token], first: int, last: int, quantity: Quantity | None) -> Phrase:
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


def _noun_before(tokens: list[Token], first: int, predicate: int | None, lexicon: Lexicon) -> Phrase:
    """As in "a gap of 5 mm", "leave the gate 2 m wide" and "set the timeout to 5 s"."""
    if predicate is not None and predicate > first:
        return last_phrase(tokens[:first])
    end = first
    while end and (tokens[end - 1].role in _LINKS or tokens[end - 1].role is Role.DETERMINER):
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
    if phrase and _is_exceeded(tokens, start, first, lexicon):
        return []
    return (
        phrase if attached or is_described or not _follows_preposition(tokens, start) else []
    )  # "runs along the wall for 3 m"


def _measure_before(tokens: list[Token], start: int, dimension: str, lexicon: Lexicon) -> Phrase:
    """The "height" of "a height above the floor of 2 m", which is what the value is of."""
    outer = start
    for step in range(_MOST_PLACES):
        link = outer - 2 if outer and tokens[outer - 1].role is Role.DETERMINER else outer - 1
        is_linked = link > 0 and tokens[link].role in (Role.PREPOSITION, Role.INFINITIVE)
        if not (phrase := _noun_before(tokens, link, None, lexicon) if is_linked else []):
            break
        outer = tokens.index(phrase[0])
        if _measures(phrase, dimension, lexicon) or (not step and names_property(phrase, lexicon)):
            return [token for token in tokens[outer:start] if token.role is not Role.DETERMINER]
    return []


def _measures(phrase: Phrase, dimension: str, lexicon: Lexicon) -> bool:
    """Whether it names a property that has such values."""
    return any(dimension in each.dimensions for token in phrase for each in lexicon.property_nouns.get(token.lower, ()))


def _says_when(tokens: list[Token], first: int, phrase: Phrase, lexicon: Lexicon) -> bool:
    """The time in "is sent to the board within 5 days" is not that of the board."""
    quantity = tokens[first].quantity
    if not quantity or "time" not in quantity.dimension or names_property(phrase, lexicon):
        return False
    cues = (quantity.comparative, *(token.lower for token in tokens[first + 1 : first + 2]))
    return any(each.name in _MOMENTS for cue in cues for each in lexicon.property_cues.get(lexicon.stem(cue), ()))


def _is_exceeded(tokens: list[Token], start: int, first: int, lexicon: Lexicon) -> bool:
    """As in "may exceed the nominal voltage by 5 V", whose verb is no token."""
    before = [token.role for token in tokens[max(start - 2, 0) : start] if token.role is not Role.DETERMINER]
    return tokens[first - 1].lower in lexicon.grammar["by_amount"] and before[-1:] in ([Role.MODAL], [Role.COPULA])


def _follows_preposition(tokens: list[Token], start: int) -> bool:
    before = [token.role for token in tokens[max(start - 2, 0) : start] if token.role is not Role.DETERMINER]
    return before[-1:] in ([Role.PREPOSITION], [Role.INFINITIVE])


def _genitive_before(tokens: list[Token], start: int) -> int | None:
    index = start - 2 if tokens[start - 1].role is Role.DETERMINER else start - 1
    return index if index > 0 and tokens[index].role is Role.GENITIVE and tokens[index - 1].role is Role.NOUN else None
