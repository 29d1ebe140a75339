"""What a team has taught the judge: its word on single pairs, and a decider trained on those."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from coherence_ls.matching.candidates import Candidate
from coherence_ls.matching.disputes import Dispute
from coherence_ls.matching.entry import Entry, order
from coherence_ls.matching.index import Index
from coherence_ls.matching.pool import Hit
from coherence_ls.matching.uncertainty import certainty
from coherence_ls.model.statement import Statement

CONFIRMED = 0.99  # the confidence in a fault on a person's word
_CONFIRMED_LIKENESS = 3.0  # enough to be heard, and too little to crowd out others that claim the same reference


class Key(NamedTuple):
    """What a statement is about. It outlasts a change of the value, and edits to other sentences."""

    name: str  # of its file
    about: tuple[object, ...]

    @classmethod
    def of(cls, name: str, statement: Statement) -> "Key":
        term, quantity = statement.term, statement.quantity
        rings = term.label, term.subjects, term.owner, term.qualifiers, term.sentence, term.heading, term.identifiers
        conditions = tuple(condition.amounts[0].base for condition in statement.conditions)
        return cls(name, (*rings, conditions, statement.value.dimension, quantity and quantity.factor))


class Lessons:
    def __init__(
        self,
        pairs: Iterable[tuple[Key, Key, bool]] = (),
        decide: Callable[[Sequence[Dispute]], list[float]] | None = None,
    ) -> None:
        """Each pair comes with whether it is about one thing. Of two opinions, "different" prevails."""
        self._decide = decide or _shipped
        self._said: defaultdict[Key, dict[Key, bool]] = defaultdict(dict)
        for one, other, same in pairs:
            self._said[one][other] = self._said[other][one] = same and self._said[one].get(other, True)
        self._names = {key.name for key in self._said}

    def said(self, stated: Entry, other: Entry) -> bool | None:
        """Whether the two are about one thing, if the team has said."""
        opinions = self._opinions(stated)
        return opinions.get(Key.of(other.name, other.statement)) if opinions else None

    def partners(self, stated: Entry, index: Index) -> list[Entry]:
        """The statements that are said to be about the same thing as this one."""
        names = {key.name for key, same in self._opinions(stated).items() if same}
        paths = [path for path, file in index.files.items() if file.name in names] if names else []
        found = (entry for path in paths for entry in index.entries(path) if entry is not stated)
        return sorted((entry for entry in found if self.said(stated, entry)), key=order)

    def shortlist(self, stated: Entry, hits: list[Hit], index: Index, binding: bool) -> list[Hit]:
        """Without what is said to be different, and with what is said to be the same."""
        if not self._opinions(stated):
            return hits
        kept = [hit for hit in hits if self.said(stated, hit.entry) is None]
        return kept + [Hit(e, 0.0) for e in self.partners(stated, index) if (e.standard is not None) == binding]

    def candidates(self, stated: Entry, found: list[Candidate]) -> list[Candidate]:
        """A conflict with a confirmed partner has no innocent reading."""
        if not self._opinions(stated):
            return found
        confirmed = [c for c in found if self.said(stated, c.entry)]
        sure = [Candidate(c.entry, max(c.likeness, _CONFIRMED_LIKENESS), c.comparison) for c in confirmed]
        conflicts = [candidate for candidate in sure if candidate.comparison.conflicts]
        return conflicts or [*sure, *(c for c in found if not self.said(stated, c.entry))]

    def confidences(self, disputes: Sequence[Dispute]) -> list[float]:
        """That the two are about one thing, and that their values really conflict."""
        return [self._confidence(each, decided) for each, decided in zip(disputes, self._decide(disputes), strict=True)]

    def _confidence(self, dispute: Dispute, decided: float) -> float:
        stated, against = dispute.stated, dispute.against
        if self.said(stated, against.entry):
            return CONFIRMED
        sure = certainty(stated.statement, against.entry.statement, against.comparison)
        return 0.0 if dispute.is_case else round(decided * sure, 3)

    def _opinions(self, stated: Entry) -> dict[Key, bool]:
        return self._said.get(Key.of(stated.name, stated.statement), {}) if stated.name in self._names else {}


def _shipped(disputes: Sequence[Dispute]) -> list[float]:
    from coherence_ls.matching.decision import shipped_decider  # numpy is slow to import, and often not needed

    return shipped_decider().confidences([dispute.vector for dispute in disputes])
