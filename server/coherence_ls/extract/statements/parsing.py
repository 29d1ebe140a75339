"""Find what each clause of a sentence is about."""

from dataclasses import replace

from coherence_ls.extract.lexicon import Form, Lexicon, Role
from coherence_ls.extract.statements.clauses import (
    PREPOSITIONS,
    Clause,
    Phrase,
    chain,
    last_phrase,
    phrase_before,
    split,
)
from coherence_ls.extract.statements.parted import (
    coordinated,
    only_resumes,
    parted_measure,
    parted_subject,
    take_subject,
    waiting,
)
from coherence_ls.extract.statements.tokens import Token, without_brackets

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
    elif measure := parted_measure(clauses, index, lexicon):
        clause.subjects, clause.complement = [measure], main.subjects[0] if main and main.subjects else []
    elif predicate is None and main and _awaits_predicate(main, clauses[:index]):
        pass  # "The load shall not, even in winter, exceed 5 kN"
    elif only_resumes(clause) and (members := waiting(clauses, index)):
        take_subject(clause, members, lexicon)  # "Doors that are shut | shall…"
        main = None if main and main.predicate is None else main
    elif parted := parted_subject(clauses, index):
        take_subject(clause, [parted], lexicon)
    elif predicate == 0 and tokens[0].role is Role.VERB and (main is None or main.predicate == 0):
        clause.subjects = [chain(tokens, 1)]  # an order: "Mount the sensor…"
    elif predicate and _is_pronoun(tokens[:predicate]):
        clause.subjects, clause.complement = [], tokens[: predicate - 1]
        main = None if tokens[predicate - 1].lower in lexicon.grammar["speakers"] else main
    elif predicate:
        members = coordinated(clauses, index)
        take_subject(clause, [*members, clause], lexicon)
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


def _is_pronoun(subject: list[Token]) -> bool:
    """True of "it" and "all of them", but not of "the space behind it" or "the room it"."""
    if subject[-1].role is not Role.PRONOUN:
        return False
    governed = len(subject) > 2 and subject[-2].role in (*PREPOSITIONS, Role.GENITIVE)
    governed |= len(subject) > 2 and subject[-2].role is Role.NOUN and subject[0].role not in PREPOSITIONS
    return not governed or not any(token.role is Role.NOUN for token in subject)
