"""A statement as the index holds it."""

from dataclasses import dataclass, field
from operator import attrgetter

from coherence_ls.matching.profile import Profile
from coherence_ls.model.statement import Statement

order = attrgetter("rank", "name", "block", "start")
"""Edits never change the order of two entries, so ties fall as they would in a fresh index."""


@dataclass(slots=True, eq=False)
class Entry:
    """It outlives edits to its statement, so that what did not change need not be looked up again."""

    path: str
    name: str  # of its file, from the project's root
    standard: int | None  # the rank of its file among the standards
    language: str
    block: int
    statement: Statement
    profile: Profile
    # Searches read these so often that they are kept at hand.
    rank: int = field(init=False)
    dimension: str = field(init=False)
    unit: str = field(init=False)
    start: int = field(init=False)

    def __post_init__(self) -> None:
        self.rank = self.standard or 0
        self.rewrite(self.statement, self.profile, self.language)

    def rewrite(self, statement: Statement, profile: Profile, language: str) -> None:
        self.statement, self.profile, self.language = statement, profile, language
        self.dimension, self.start = statement.value.dimension, statement.value.start
        self.unit = statement.quantity.amounts[0].unit if statement.quantity else ""

    def is_beside(self, other: "Entry") -> bool:
        return self.block == other.block and self.path == other.path

    def shares_clause(self, other: "Entry") -> bool:
        return self.path == other.path and self.statement.clause == other.statement.clause

    def shares_table(self, other: "Entry") -> bool:
        return self.path == other.path and self.statement.table == other.statement.table != ""

    def shares_sentence(self, other: "Entry") -> bool:
        return self.is_beside(other) and self.statement.sentence_start == other.statement.sentence_start
