"""Find what each clause of a sentence is about."""

from dataclasses import replace

from coherence_ls.extract.lexicon import Form, Lexicon, Role
from coherence_ls.extract.statements.clauses import (
    PREPOSITIONS,
    Clause,
    Phrase,
    begins_subject,
    chain,
    last_phrase,
    phrase_before,
    split,
)
from coherence_ls.extract.statements.phrases import names_property
from coherence_ls.extract.statements.tokens import Token, without_brackets

_LONGEST_ASIDE = 4  # clauses
_NO_SUBJECT = PREPOSITIONS | {Role.VALUE, Role.PRONOUN}


def parse(tokens: list[Token], lexicon: Lexicon) -> list[Clause]:
    """What stands in brackets comes after the clause that it interrupts."""
    outer, brackets = without_brackets(tokens)
    clauses = _with_subjects(split(outer), 0, None, lexicon)
    _lend_subject(clauses)
    hosts = list(clauses)
    for bracket in reversed(brackets):
        start = bracket[0].start
        host = next((clause for clause in reversed(hosts) if clause.tokens[0].start < start), None)
        asides = split(bracket)
        if host:
            so_far = replace(host, tokens=host.before(start))
            _with_subjects([so_far, *asides], 1, host if _is_main(host, host.main) else host.main, lexicon)
        else:
            _with_subjects(asides, 0, None, lexicon)
        place = clauses.index(host) + 1 if host else 0
        clauses[place:place] = asides
    return clauses


def _lend_subject(clauses: list[Clause]) -> None:
    """To a phrase that opens the sentence: "Within 3 days of the test, the laboratory shall…"."""
    if len(clauses) > 1 and clauses[0].tokens[0].quantity and not clauses[0].subjects and clauses[0].predicate is None:
        main = next((clause for clause in clauses if clause.has_tense and _is_main(clause, None)), None)
        if main and main.opener is Role.COMMA:
            clauses[0].subjects, clauses[0].verb, clauses[0].borrowed = main.subjects, main.verb, True


def _with_subjects(clauses: list[Clause], first: int, main: Clause | None, lexicon: Lexicon) -> list[Clause]:
    for index, clause in enumerate(clauses[first:], first):
        _find_subject(clauses, index, main, lexicon)
        predicate = clause.tokens[clause.predicate :] if clause.has_tense else []
        clause.verb = next((token for token in (*predicate[:3], *clause.tokens) if token.role is Role.VERB), None)
        if clause.verb is None and clause.predicate is None and main:
            clause.verb = main.verb
        main = clause if _is_main(clause, main) else main
    return clauses


def _is_main(clause: Clause, main: Clause | None) -> bool:
    is_free = bool(clause.subjects) and not clause.conditional and clause.opener is not Role.RELATIVE
    return is_free and (clause.predicate is not None or main is None)


def _find_subject(clauses: list[Clause], index: int, main: Clause | None, lexicon: Lexicon) -> None:
    clause = clauses[index]
    tokens, predicate = clause.tokens, clause.predicate
    if clause.opener is Role.RELATIVE and index and (predicate == 0 or tokens[0].lower in lexicon.grammar["speakers"]):
        is_partitive = index > 1 and clauses[index - 1].tokens[0].role is Role.DETERMINER  # "doors, each of | which"
        whole = last_phrase(clauses[index - 2].tokens) if is_partitive else []
        clause.subjects = [last_phrase(clauses[index - 1].tokens) or whole]
    elif _is_second_verb_of_relative(clauses, index, main):
        clause.subjects = clauses[index - 1].subjects
    elif measure := _parted_measure(clauses, index, lexicon):
        clause.subjects, clause.complement = [measure], main.subjects[0] if main and main.subjects else []
    elif predicate is None and main and _awaits_predicate(main, clauses[:index]):
        pass  # "The load shall not, even in winter, exceed 5 kN"
    elif _only_resumes(clause) and (members := _waiting(clauses, index)):
        _take_subject(clause, members, lexicon)  # "Doors that are shut | shall…"
        main = None if main and main.predicate is None else main
    elif parted := _parted_subject(clauses, index):
        _take_subject(clause, [parted], lexicon)
    elif predicate == 0 and tokens[0].role is Role.VERB and (main is None or main.predicate == 0):
        clause.subjects = [chain(tokens, 1)]  # an order: "Mount the sensor…"
    elif predicate and _is_pronoun(tokens[:predicate]):
        clause.subjects, clause.complement = [], tokens[: predicate - 1]
        main = None if tokens[predicate - 1].lower in lexicon.grammar["speakers"] else main
    elif predicate:
        members = _coordinated(clauses, index)
        _take_subject(clause, [*members, clause], lexicon)
        main = None if main in members else main
    elif predicate is None and index and _is_apposed(clause, clauses[index - 1], lexicon):
        clause.subjects = [last_phrase(clauses[index - 1].tokens)]
    elif predicate is None and tokens[0].role not in _NO_SUBJECT and not _is_second_participle(clause, main):
        clause.subjects = [chain(tokens, 0)]
        clause.complement = main.subjects[0] if main and _is_also_had(clause, main, lexicon) else []
    if predicate == 0 and tokens[0].role in (Role.COPULA, Role.MODAL) and clause.opener is Role.BREAK and not main:
        clause.subjects = [chain(tokens, 1)]  # "There is a pump…", "In no case shall the gap…"
    if clause.opener is Role.RELATIVE and index and predicate and tokens[0].role is Role.NOUN:
        clause.complement = [*last_phrase(clauses[index - 1].tokens), *clause.complement]  # "a pipe whose bore is…"
    clause.subjects = [phrase for phrase in clause.subjects if phrase]
    if not clause.subjects and not main and index and clauses[0].conditional and predicate:
        clause.subjects, clause.borrowed = clauses[0].subjects, True  # "If ropes are used, they shall be…"
    if not clause.subjects and main:
        subjects = _possession(main) if predicate is None and tokens[0].role is Role.VERB else []
        clause.subjects, clause.complement = subjects or main.subjects, clause.complement or main.complement
        clause.borrowed = True
    clause.main = main


def _is_second_verb_of_relative(clauses: list[Clause], index: int, main: Clause | None) -> bool:
    """As in "It applies to huts that are heated | and have a loft": the verb does not match the main one."""
    clause, before = clauses[index], clauses[index - 1]
    if not (index and main and main.predicate and clause.opener is Role.COORDINATOR and before.opener is Role.RELATIVE):
        return False
    if clause.predicate != 0 or before.predicate != 0:
        return False
    own, near, far = map(_kind_of_verb, (clause.tokens[0], before.tokens[0], main.tokens[main.predicate]))
    return own == near != far


def _kind_of_verb(verb: Token) -> tuple[bool, bool]:
    """Whether it is a modal, and whether it ends as "is", "has" and "runs" do."""
    return verb.role is Role.MODAL, verb.lower.endswith("s")


def _parted_measure(clauses: list[Clause], index: int, lexicon: Lexicon) -> Phrase:
    """The "width" of "It has a width, excluding mirrors, | of 2 m"."""
    clause = clauses[index]
    if clause.opener is not Role.COMMA or [token.role for token in clause.tokens[:2]] != [Role.GENITIVE, Role.VALUE]:
        return []
    for place in reversed(range(max(index - _LONGEST_ASIDE, 1), index)):
        if clauses[place].values:
            break
        if clauses[place].opener is Role.COMMA:
            phrase = phrase_before(clauses[place - 1].tokens, len(clauses[place - 1].tokens))
            return phrase if names_property(phrase, lexicon) else []
    return []


def _only_resumes(clause: Clause) -> bool:
    """Whether it has a verb, and before that at most an aside whose comma is missing: "…, excluding eaves is"."""
    if clause.predicate is None or clause.opener not in (Role.COMMA, Role.CLOSE):
        return False
    before = clause.tokens[: clause.predicate]
    return not before or (before[0].form is Form.GERUND and before[0].role is Role.VERB) or _subject_start(before) == 1


def _take_subject(clause: Clause, members: list[Clause], lexicon: Lexicon) -> None:
    """Each member gives a subject, but the two ends in "the gap between the door and | the frame" give one."""
    before: Phrase = []
    spans = False
    for member in members:
        own = member.tokens[: member.predicate]
        if not spans:
            clause.subjects.append(chain(own, _subject_start(own)))
        elif member.opener is Role.COORDINATOR:
            before.append(Token(lexicon.conjunction, before[-1].end, own[0].start, Role.COORDINATOR))
        before += own
        spans |= any(token.lower in lexicon.grammar["spanning"] for token in own)
    named = {token for phrase in clause.subjects for token in phrase}
    clause.complement = [token for token in before if token not in named]


def _waiting(clauses: list[Clause], index: int) -> list[Clause]:
    """The members of a subject that opens a statement and still waits for its verb, past asides and conditions."""
    conditional = clauses[index].conditional
    first = max((place for place in range(index + 1) if _opens(clauses[place], conditional)), default=0)
    members: list[Clause] = []
    is_fronted = False  # "In halls and corridors, …"
    is_complete = False  # what follows is an aside
    for earlier in clauses[first:index]:
        is_subordinate = earlier.opener is Role.RELATIVE or earlier.conditional != conditional
        if earlier.has_tense and not is_subordinate:
            return []
        if is_subordinate or not _names(earlier):
            is_fronted, is_complete = is_fronted or not members, bool(members)
        elif is_fronted and not members and earlier.opener is Role.COORDINATOR:
            continue
        elif (
            is_fronted
            and earlier.opener is Role.COMMA
            and earlier.tokens[0].role is Role.DETERMINER
            and _is_open(members)
        ):
            members, is_complete = [earlier], False
        elif not is_complete:
            members.append(earlier)
    while len(members) > 1 and members[-1].opener is Role.COMMA and (is_complete or clauses[index].predicate == 0):
        members.pop()  # "The tank, a steel one, | holds…"
    return members


def _is_open(members: list[Clause]) -> bool:
    """Whether they may only prolong an opening phrase: "In halls, | stairs and lobbies, | the…"."""
    return not members or members[0].tokens[0].role is not Role.DETERMINER


def _names(clause: Clause) -> bool:
    start = _subject_start(clause.tokens)
    phrase = chain(clause.tokens, start) if start != 1 else []
    return bool(phrase) and not (clause.opener is Role.COMMA and clause.tokens[0].form is Form.GERUND)


def _opens(clause: Clause, conditional: bool) -> bool:
    return clause.opener is Role.BREAK or (conditional and clause.opener is Role.SUBORDINATOR)


def _awaits_predicate(main: Clause, before: list[Clause]) -> bool:
    """It breaks off after its modal, and no value has come since."""
    since = (clause for clause in before if clause.tokens[0].start >= main.tokens[0].start)
    return main.tokens[-1].role is Role.MODAL and not any(clause.values for clause in since)


def _is_also_had(clause: Clause, main: Clause, lexicon: Lexicon) -> bool:
    """As in "The mix has a strength of 30 MPa | and a slump of 80 mm"."""
    verbs = [token.role for token in main.tokens if token.finite or token.role is Role.VERB]
    is_one = clause.tokens[0].lower in lexicon.grammar["indefinite"] and bool(clause.values and main.subjects)
    return is_one and verbs[-1:] == [Role.AUXILIARY]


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


def _possession(main: Clause) -> list[Phrase]:
    """A participle after "The stair has rails, …" speaks of the rails."""
    if main.predicate is None:
        return []
    verb = main.predicate + (main.tokens[main.predicate].role is Role.MODAL)
    has = any(token.role is Role.AUXILIARY for token in main.tokens[verb : verb + 1])
    return list(filter(None, [chain(main.tokens, verb + 1)])) if has and not main.values else []


def _parted_subject(clauses: list[Clause], index: int) -> Clause | None:
    """A subject that commas part from its predicate: "and the gap, if any, shall be…", "y las puertas, de 1 m"."""
    clause = clauses[index]
    is_bare_value = clause.predicate is None and any(token.quantity for token in clause.tokens[:2])
    if clause.opener not in (Role.COMMA, Role.CLOSE) or not (clause.predicate == 0 or is_bare_value):
        return None
    if is_bare_value and index > 2 and _is_aside(clauses[index - 1]) and _stands_alone(clauses[index - 2]):
        return clauses[index - 2]  # "…and doors, with their frames, 2 m"
    for earlier in reversed(clauses[max(index - (1 if is_bare_value else _LONGEST_ASIDE), 0) : index]):
        is_phrase = earlier.opener is Role.COMMA and earlier.tokens[0].role in PREPOSITIONS and not is_bare_value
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


def _is_aside(clause: Clause) -> bool:
    is_phrase = clause.opener is Role.COMMA and clause.tokens[0].role in (*PREPOSITIONS, Role.VERB)
    return not clause.values and (is_phrase or clause.conditional)


def _stands_alone(clause: Clause) -> bool:
    """Whether it is a second subject, right after the value of the first."""
    is_bare = clause.opener is Role.COORDINATOR and clause.predicate is None and not (clause.values or clause.borrowed)
    return is_bare and clause.main is not None and clause.main.tokens[-1].role in (Role.VALUE, Role.CUE)


def _is_pronoun(subject: list[Token]) -> bool:
    """True of "it" and "all of them", but not of "the space behind it" or "the room it"."""
    if subject[-1].role is not Role.PRONOUN:
        return False
    governed = len(subject) > 2 and subject[-2].role in (*PREPOSITIONS, Role.GENITIVE)
    governed |= len(subject) > 2 and subject[-2].role is Role.NOUN and subject[0].role not in PREPOSITIONS
    return not governed or not any(token.role is Role.NOUN for token in subject)


def _subject_start(tokens: list[Token]) -> int:
    """Skip an opening phrase: "In the plant room | the pumps"."""
    if tokens[0].role not in PREPOSITIONS:
        return 0
    return next((index for index in range(2, len(tokens)) if begins_subject(tokens, index)), 1)


def _coordinated(clauses: list[Clause], index: int) -> list[Clause]:
    """The earlier members of a subject such as "Pumps, fans and heaters"."""
    clause = clauses[index]
    if clause.opener is not Role.COORDINATOR:
        return []
    members = _waiting(clauses, index)
    is_required = clause.tokens[clause.predicate or 0].role is Role.MODAL
    if members and (is_required or not any(member.values for member in members)):
        return members
    members = []
    while index and clauses[index].opener in (Role.COORDINATOR, Role.COMMA):
        index -= 1
        earlier = clauses[index]
        if earlier.predicate is not None or earlier.values or earlier.tokens[0].role in PREPOSITIONS:
            break
        members.insert(0, earlier)
    opening = [member.tokens[0].role is Role.DETERMINER for member in (*members[:1], clause)]
    ends_object = opening == [False, True] and members[0].opener is Role.COORDINATOR  # "…has a lid | or cap | and the"
    return [] if ends_object else members
