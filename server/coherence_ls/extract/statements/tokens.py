"""Cut a sentence into tokens, and tell its verbs from its nouns."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from coherence_ls.extract.lexicon import Form, Lexicon, Role
from coherence_ls.model.values import Quantity

_WORD = r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*|_[^\W_]+|-\d[^\W_]*|(?<=\d)\.\d+)*"  # pump, MAX_RETRIES, PX-10, 4.2.1
_TOKEN = re.compile(rf"({_WORD})(?:['’]\w{{1,2}}\b)?|[,;:()=—]|(?<= )[–-](?= )")
_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")  # maxRetries, MAX_RETRIES
_COMPOUND_NAME = re.compile(r"_|^[a-z]{2,}[A-Z][a-z]|^[A-Z][a-z]+[A-Z][a-z]")
_HYPHENATED = re.compile(r"-[^\W\d]")
_LETTERING = re.compile(r"\w|II|III|IV")  # Type B, Class III
_PUNCTUATION = {",": Role.COMMA, ";": Role.BREAK, "(": Role.OPEN, ")": Role.CLOSE, ":": Role.COLON, "=": Role.COLON}

FINITE = frozenset({Role.MODAL, Role.COPULA, Role.AUXILIARY})
_VERBAL = FINITE | {Role.VERB}
_BEFORE_NOUN = frozenset({Role.DETERMINER, Role.GENITIVE, Role.PREPOSITION, Role.ACCOMPANYING})
_DETERMINED = frozenset({Role.DETERMINER, Role.PRONOUN})
_BEFORE_ORDER = frozenset({Role.BREAK, Role.COMMA, Role.COORDINATOR})
_BEFORE_VERB = frozenset({Role.MODAL, Role.PRONOUN, Role.RELATIVE})
_OBJECT_START = frozenset({Role.DETERMINER, Role.PRONOUN, Role.VALUE})
_GOVERNED = frozenset({Role.PREPOSITION, Role.INFINITIVE, Role.ACCOMPANYING, Role.VALUE})
_CLAUSE_START = frozenset({Role.BREAK, Role.COMMA, Role.COORDINATOR, Role.COLON, Role.OPEN, Role.SUBORDINATOR})
_CLAUSE_END = frozenset({Role.BREAK, Role.COMMA, Role.COLON, Role.RELATIVE, Role.SUBORDINATOR})
_ENDS_REACH = _CLAUSE_START | {Role.RELATIVE}
_FINITE_FORMS = frozenset({Form.BASE, Form.THIRD, Form.FINITE})
_OPENING = frozenset({Role.RELATIVE, Role.COLON})
_LOOKAHEAD = 14  # tokens within which a clause's verb is sought


class Token(Struct, eq=False, gc=False):
    text: str
    start: int
    end: int
    role: Role
    stems: tuple[str, ...] = ()
    form: Form = Form.NONE
    plural: bool = False
    lower: str = ""
    quantity: Quantity | None = None
    finite: bool = False  # known once the verbs are marked


def tokenise(text: str, quantities: Sequence[Quantity], lexicon: Lexicon) -> list[Token]:
    """Each quantity is one token."""
    tokens: list[Token] = []
    start = 0
    for quantity in quantities:
        tokens += _words(text, start, quantity.start, lexicon, quantity.phrase_start)
        written = text[quantity.start : quantity.end]
        tokens.append(Token(written, quantity.start, quantity.end, Role.VALUE, quantity=quantity))
        start = max(quantity.end, *(amount.end for amount in quantity.restated), start)
        if quantity.restated and text[start : start + 1] == ")":
            start += 1
    tokens += _words(text, start, len(text), lexicon, len(text))
    _mark_phrases(tokens, lexicon)
    if quantities:
        _mark_closing_operators(tokens)
        _mark_cues(tokens, lexicon)
    _mark_verbs(tokens, text, lexicon)
    _mark_openings(tokens, lexicon)
    return tokens


def _words(text: str, start: int, end: int, lexicon: Lexicon, operator_start: int) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text, start, end):
        begins, ends = match.span()
        written = match[1] or match[0]
        token = Token(written, begins, ends, *_alone(written, begins == start, lexicon))
        tokens.append(token)
        before = text[begins - 1 : begins]
        if before == " " and begins < operator_start and not text.startswith("-", ends):
            continue  # as most words stand
        if before == "[" and (token.role is Role.NUMBER or (token.stems and text[ends : ends + 1] == "]")):
            token.role, token.form, token.stems = Role.FILLER, Form.NONE, ()  # a key in a list of references
        elif begins >= operator_start and (written == "," or (_is_plain(written) and token.role not in _VERBAL)):
            token.role = Role.FILLER  # "is, at most, 5 m"
        elif before == "-" and begins > start and token.stems and token.role is not Role.VERB:
            token.role = Role.NOUN  # pull-up
        elif (token.role is Role.PREPOSITION or len(written) == 1) and token.stems and _HYPHENATED.match(text, ends):
            token.role = Role.NOUN  # under-keel, g-value
    return tokens


@lru_cache(maxsize=8192)
def _alone(written: str, is_first: bool, lexicon: Lexicon) -> tuple[Role, tuple[str, ...], Form, bool, str]:
    """The fields of a token from its role on, as far as they do not depend on its neighbours."""
    lower = written.lower()
    if not written[0].isalnum():
        return _PUNCTUATION.get(written, Role.COMMA), (), Form.NONE, False, lower
    if written[0].isdigit() or (written.isupper() and not is_first and _LETTERING.fullmatch(written)):
        return Role.NUMBER, (), Form.NONE, False, lower
    if not _is_plain(written):
        parts = _PARTS.findall(written) if _COMPOUND_NAME.search(written) else [written]
        return Role.NOUN, tuple(lexicon.word(part.lower()).stem for part in parts), Form.NONE, False, lower
    stem, role, form, plural = lexicon.word(lower)
    return role, (stem,), form, plural, lower


def _is_plain(written: str) -> bool:
    """A word, and no name from a program."""
    return written[0].isalpha() and (written.islower() or written.istitle() or written.isupper()) and "_" not in written


def _mark_phrases(tokens: list[Token], lexicon: Lexicon) -> None:
    """The last word of a phrase such as "siempre que" plays its part, and the others play none."""
    words = [token.lower for token in tokens]
    for end in [end for end, word in enumerate(words, 1) if word in lexicon.phrases]:
        for phrase, role in lexicon.phrases[words[end - 1]]:
            if words[max(end - len(phrase), 0) : end] == phrase:
                for token in tokens[end - len(phrase) : end]:
                    token.role, token.form = Role.NOUN if role is Role.GENITIVE else Role.FILLER, Form.NONE
                tokens[end - 1].role = role


def _mark_closing_operators(tokens: list[Token]) -> None:
    """The last words of "5 s or longer" belong to the value, and the "or" starts no clause."""
    end = 0
    for token in tokens:
        if token.quantity:
            end = token.quantity.phrase_end
        elif token.end <= end and (token.role is not Role.NOUN or token.end == end):
            token.role, token.form = Role.FILLER, Form.NONE


def _mark_cues(tokens: list[Token], lexicon: Lexicon) -> None:
    after_value = False
    for token in tokens:
        if after_value and token.role is Role.NOUN:
            word = token.lower
            is_cue = token.stems[0] in lexicon.property_cues and token.form in (Form.NONE, Form.BASE)
            if word in lexicon.grammar["trailing"] or (is_cue and word not in lexicon.property_nouns):
                token.role, token.form = Role.CUE, Form.NONE
        if token.role is not Role.FILLER:
            after_value = token.quantity is not None and (bool(token.quantity.dimension) or not token.quantity.counted)


def _mark_verbs(tokens: list[Token], text: str, lexicon: Lexicon) -> None:
    """Settle each word that can be a verb, from left to right."""
    for marker, token in pairwise(tokens if lexicon.grammar["verb_markers"] else ()):
        if token.role in (Role.NOUN, Role.VERB) and marker.lower in lexicon.grammar["verb_markers"]:
            token.role, token.form = Role.VERB, Form.FINITE
    words = [token for token in tokens if token.role is not Role.FILLER]
    for index, (token, following) in enumerate(pairwise(words[:-1])):
        if token.role is Role.NOUN and following.role in _DETERMINED and _may_be_order(words, index, lexicon):
            token.role, token.form = Role.VERB, token.form or Form.BASE
    has_verb = False
    for index, token in enumerate(words):
        if token.form:
            if index and words[index - 1].lower in lexicon.grammar["singular"] and token.form is Form.THIRD:
                words[index - 1].role = Role.PRONOUN
            hyphenated = "-" in (text[token.start - 1 : token.start], text[token.end : token.end + 1])
            token.role = Role.VERB if not hyphenated and _is_verb(words, index, has_verb, lexicon) else Role.NOUN
        token.finite = token.role in FINITE or (token.form in _FINITE_FORMS and token.role is Role.VERB)
        has_verb = token.finite or (has_verb and token.role not in _ENDS_REACH)


def _may_be_order(words: list[Token], index: int, lexicon: Lexicon) -> bool:
    """Whether a word before a determiner can be a verb that is not listed: "…, then stow the dish"."""
    token = words[index]
    is_plain = token.text.islower() and not token.plural and words[index + 1].lower not in lexicon.grammar["singly"]
    return index == 0 or (lexicon.head_last and is_plain and words[index - 1].role in _BEFORE_ORDER)


def _mark_openings(tokens: list[Token], lexicon: Lexicon) -> None:
    """A statement of its own begins after "ensure that" and after "Note:"."""
    for index, (before, token) in enumerate(pairwise(tokens)):
        if before.role is Role.MODAL and token.role is Role.BREAK and token.stems:
            token.role = Role.FILLER  # "would otherwise be"
        if token.role not in _OPENING:
            continue
        if token.role is Role.RELATIVE and before.stems and before.stems[0] in lexicon.reporting:
            is_object = before.role is Role.NOUN and index > 0 and tokens[index - 1].role in _BEFORE_NOUN
            token.role = Role.RELATIVE if is_object else Role.BREAK  # "a check that fails"
        elif token.role is Role.COLON and index < 2 and tokens[0].lower in lexicon.grammar["remarking"]:
            for key in tokens[: index + 2]:
                key.role = Role.FILLER


def _is_verb(words: list[Token], index: int, has_verb: bool, lexicon: Lexicon) -> bool:
    token = words[index]
    before = words[index - 1].role if index else Role.BREAK
    after = words[index + 1].role if index + 1 < len(words) else Role.BREAK
    if token.form is Form.FINITE:
        return True
    if token.form in (Form.PARTICIPLE, Form.GERUND):
        if before in FINITE:
            return True  # is mounted
        if token.form is Form.GERUND:
            return after in _OBJECT_START and before is not Role.DETERMINER  # serving the pumps; the opening
        if not lexicon.head_last:  # "montado en"; but "el alumbrado", "la carga asignada del motor"
            return index > 0 and before not in _BEFORE_NOUN and before is not Role.INFINITIVE and after in _GOVERNED
        return after is not Role.NOUN  # mounted on; the rated load
    if before in _BEFORE_VERB:
        return True
    if before in _BEFORE_NOUN or before in FINITE or before is Role.VERB:
        return False
    if before is Role.INFINITIVE:
        return token.form is Form.BASE and (token.role is Role.VERB or after in _OBJECT_START)
    if token.form is Form.THIRD and before is Role.VALUE and after is Role.BREAK and not has_verb:
        return words[0].role is Role.PRONOUN  # "Anything above 3 s passes"
    if token.role is Role.VERB:
        return after not in FINITE and (
            after is not Role.GENITIVE or (not lexicon.head_last and before is Role.NOUN and not has_verb)
        )
    if after in (Role.GENITIVE, Role.BREAK, Role.COLON, Role.COMMA, Role.CLOSE) or _verb_follows(words, index):
        return False
    if token.form is Form.BASE and index == 0 and after is Role.NOUN:
        return not any(later.role in FINITE for later in words) and any(t.role is Role.PREPOSITION for t in words[:5])
    if before in _CLAUSE_START:  # "Set the…", "…and draws 3 W"
        return (
            after is Role.DETERMINER or after is Role.PRONOUN or (after is Role.VALUE and _is_object(words, index + 1))
        )
    agrees = words[index - 1].plural == (token.form is Form.BASE)
    agrees |= before in (Role.CUE, Role.NUMBER) or words[index - 1].text.isupper()
    return before is not Role.VALUE and agrees and not has_verb  # the pump runs; pumps run


def _is_object(words: list[Token], index: int) -> bool:
    """Whether a value is what a verb acts on, "Fit two bolts", and not a label's figure, "Load 5 kN"."""
    return index > 1 or (index + 1 < len(words) and words[index + 1].role in (Role.NOUN, Role.GENITIVE))


def _verb_follows(words: list[Token], index: int) -> bool:
    """Whether the clause has a surer verb further on, or is a key before a colon."""
    for earlier, token in pairwise(words[index : index + _LOOKAHEAD]):
        infinitive = earlier.role is not Role.NOUN
        if (
            token.role in FINITE
            or token.form is Form.FINITE
            or (token.role is Role.VERB and token.form in (Form.THIRD, Form.BASE) and not infinitive)
        ):
            return True
        if token.role in _CLAUSE_END or token.role is Role.VALUE:
            return token.role is Role.COLON
    return False
