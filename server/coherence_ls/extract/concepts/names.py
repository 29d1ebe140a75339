"""Find the names of things, by a pattern over one letter for each word. `concepts.toml` explains the letters."""

import re
from functools import cache
from itertools import accumulate

from coherence_ls.extract.concepts.wording import Wording
from coherence_ls.extract.lexicon import Form, Role
from coherence_ls.model.concepts import Article, Name, Tie

_CLOSING = ".,;:!?)]\"”’'"
_MOST_TOKENS = 200_000
_LETTERS = {
    Role.GENITIVE: "O",
    Role.RELATIVE: "O",
    Role.COPULA: "C",
    Role.MODAL: "C",
    Role.AUXILIARY: "C",
    Role.PREPOSITION: "R",
    Role.COORDINATOR: "R",
}
_NOUN_LETTERS = {Form.BASE: "B", Form.THIRD: "S", Form.PARTICIPLE: "D", Form.GERUND: "G"}
_VERB_LETTERS = {Form.BASE: "V", Form.PARTICIPLE: "D", Form.GERUND: "G"}

_NUMBER = re.compile(r"[ -]\d{1,4}[A-Z]?\b(?![.,-]?\d)")  # the end of "P-101" or "Room 12"
_PREFIX = re.compile(r"(?<![\w-])(?:[A-Z]{1,4}(?=-$)|[A-Z][^\W\d]+(?= $))")
_BEFORE_IDENTIFIER = re.compile(r" \(?|, ")  # the feed pump (P-101)
_AFTER_IDENTIFIER = re.compile(r"(?: \(|, )(?:[^\W\d]{2,3} )?")  # P-101, the feed pump


class _Tokens(dict[str, str]):
    """The letter of each token, worked out when it is first met. Those that can be in a name get a stem too."""

    def __init__(self, words: Wording) -> None:
        self._words = words
        self.stems: dict[str, str] = {}

    def __missing__(self, token: str) -> str:
        bare = token.rstrip(_CLOSING)
        if bare != token:
            letter = self[bare].lower()
            self.stems[token] = self.stems.get(bare, "")
        elif token.replace("-", "").isalpha() and (token[1:].islower() or token.islower() or token == "A"):
            letter = self._letter(token)
        else:
            letter = "X"
        self[token] = letter
        return letter

    def _letter(self, token: str) -> str:
        lower = token.lower()
        word = self._words.lexicon.word(lower)
        self.stems[token] = word.stem
        if word.role is Role.DETERMINER:
            return "T" if lower in self._words.definite else "A"
        if lower in self._words.plain:
            return "J"
        if word.role is Role.NOUN and len(token) > 2:
            return _NOUN_LETTERS.get(word.form, "P" if word.plural else "N")
        return _VERB_LETTERS.get(word.form, "X") if word.role is Role.VERB else _LETTERS.get(word.role, "X")


_tokens = cache(_Tokens)


def find_names(text: str, words: Wording) -> tuple[Name, ...]:
    known, tokens = _tokens(words), text.split(" ")
    if len(known) > _MOST_TOKENS:
        known.clear()
        known.stems.clear()
    shape = "".join(map(known.__getitem__, tokens))
    names = []
    lengths: list[int] = []
    for match in words.shape.finditer(shape):
        lengths = lengths or [0, *accumulate(map(len, tokens))]
        first, last = match.span(2)
        if words.head_last:
            key = " ".join(map(known.stems.__getitem__, tokens[first:last]))
        else:
            key = words.key(" ".join(tokens[first:last]).rstrip(_CLOSING))
        end = lengths[last - 1] + last - 1 + len(tokens[last - 1].rstrip(_CLOSING))
        if not match[1]:
            article = Article.NONE
        else:
            explained = shape[last - 1].isupper() and shape.startswith("O", last)
            article = Article.DEFINITE if match[1] == "T" and not explained else Article.INDEFINITE
        names.append(Name(key, lengths[first] + first, end, article))
    return tuple(names)


def find_ties(text: str, names: tuple[Name, ...], words: Wording) -> tuple[Tie, ...]:
    """Names in apposition to an identifier."""
    ties = []
    for number in _NUMBER.finditer(text) if names else ():
        prefix = _PREFIX.search(text, max(0, number.start() - 12), number.start() + 1)
        if not prefix or prefix[0] in words.known_acronyms:
            continue
        if number[0][0] == "-" or prefix[0].lower() in words.numbered:
            identifier = text[prefix.start() : number.end()]
            ties += [Tie(identifier, name) for name in names if _apposed(text, name, prefix.start(), number.end())]
    return tuple(ties)


def _apposed(text: str, name: Name, start: int, end: int) -> bool:
    closed = text[max(end, name.end) :][:1] in ",)."
    if name.end <= start:
        gap = _BEFORE_IDENTIFIER.fullmatch(text, name.end, start)
        known = name.article is Article.DEFINITE or text[name.start].isupper()
        return bool(gap and known and (gap[0] == " " or (closed and gap[0] == " (")))
    gap = _AFTER_IDENTIFIER.fullmatch(text, end, name.start)
    return bool(gap and closed and (name.article is Article.DEFINITE or text[name.start : name.end].istitle()))
