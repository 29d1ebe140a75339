"""Build the term of one value: what it is said of, and the words around it."""

from collections.abc import Iterable

from coherence_ls.extract.lexicon import Role
from coherence_ls.extract.statements.clauses import Clause, Phrase
from coherence_ls.extract.statements.focus import focus_of
from coherence_ls.extract.statements.phrases import compounds_of, identifiers_of, names_a_thing, stems_of, written
from coherence_ls.extract.statements.properties import property_of
from coherence_ls.extract.statements.sentence import Sentence
from coherence_ls.extract.statements.surroundings import Glance
from coherence_ls.extract.statements.tokens import Token
from coherence_ls.model.statement import TITLED, Setting, Stems, Term
from coherence_ls.model.values import Quantity, Value

_LONGEST_LABEL = 5  # words; a longer row label is a list of things


class TermBuilder:
    def __init__(self, value: Value, sentence: Sentence, clause: Clause, first: int, last: int) -> None:
        self.value, self.sentence, self.clause = value, sentence, clause
        self.around, self.words = sentence.around, sentence.words
        self.own = clause.tokens[first : last + 1]
        self.focus = focus_of(clause, first, last, self.words, is_attribute=not isinstance(value, Quantity))
        self.property = value.dimension
        if isinstance(value, Quantity):
            self.property = property_of(value, sentence, clause, clause.tokens[last + 1 :], self.focus)
            sentence.properties[value.dimension] = self.property
            if first == 0 and clause.opener is Role.COORDINATOR and not self.focus.phrase:
                self.focus.phrase = sentence.last_focus  # "a gate 1 m wide and 2 m high"
            sentence.last_focus = self.focus.phrase

    def term(self) -> Term:
        around, sentence = self.around, self.sentence
        in_table = bool(around.row_label.stems) or (bool(around.column.stems) and not self._stems(sentence.tokens))
        label, subjects, owner = self._subject_in_table() if in_table else self._subject_in_clause()
        borrowed = not any(map(self._names_a_thing, [*subjects, owner]))
        if borrowed:
            sources = self._antecedents()
            found = [_joined([*subjects, phrase]) for source in sources for phrase in source.subjects]
            subjects, label = found or subjects, _of(label, sources[0].label if sources else "")
        shared, apart = self._rest_of_sentence()
        outer = (*around.headings[1:], *sentence.earlier, around.label_header, *around.row)
        near = (around.row_label, around.column, *around.nearest)
        own_words = [*self.focus.near, *self._appended(), *filter(None, [self.clause.verb])]
        is_cell = in_table and not any(token.finite for token in sentence.tokens)
        return Term(
            label=label if in_table or self._is_named(label) else _of(self.property, label),
            property=self.property,
            subjects=tuple(filter(None, subjects)),
            owner=owner,
            qualifiers=_joined([self._stems(own_words), *(gist.stems for gist in around.further_labels)]),
            sentence=_joined([self._stems(shared), *(gist.stems for gist in around.row if not gist.quantities)]),
            heading=_joined(gist.stems for gist in around.nearest),
            background=_joined([self._stems(apart), *(gist.stems for gist in outer)]),
            rivals=self._rivals(apart),
            compounds=_joined([compounds_of(sentence.tokens, self.words), *(gist.compounds for gist in near)]),
            identifiers=self._identifiers(apart),
            setting=Setting.CELL if is_cell else self.focus.setting,
            borrowed=borrowed or self.clause.borrowed,
        )

    def _subject_in_table(self) -> tuple[str, list[Stems], Stems]:
        around, row = self.around, self.around.row_label
        label = ", ".join(filter(None, (around.row_label_text, *around.context.column_headers[-1:])))
        if not self._names_a_thing(row.stems):
            return label, [row.stems + around.column.stems], ()
        subjects = [row.stems] if len(row.stems) < _LONGEST_LABEL else list(row.subjects)
        return label, subjects, around.column.stems + self._stems(self.focus.phrase)

    def _subject_in_clause(self) -> tuple[str, list[Stems], Stems]:
        clause = self.clause
        if clause.main and not any(self._names_a_thing(self._stems(phrase)) for phrase in clause.subjects):
            clause = clause.main  # "…, and a length of 2 m"
        named = [stems for phrase in clause.subjects if (stems := self._stems(phrase))]
        complement = self._stems(clause.complement)
        focal = self._stems(self.focus.phrase)
        focal_label, subject_label = self._written(self.focus.phrase), self._written((clause.subjects or [[]])[-1])
        if self._names_a_thing(focal) and focal not in named:
            is_measure = self.focus.phrase[-1].text.lower() in self.words.property_nouns
            return (
                _of(focal_label, subject_label) if is_measure else focal_label,
                [focal],
                _joined([*named, complement]),
            )
        label = subject_label if focal in named else _of(focal_label, subject_label)
        if not any(map(self._names_a_thing, named)):  # "The limit for pumps is…"
            return _of(label, self._written(clause.complement, Role.NOUN)), [_joined([*named, focal, complement])], ()
        return label, [_joined([phrase, focal]) for phrase in named], complement

    def _appended(self) -> list[Token]:
        """What follows a value that stands nearly alone: "5 m, over roads"; "7 W while sending"."""
        clauses = self.sentence.clauses
        following = clauses[clauses.index(self.clause) + 1 :][:1]
        if len(self._stems(self.focus.near)) > 1 or not following or following[0].values:
            return []
        return following[0].tokens

    def _antecedents(self) -> list[Glance]:
        """Where a subject that is left out may stand: in the text before, or in the title above."""
        around, earlier = self.around, self.sentence.earlier
        within = [gist for gist in earlier if gist is not around.previous or around.context.exception]
        found = []
        for places in ([*within, *around.lead_ins], [around.caption, *around.headings]):
            found += [gist for gist in places if any(map(self._names_a_thing, gist.subjects))][:1]
        return found

    def _rest_of_sentence(self) -> tuple[list[Token], list[Token]]:
        """The sentence's other words: those that hold for this value too, and those of its rivals."""
        shared: list[Token] = []
        apart: list[Token] = []
        for clause in self.sentence.clauses:
            is_rival = any(
                token.quantity
                and token.quantity is not self.value
                and token.quantity.dimension == self.value.dimension
                and token.quantity not in self.sentence.conditions
                for token in clause.tokens
            )
            (apart if is_rival else shared).extend(token for token in clause.tokens if token not in self.focus.near)
        return shared, apart

    def _rivals(self, apart: list[Token]) -> Stems:
        own = {
            *self._stems(self.focus.near),
            *self._stems(token for phrase in self.clause.subjects for token in phrase),
        }
        return tuple(stem for stem in self._stems(apart) if stem not in own)

    def _identifiers(self, apart: list[Token]) -> Stems:
        """Of each family, the members named nearest to the value."""
        around, words = self.around, self.words
        subjects = [token for phrase in self.clause.subjects for token in phrase]
        unrivalled = [token for token in self.sentence.tokens if token not in apart and token not in self.own]
        rings: list[Iterable[str]] = [
            [*around.column.identifiers, *around.row_label.identifiers],
            identifiers_of(unrivalled, words),
            identifiers_of(subjects, words),
            *(gist.identifiers for gist in (*around.row, around.caption, *around.lead_ins, *around.headings[:-1])),
            (TITLED + identifier for gist in around.headings[-1:] for identifier in gist.identifiers),
        ]
        found: list[str] = []
        for ring in rings:
            families = {identifier.partition(" ")[0] for identifier in found}
            found += [identifier for identifier in ring if identifier.partition(" ")[0] not in families]
        return tuple(dict.fromkeys(found))

    def _stems(self, tokens: Iterable[Token]) -> Stems:
        return stems_of((token for token in tokens if token not in self.own), self.words)

    def _written(self, phrase: Phrase, role: Role | None = None) -> str:
        kept = [token for token in phrase if token not in self.own and role in (None, token.role)]
        return written(kept, self.sentence.text) if kept else ""

    def _names_a_thing(self, stems: Stems) -> bool:
        return names_a_thing(stems, self.words)

    def _is_named(self, label: str) -> bool:
        """Whether the label does without the name of the property."""
        if not isinstance(self.value, Quantity) or not self.value.dimension:
            return bool(label)
        return any(word.strip(",") in self.words.property_nouns for word in label.lower().split())


def _joined(groups: Iterable[Iterable[str]]) -> Stems:
    return tuple(dict.fromkeys(stem for group in groups for stem in group))


def _of(part: str, whole: str) -> str:
    return f"{part} of {whole}" if part and whole else part or whole
