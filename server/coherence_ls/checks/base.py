"""What a check and a checker are."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from coherence_ls.model.facts import Facts
from coherence_ls.model.finding import Finding, Kind


class Check(Struct, frozen=True):
    """A code and its documentation, which is the docstring of its module."""

    code: str
    kind: Kind
    documentation: str | None


class Source(Struct, frozen=True):
    """A file as the checks see it."""

    facts: Facts
    name: str  # its path from the project's root, with "/"
    standard: int | None = None  # its rank among the standards, where 0 prevails; None for the user's own document
    text: str = ""
    aliases: tuple[str, ...] = ()  # the names that the configuration gives it


class Checker(Protocol):
    """A family of checks with the index that they share. Its findings never depend on the order of the updates."""

    def update(self, path: str, source: Source | None) -> None:
        """Take in a new or changed file, or forget one. Cheap: the work waits until something is asked."""

    def stale(self) -> Iterable[str]:
        """The documents whose findings may have changed since this was last asked."""

    def findings(self, path: str) -> Iterable[Finding]:
        """The findings in one of the user's documents."""
