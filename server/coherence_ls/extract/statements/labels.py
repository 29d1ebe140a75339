"""Name a term for a person: "clear width of gate"."""

from itertools import takewhile

from coherence_ls.extract.lexicon import Form, Lexicon, Role
from coherence_ls.extract.statements.clauses import Clause, Phrase, chain, last_phrase, phrase_before
from coherence_ls.extract.statements.phrases import names_a_thing, names_property, stems_of, written
from coherence_ls.extract.statements.sentence import Sentence
from coherence_ls.extract.statements.tokens import Token

_LONGEST_COMPLEMENT = 6  # tokens of "in the pump room" that a label keeps
_MOST_SUBJECTS = 3
_ATTACHING = frozenset({Role.GENITIVE, Role.DETERMINER})
_HAVING = frozenset({Role.ACCOMPANYING, Role.AUXILIARY})


class Labeller:
    def __init__(self, sentence: Sentence, clause: Clause, own: list[Token]) -> None:
        """`own` holds the value's tokens, which stand in this clause."""
        self.text, self.words, self.own = sentence.text, sentence.words, own
        self.tokens = [token for token in sentence.tokens if token.role is not Role.FILLER]
        self.before = clause.before(own[0].start)
        self.earlier = [*sentence.since_last_value(clause), *self.before]
        self.after = clause.tokens[len(self.before) + len(own) :]

    def written(self, phrase: Phrase) -> str:
        """A property comes first: "a door of 2 m height" is "height of door"."""
        kept = [token for token in phrase if token not in self.own and token.role is not Role.DETERMINER]
        links = [index for index, token in enumerate(kept) if token.role is Role.GENITIVE]
        if links and self._is_measure(kept[links[-1] + 1 :]) and not names_property(kept[: links[-1]], self.words):
            return of(self.written(kept[links[-1] + 1 :]), self.written(kept[: links[-1]]), self.words)
        kept = [token for index, token in enumerate(kept) if index not in links or index + 1 not in (*links, len(kept))]
        return written(kept, self.text) if kept else ""

    def _is_measure(self, phrase: Phrase) -> bool:
        """Whether it names a property right beside the value: "of 2 m height", "of a height of 2 m"."""
        if not names_property(phrase[-1:], self.words):
            return False
        start = self.before.index(phrase[0]) if phrase[0] in self.before else 0
        is_new = start > 0 and self.before[start - 1].lower in self.words.grammar["indefinite"]
        return phrase[0] in self.after[:2] or phrase[-1] in self.before[-1 - is_new :]

    def in_clause(self, clause: Clause, focal: Phrase) -> str:
        """`clause` gives the subject, and `focal` is the phrase that the value is attached to."""
        focal = self._measure_of_count(focal) or focal or self._object(clause)
        part = self.written(focal)
        if not focal or focal in clause.subjects:
            return self._subject(clause, []) or part
        link = self._link_to(focal)
        if link is None and not names_property(focal[-1:], self.words):
            whole = self._subject(clause, focal if self._owner(clause) else [])
            if part in whole:
                return whole
            return part if not whole or f" {whole} " in f" {part} " else f"{part} ({whole})"
        return of(part, self._bearer(link) or self._subject(clause, focal), self.words)

    def _object(self, clause: Clause) -> Phrase:
        """What a time is for: the "report" of "The board shall send a report to the minister within 5 days"."""
        quantity, verb = self.own[0].quantity, clause.verb
        if not quantity or "time" not in quantity.dimension or verb not in self.tokens or verb.form is Form.PARTICIPLE:
            return []
        first = self.tokens.index(verb)
        is_later = quantity.start < verb.start
        has_other = any(token.quantity and token.start < quantity.start for token in self.tokens[first:])
        return [] if has_other or (is_later and not clause.borrowed) else chain(self.tokens, first + 1)

    def _bearer(self, link: int | None) -> str:
        """The "tank" of "a tank with a volume", but not the verb of "to open with a force"."""
        if link is None or self.before[link].role is not Role.ACCOMPANYING:
            return ""
        bearer = phrase_before(self.before, link)
        leading = [token.role for token in self.before[:link][-2:]]
        is_verb = leading == [Role.INFINITIVE, Role.NOUN] and bearer[0].form is Form.BASE
        return "" if is_verb or names_property(bearer[-1:], self.words) else self.written(bearer)

    def with_property(self, label: str, name: str, dimension: str) -> str:
        """Unless the label names one that fits the dimension, as "noise barrier" does not for a length."""
        if name and self.words.head_last and self._is_told():  # "The dimensions are 2 m wide and…"
            exact = self.words.property_label(name)
            label = " ".join(exact if self._is_size(word, dimension) else word for word in label.split())
        named = (
            each for word in label.lower().split() for each in self.words.property_nouns.get(word.strip(",()"), ())
        )
        is_named = any(dimension in each.dimensions or each.name == name for each in named)
        return label if is_named else of(self._as_written(name) or self.words.property_label(name), label, self.words)

    def _is_told(self) -> bool:
        """Whether the value's property follows it: "2 m wide", "2 m in width"."""
        return any(token.role is Role.CUE or token.lower in self.words.property_nouns for token in self.after[:2])

    def _is_size(self, word: str, dimension: str) -> bool:
        named = self.words.property_nouns.get(word, ())
        return any(each.name == "size" and dimension in each.dimensions for each in named)

    def with_datum(self, label: str) -> str:
        """What a length is measured from is part of its name: "above finished floor"."""
        links = list(takewhile(lambda token: token.role is Role.PREPOSITION, self.after[:2]))
        place = chain(self.after, len(links)) if links and links[0].stems[0] in self.words.property_cues else []
        return f"{label} {self.written([*links, *place])}" if label and place else label

    def _as_written(self, name: str) -> str:
        """The writer's own words for a property, if they stand before the value: "clear headroom"."""
        for end in range(len(self.earlier), 0, -1):
            token = self.earlier[end - 1]
            if token.role is Role.NOUN and any(
                each.name == name for each in self.words.property_nouns.get(token.lower, ())
            ):
                return self.written(phrase_before(self.earlier, end))
        return ""

    def _measure_of_count(self, focal: Phrase) -> Phrase:
        """The "capacity" of "a capacity of 60 seats"."""
        is_linked = bool(focal and self.before) and focal[0] in self.after and self.before[-1].role is Role.GENITIVE
        measure = phrase_before(self.before, len(self.before) - 1) if is_linked else []
        return measure if names_property(measure[-1:], self.words) else []

    def _link_to(self, focal: Phrase) -> int | None:
        """The place of the "has" or "with" in "has a going of 280 mm". In "has a gate 2 m wide" there is none."""
        if focal[0] not in self.before or not _ATTACHING.issuperset(
            token.role for token in self.before if token.start > focal[-1].start
        ):
            return None
        link = self.before.index(focal[0]) - 1
        link -= link > 0 and self.before[link].role is Role.DETERMINER
        return link if link >= 0 and self.before[link].role in _HAVING and not self._is_told() else None

    def _subject(self, clause: Clause, measure: Phrase) -> str:
        """The first subject with what is said of it up to the `measure`, or else the first few."""
        if not clause.subjects:
            return ""
        head = clause.subjects[0]
        starts = (phrase[0].start for phrase in (*clause.subjects, measure) if phrase)
        end = min((start for start in starts if start > head[0].start), default=len(self.text))
        rest = [token for token in clause.complement if head[-1].end <= token.start < end]
        rest = [
            token for token in takewhile(lambda token: not token.quantity, rest) if token.role is not Role.DETERMINER
        ]
        rest[_LONGEST_COMPLEMENT:] = takewhile(lambda token: token.role is Role.NOUN, rest[_LONGEST_COMPLEMENT:])
        while rest and rest[-1].role is not Role.NOUN:
            rest.pop()
        if rest:
            return self.written([*head, *rest])
        if owner := self._owner(clause):
            return owner if head[0] in measure else of(self.written(head), owner, self.words)
        return ", ".join(filter(None, map(self.written, clause.subjects[:_MOST_SUBJECTS])))

    def _owner(self, clause: Clause) -> str:
        """What has the subject, if an earlier clause names it: "a pipe whose bore", "The pipe has… and a bore of"."""
        if not (clause.subjects and clause.complement) or clause.complement[0].start > clause.subjects[0][0].start:
            return ""
        if clause.opener is Role.RELATIVE:
            return self.written(last_phrase(clause.complement))
        topic = list(takewhile(lambda token: token.text != ":", clause.complement))
        if topic != clause.complement and names_a_thing(stems_of(topic, self.words), self.words):
            return self.written(topic)
        is_had = clause.main is not None and clause.complement in clause.main.subjects and not clause.borrowed
        return self.written(clause.complement) if is_had else ""


def of(part: str, whole: str, words: Lexicon) -> str:
    """Without saying anything twice."""
    shorter, longer = sorted((part, whole), key=len)
    is_said = not shorter or f" {shorter} ".lower() in f" {longer} ".lower()
    return longer if is_said else f"{part} {words.genitive} {whole}"
