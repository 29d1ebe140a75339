"""A statement as the index holds it."""

from dataclasses import dataclass, field

from coherence_ls.matching.profile import Profile
from coherence_ls.model.statement import Statement


@dataclass(slots=True, eq=False)
class Entry:
    statement: Statement
    path: str
    language: str
    standard: int | None  # the rank of its file among the standards
    order: tuple[str, int, int]  # from its content, so that ties fall alike whatever was edited when
    block: int = 0  # where it stands now
    siblings: list["Entry"] = field(default_factory=list)  # all the statements of its block
    profile: Profile = field(init=False)

    @property
    def dimension(self) -> str:
        return self.statement.value.dimension
