"""Say what a value is about."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from coherence_ls.extract.lexicon import Role
from coherence_ls.extract.statements.clauses import PREPOSITIONS, Clause, Phrase, chain, last_phrase, phrase_before
from coherence_ls.extract.statements.glance import Glance, glance
from coherence_ls.extract.statements.labels import Labeller, of
from coherence_ls.extract.statements.phrases import joined, names_a_thing, names_property, stems_of
from coherence_ls.extract.statements.sentence import Sentence
from coherence_ls.extract.statements.tokens import Token
from coherence_ls.model.statement import Stems

_LONGEST_LABEL = 5  # words; a longer row label is a list of things


class Subject(NamedTuple):
    label: str
    alternatives: list[Stems]
    owner: Stems = ()
    borrowed: bool = False


class SubjectFinder:
    def __init__(self, sentence: Sentence, clause: Clause, own: list[Token], focal: Phrase) -> None:
        """`own` holds the value's tokens, and `focal` the phrase that it is attached to."""
        self.sentence, self.clause, self.own, self.focal = sentence, clause, own, focal
        self.around, self.words = sentence.around, sentence.words
        self.labeller = Labeller(sentence, clause, own)
        row, column = self.around.row_label, self.around.column
        self.in_table = bool(row.stems) or (bool(column.stems) and not self.stems(sentence.tokens))

    def subject(self) -> Subject:
        if self._is_share():
            rest = [token for token in self.clause.tokens[1:] if token.role in (Role.NOUN, Role.VERB)]
            return Subject(self.labeller.written(rest), [self.stems(rest)])
        found = self._in_table() if self.in_table else self._in_clause()
        if any(map(self._is_thing, [*found.alternatives, found.owner])):
            return self._with_antecedent(found)
        for phrase in (self._after_verb(), self._end_of_gap(), self._inner_subject()):
            if self._is_thing(stems := self.stems(phrase)):
                is_datum = phrase[0] in self.labeller.after[:3]  # which the label gets anyway
                label = of(found.label, "" if is_datum else self.labeller.written(phrase), self.words)
                return found._replace(label=label, alternatives=[joined([*found.alternatives, stems])])
        sources = self._antecedents()
        alternatives = [joined([*found.alternatives, phrase]) for source in sources for phrase in source.subjects]
        if not self.sentence.is_first and (thing := self.sentence.earlier[0].last_thing) and self._is_thing(thing):
            alternatives.append(joined([*found.alternatives, thing]))
        label = sources[0].label if sources else self._nearest_thing(found.label)
        return Subject(
            of(found.label, label, self.words), alternatives or found.alternatives, found.owner, borrowed=True
        )

    def _end_of_gap(self) -> Phrase:
        """The crates of "Leave 5 cm between the crates"."""
        tokens, quantity = self.clause.tokens, self.own[0].quantity
        places = [index for index, token in enumerate(tokens) if token.lower in self.words.grammar["spanning"]]
        return chain(tokens, places[0] + 1) if places and quantity and quantity.dimension == "length" else []

    def _after_verb(self) -> Phrase:
        """Where the value is itself the subject: "21 °C shall be taken as the indoor temperature"."""
        clause = self.clause
        subject = clause.tokens[: clause.predicate or 0]
        if clause.verb not in clause.tokens or self.own[0] not in subject[-1:] or names_property(subject, self.words):
            return []
        rest = range(clause.tokens.index(clause.verb), len(clause.tokens))
        link = next((index for index in rest if clause.tokens[index].role in PREPOSITIONS), None)
        return [] if link is None else chain(clause.tokens, link + 1)

    def _inner_subject(self) -> Phrase:
        """The "vaccine" of "The temperature at which the vaccine is held shall…"."""
        before = self.sentence.clauses[: self.sentence.clauses.index(self.clause)][1:2]
        is_own = any(each.opener is Role.RELATIVE and each.predicate and not each.borrowed for each in before)
        return before[0].subjects[0] if is_own and before[0].subjects and self.clause.opener is Role.CLOSE else []

    def _is_share(self) -> bool:
        """As in "…, of which 70 m² is paved": only what is said of it tells it from the whole."""
        clauses, clause = self.sentence.clauses, self.clause
        if clause.opener is not Role.RELATIVE or clause.tokens[0] is not self.own[0] or clause is clauses[0]:
            return False
        link = clauses[clauses.index(clause) - 1].tokens
        return link[0].role is Role.GENITIVE and all(token.role is Role.DETERMINER for token in link[1:])

    def _with_antecedent(self, found: Subject) -> Subject:
        """A sentence that opens with "Its shell" or "It is a unit" is about something earlier too."""
        clause, grammar = self.clause, self.words.grammar
        subject = [token.lower for token in clause.tokens[: clause.predicate or 0]]
        is_pronoun = not clause.subjects and any(word in grammar["anaphors"] for word in subject[-1:])
        if clause.main or not (is_pronoun or any(word in grammar["possessives"] for word in subject[:1])):
            return found
        earlier = [phrase for source in self._antecedents()[:1] for phrase in source.subjects]
        return found._replace(owner=joined([found.owner, *earlier]))

    def stems(self, tokens: Iterable[Token]) -> Stems:
        return stems_of([token for token in tokens if token not in self.own], self.words)

    def _phrase_stems(self, phrase: Phrase) -> Stems:
        """Where the head comes first, a property's own adjectives must not: "diámetro interior del tubo"."""
        if not self.words.head_last and phrase and phrase[0].lower in self.words.property_nouns:
            link = next((index for index, token in enumerate(phrase) if token.role is Role.GENITIVE), 0)
            phrase = phrase[link:] + phrase[:link]
        return self.stems(phrase)

    def _in_table(self) -> Subject:
        around, row = self.around, self.around.row_label
        headers = [header for header in around.context.column_headers[-1:] if self._is_thing(around.column.stems)]
        label = ", ".join(filter(None, (around.row_label_text, *headers))) or around.column.label
        if not self._is_thing(row.stems):
            return Subject(label, [row.stems + around.column.stems])
        alternatives = [row.stems] if len(row.stems) < _LONGEST_LABEL else row.subjects
        return Subject(label, alternatives, around.column.stems + self.stems(self.focal))

    def _in_clause(self) -> Subject:
        clause = self.clause
        is_parted = clause.main is not None and clause.main.predicate is None and clause.predicate == 0
        own = [*clause.subjects, [] if clause.borrowed else clause.complement]
        if clause.main and not is_parted and not any(self._is_thing(self.stems(phrase)) for phrase in own):
            is_own = bool(clause.subjects) and not clause.borrowed and self._is_worth_naming(clause)
            if is_own:
                self.focal = self.focal or clause.subjects[-1]  # "…, and its height is 2 m"
            is_other = is_own or names_property(self.focal, self.words)
            subjects = [*filter(None, map(self._without_property, clause.main.subjects))]
            is_kept = not is_other or (not subjects and clause.main.complement)  # "the moisture in the concrete"
            clause = replace(clause.main, subjects=clause.main.subjects if is_kept else subjects)
        if paired := self.sentence.paired(self.own[0].quantity, clause):
            clause = replace(clause, subjects=[paired])
        if bearer := self._bearer():
            clause = replace(clause, subjects=[bearer], complement=[])
        named = [stems for phrase in clause.subjects if (stems := self._phrase_stems(phrase))]
        complement, focal = self.stems(clause.complement), self._phrase_stems(self.focal)
        label = self.labeller.in_clause(clause, self.focal)
        if clause.main and clause.tokens[0].lower in self.words.grammar["possessives"]:
            complement = joined([complement, *map(self.stems, clause.main.subjects)])
            owners = [self.labeller.written(self._without_property(phrase)) for phrase in clause.main.subjects]
            label = of(label, "".join(owners[:1]), self.words)
        if self._is_thing(focal) and focal not in named:
            return Subject(label, [focal], joined([*named, complement]))
        if not any(map(self._is_thing, named)):  # "The limit for pumps is…"
            return Subject(label, [joined([*named, focal, complement])])
        return Subject(label, [joined([phrase, focal]) for phrase in named], complement)

    def _is_worth_naming(self, clause: Clause) -> bool:
        """Whether a subject that names no thing still says more than that of the main clause."""
        is_full = clause.has_tense and (clause.tokens[0].role is Role.DETERMINER or self.words.head_last)
        return is_full or names_property(clause.subjects[-1], self.words)

    def _bearer(self) -> Phrase:
        """The tank of "The pump feeds a tank with a capacity of 5 m³"."""
        tokens, predicate = self.clause.tokens, self.clause.predicate
        if predicate is None or not self.focal or self.focal[0] not in tokens[predicate:]:
            return []
        link = tokens.index(self.focal[0]) - 2
        if link <= predicate or tokens[link].role not in (Role.ACCOMPANYING, Role.INFINITIVE):
            return []
        bearer = phrase_before(tokens, link)
        article = link - len(bearer) - 1
        opener, before = tokens[article], tokens[article - 1]
        if tokens[link].role is Role.INFINITIVE:  # "The builder shall dig the trench to a depth of 1 m"
            is_object = opener.role is Role.DETERMINER and before is self.clause.verb
        else:
            is_object = opener.lower in self.words.grammar["indefinite"] and before.role is not Role.COPULA
        return bearer if is_object and names_property(self.focal, self.words) else []

    def _without_property(self, phrase: Phrase) -> Phrase:
        """The gate of "the width of the gate" and of "the gate width"."""
        link = next((index for index, token in enumerate(phrase) if token.role is Role.GENITIVE), 0)
        if names_property(phrase[:link], self.words):
            return phrase[link + 1 :]
        if link or not self.words.head_last or not names_property(phrase[-1:], self.words):
            return phrase
        return [token for token in phrase[:-1] if token.lower not in self.words.grammar["trailing"]]

    def _antecedents(self) -> list[Glance]:
        """Where a subject that is left out may stand: in the text before, or in the title above."""
        around, earlier = self.around, self.sentence.earlier
        within = [gist for gist in earlier if gist is not around.previous or around.context.exception]
        found = []
        titles = around.headings[:-1] if self.clause.verb else around.headings  # a document does nothing
        for places in ([*within, *around.lead_ins], [around.caption, *titles]):
            found += [gist for gist in places if any(map(self._is_thing, gist.subjects))][:1]
        return found

    def _nearest_thing(self, label: str) -> str:
        """The last one before the value, unless the label has a thing already."""
        phrase = last_phrase([token for token in self.sentence.tokens if token.start < self.own[0].start])
        is_needed = not self._is_thing(glance(label, self.words.language).stems)
        return self.labeller.written(phrase) if not label or (is_needed and self._is_thing(self.stems(phrase))) else ""

    def _is_thing(self, stems: Stems) -> bool:
        return names_a_thing(stems, self.words)
