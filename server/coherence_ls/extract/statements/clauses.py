"""Group a sentence's tokens into clauses, and find what each is about."""

from dataclasses import dataclass, field

from coherence_ls.extract.lexicon import Form, Lexicon, Role
from coherence_ls.extract.statements.tokens import FINITE, Token

Phrase = list[Token]

_STARTS_CLAUSE = frozenset(
    {Role.COMMA, Role.BREAK, Role.COORDINATOR, Role.SUBORDINATOR, Role.RELATIVE, Role.OPEN, Role.CLOSE}
)
_IN_PHRASE = frozenset({Role.NOUN, Role.NUMBER})
_LONGEST_ASIDE = 4  # clauses
_PREPOSITIONS = frozenset({Role.PREPOSITION, Role.INFINITIVE, Role.ACCOMPANYING})
_NO_SUBJECT = _PREPOSITIONS | {Role.VALUE, Role.PRONOUN}


@dataclass(slots=True, eq=False)
class Clause:
    """A stretch between two commas or conjunctions. It may have no verb: "…, and the gate 4 ft"."""

    opener: Role
    tokens: list[Token] = field(default_factory=list)
    subjects: list[Phrase] = field(default_factory=list)  # several when they are joined by "and" or "or"
    complement: Phrase = field(default_factory=list)  # what else stands before the verb: "in the pump room"
    verb: Token | None = None  # its own, or the one that it leaves out
    conditional: bool = False
    main: "Clause | None" = None  # the last full clause before it
    borrowed: bool = False  # the subject comes from another clause
    predicate: int | None = None  # where its finite verb stands; a colon serves as one
    values: list[Token] = field(default_factory=list)

    def add(self, token: Token) -> None:
        if self.predicate is None and (token.finite or token.role is Role.COLON):
            self.predicate = len(self.tokens)
        if token.quantity:
            self.values.append(token)
        self.tokens.append(token)

    def before(self, position: int) -> list[Token]:
        return [token for token in self.tokens if token.end <= position]


def parse(tokens: list[Token], lexicon: Lexicon) -> list[Clause]:
    clauses = _split(tokens)
    main: Clause | None = None
    for index, clause in enumerate(clauses):
        _find_subject(clauses, index, main, lexicon)
        clause.verb = next((token for token in clause.tokens if token.role is Role.VERB), None)
        if clause.verb is None and clause.predicate is None and main:
            clause.verb = main.verb
        if clause.subjects and not clause.conditional and clause.opener is not Role.RELATIVE:
            main = clause if clause.predicate is not None or main is None else main
    return clauses


def _split(tokens: list[Token]) -> list[Clause]:
    clauses = [Clause(Role.BREAK)]
    for token in tokens:
        current = clauses[-1]
        if token.role in _STARTS_CLAUSE:
            if current.tokens:
                continues = token.role is Role.COORDINATOR and current.conditional
                clauses.append(Clause(token.role, conditional=continues))
            elif token.role is not Role.COORDINATOR or current.opener is Role.COMMA:
                current.conditional &= not (token.role is Role.COMMA and current.opener is Role.COORDINATOR)
                current.opener = token.role
            clauses[-1].conditional |= token.role is Role.SUBORDINATOR
        elif token.role is not Role.FILLER:
            if token.role in FINITE and _resumes(token, clauses):
                clauses.append(Clause(Role.CLOSE))  # the main clause resumes: "Doors that are shut | shall…"
            clauses[-1].add(token)
    return [clause for clause in clauses if clause.tokens]


def _resumes(token: Token, clauses: list[Clause]) -> bool:
    """Whether an auxiliary belongs to the clause before the one in which it stands."""
    clause = clauses[-1]
    is_relative = clause.opener is Role.RELATIVE and bool(clause.tokens)
    if token.role is Role.MODAL:
        return is_relative or _prolongs_relative(clauses) or any(earlier.finite for earlier in clause.tokens[-30:])
    if not is_relative or clause.tokens[-1].role in (*FINITE, Role.INFINITIVE):
        return False
    return len(clauses) == 2 and clause.predicate is not None and clauses[0].predicate is None


def _prolongs_relative(clauses: list[Clause]) -> bool:
    """As in "Walls that are exposed to rain | or to spray shall…"."""
    if [each.opener for each in clauses[-2:]] != [Role.RELATIVE, Role.COORDINATOR] or len(clauses) < 3:
        return False
    opening = [token.role for token in clauses[-1].tokens[:1]]
    return clauses[-3].predicate is None and any(role in _PREPOSITIONS or role is Role.VERB for role in opening)


def _find_subject(clauses: list[Clause], index: int, main: Clause | None, lexicon: Lexicon) -> None:
    clause = clauses[index]
    tokens, predicate = clause.tokens, clause.predicate
    if clause.opener is Role.RELATIVE and index and (predicate == 0 or tokens[0].lower in lexicon.grammar["speakers"]):
        clause.subjects = [last_phrase(clauses[index - 1].tokens)]
    elif predicate is None and main and _awaits_predicate(main, clauses[:index]):
        pass  # "The load shall not, even in winter, exceed 5 kN"
    elif parted := _parted_subject(clauses, index):
        clause.subjects, clause.complement = parted.subjects, [t for t in parted.tokens if t not in parted.subjects[-1]]
    elif predicate == 0 and tokens[0].role is Role.VERB and (main is None or main.predicate == 0):
        clause.subjects = [chain(tokens, 1)]  # an order: "Mount the sensor…"
    elif predicate and _is_pronoun(tokens[:predicate]):
        clause.subjects, clause.complement = [], tokens[: predicate - 1]
        main = None if tokens[predicate - 1].lower in lexicon.grammar["speakers"] else main
    elif predicate and clause.opener is Role.COORDINATOR and main and _spans(main, lexicon):
        joiner = Token(lexicon.conjunction, main.tokens[-1].end, tokens[0].start, Role.COORDINATOR)
        whole = [*main.tokens, joiner, *tokens[:predicate]]  # "The gap between the door and | the frame is…"
        clause.subjects, clause.complement = main.subjects, [t for t in whole if t not in main.subjects[-1]]
        main = None
    elif predicate:
        clause.subjects = [*_coordinated(clauses, index), chain(tokens, _subject_start(tokens, predicate))]
        clause.complement = [token for token in tokens[:predicate] if token not in clause.subjects[-1]]
    elif predicate is None and index and _is_apposed(clause, clauses[index - 1], lexicon):
        clause.subjects = [last_phrase(clauses[index - 1].tokens)]
    elif predicate is None and tokens[0].role not in _NO_SUBJECT and not _is_second_participle(clause, main):
        clause.subjects = [chain(tokens, 0)]
    if predicate == 0 and tokens[0].role is Role.COPULA and clause.opener is Role.BREAK and not main:
        clause.subjects = [chain(tokens, 1)]  # "There is a pump…"
    if clause.opener is Role.RELATIVE and index and predicate and tokens[0].role is Role.NOUN:
        clause.complement = [*last_phrase(clauses[index - 1].tokens), *clause.complement]  # "a pipe whose bore is…"
    clause.subjects = [phrase for phrase in clause.subjects if phrase]
    if not clause.subjects and not main and index and clauses[0].conditional and predicate:
        clause.subjects, clause.borrowed = clauses[0].subjects, True  # "If ropes are used, they shall be…"
    if not clause.subjects and main:
        subjects = _possession(main) if predicate is None and tokens[0].role is Role.VERB else []
        clause.subjects, clause.complement = subjects or main.subjects, clause.complement or main.complement
        if main.predicate is None and predicate == 0 and not main.values:  # "The gap at the door that… | shall be"
            clause.complement = [token for token in main.tokens if token not in main.subjects[-1]]
        clause.borrowed = True
    clause.main = main


def _awaits_predicate(main: Clause, before: list[Clause]) -> bool:
    """It breaks off after its modal, and no value has come since."""
    return main.tokens[-1].role is Role.MODAL and not any(each.values for each in before[before.index(main) :])


def _is_second_participle(clause: Clause, main: Clause | None) -> bool:
    """As in "The posts are buried | and painted red"."""
    is_passive = main is not None and main.verb is not None and main.verb.form is Form.PARTICIPLE
    return is_passive and len(clause.tokens) == 2 and clause.tokens[0].form is Form.PARTICIPLE and not clause.values


def _is_apposed(clause: Clause, before: Clause, lexicon: Lexicon) -> bool:
    """As in "the well (45 m deep)", "we dug a well, 45 m deep," and "se sale al patio, de 90 m²"."""
    if clause.opener is not Role.COMMA or before.values:
        return clause.opener is Role.OPEN
    roles = [token.role for token in clause.tokens[:2]]
    opener = before.tokens[: -len(phrase_before(before.tokens, len(before.tokens))) or None][-2:]
    is_object = len(opener) == 2 and opener[0].role is Role.VERB and opener[1].lower in lexicon.grammar["indefinite"]
    return roles == [Role.GENITIVE, Role.VALUE] or (is_object and roles == [Role.VALUE, Role.CUE])


def _spans(clause: Clause, lexicon: Lexicon) -> bool:
    return clause.predicate is None and any(token.lower in lexicon.grammar["spanning"] for token in clause.tokens)


def _possession(main: Clause) -> list[Phrase]:
    """A participle after "The stair has rails, …" speaks of the rails."""
    predicate = main.predicate
    if predicate is None or main.tokens[predicate].role is not Role.AUXILIARY:
        return []
    return list(filter(None, [chain(main.tokens, predicate + 1)]))


def _parted_subject(clauses: list[Clause], index: int) -> Clause | None:
    """A subject that commas part from its predicate: "and the gap, if any, shall be…", "y las puertas, de 1 m"."""
    clause = clauses[index]
    is_bare_value = clause.predicate is None and any(token.quantity for token in clause.tokens[:2])
    if clause.opener is not Role.COMMA or not (clause.predicate == 0 or is_bare_value):
        return None
    for earlier in reversed(clauses[max(index - (1 if is_bare_value else _LONGEST_ASIDE), 0) : index]):
        is_phrase = earlier.opener is Role.COMMA and earlier.tokens[0].role in _PREPOSITIONS and not is_bare_value
        if earlier.opener is not Role.RELATIVE and not is_phrase and (earlier.predicate is not None or earlier.values):
            break
        opens = (
            earlier.opener in (Role.COORDINATOR, Role.BREAK, Role.SUBORDINATOR)
            and earlier.tokens[0].role is Role.DETERMINER
        )
        is_listed = earlier.opener is Role.COORDINATOR and earlier.main is not None and earlier.main.predicate is None
        if opens and earlier.subjects and not earlier.borrowed and not is_listed:
            return earlier
    return None


def _is_pronoun(subject: list[Token]) -> bool:
    """True of "it" and "all of them", but not of "the space behind it"."""
    if subject[-1].role is not Role.PRONOUN:
        return False
    governed = len(subject) > 2 and subject[-2].role in (*_PREPOSITIONS, Role.GENITIVE)
    return not governed or not any(token.role is Role.NOUN for token in subject)


def _subject_start(tokens: list[Token], predicate: int) -> int:
    """Skip an opening phrase: "In the plant room | the pumps are…"."""
    if tokens[0].role not in _PREPOSITIONS:
        return 0
    for index in range(2, predicate):
        if tokens[index].role in (Role.DETERMINER, Role.PRONOUN) and tokens[index - 1].role in _IN_PHRASE:
            return index
    return 1


def _coordinated(clauses: list[Clause], index: int) -> list[Phrase]:
    """The earlier members of a subject such as "Pumps, fans and heaters"."""
    members: list[Phrase] = []
    if clauses[index].opener is not Role.COORDINATOR:
        return members
    while index and clauses[index].opener in (Role.COORDINATOR, Role.COMMA):
        index -= 1
        earlier = clauses[index]
        if earlier.predicate is not None or earlier.values or earlier.tokens[0].role in _PREPOSITIONS:
            break
        members.insert(0, chain(earlier.tokens, 0))
    return members


def chain(tokens: list[Token], start: int) -> Phrase:
    """The noun phrase at `start` with what "of" joins to it: "the clear width of each gate"."""
    phrase: Phrase = []
    for index in range(start, len(tokens)):
        token = tokens[index]
        if token.role in _IN_PHRASE or (token.role is Role.GENITIVE and phrase):
            phrase.append(token)
        elif token.role not in (Role.DETERMINER, Role.VALUE) or (phrase and phrase[-1].role is not Role.GENITIVE):
            break
    return phrase[:-1] if phrase and phrase[-1].role is Role.GENITIVE else phrase


def phrase_before(tokens: list[Token], end: int) -> Phrase:
    """The noun phrase that ends just before `end`."""
    start = end
    while start and tokens[start - 1].role in _IN_PHRASE:
        start -= 1
    return tokens[start:end]


def last_phrase(tokens: list[Token]) -> Phrase:
    ends = (index + 1 for index in reversed(range(len(tokens))) if tokens[index].role is Role.NOUN)
    return phrase_before(tokens, next(ends, 0))
