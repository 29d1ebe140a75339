"""Gather a subject that commas, conjunctions or asides have parted from its verb."""

from coherence_ls.extract.lexicon import Form, Lexicon, Role
from coherence_ls.extract.statements.clauses import (
    PREPOSITIONS,
    Clause,
    Phrase,
    begins_subject,
    chain,
    phrase_before,
)
from coherence_ls.extract.statements.phrases import names_property
from coherence_ls.extract.statements.tokens import Token

_LONGEST_ASIDE = 4  # clauses


def parted_measure(clauses: list[Clause], index: int, lexicon: Lexicon) -> Phrase:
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


def only_resumes(clause: Clause) -> bool:
    """Whether it has a verb, and before that at most an aside whose comma is missing: "…, excluding eaves is"."""
    if clause.predicate is None or clause.opener not in (Role.COMMA, Role.CLOSE):
        return False
    before = clause.tokens[: clause.predicate]
    return not before or (before[0].form is Form.GERUND and before[0].role is Role.VERB) or _subject_start(before) == 1


def take_subject(clause: Clause, members: list[Clause], lexicon: Lexicon) -> None:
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


def waiting(clauses: list[Clause], index: int) -> list[Clause]:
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


def parted_subject(clauses: list[Clause], index: int) -> Clause | None:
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


def _subject_start(tokens: list[Token]) -> int:
    """Skip an opening phrase: "In the plant room | the pumps", "Plant room: | the pumps"."""
    if topic := next((index for index, token in enumerate(tokens, 1) if token.text == ":"), 0):
        return topic
    if tokens[0].role not in PREPOSITIONS:
        return 0
    return next((index for index in range(2, len(tokens)) if begins_subject(tokens, index)), 1)


def coordinated(clauses: list[Clause], index: int) -> list[Clause]:
    """The earlier members of a subject such as "Pumps, fans and heaters"."""
    clause = clauses[index]
    if clause.opener is not Role.COORDINATOR:
        return []
    members = waiting(clauses, index)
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
