"""The words of `rules/*/structure.toml`. A reader runs before the language is known, so it takes those of all."""

from collections.abc import Iterable

from coherence_ls import knowledge
from coherence_ls.patterns import either

_TABLES = [
    knowledge.table(f"{path.parent.name}/{path.name}") for path in sorted(knowledge.RULES.glob("*/structure.toml"))
]


def words(name: str) -> frozenset[str]:
    return frozenset(word for table in _TABLES for word in table[name])


def any_of(choices: Iterable[str]) -> str:
    """A pattern for one of the words, in any case."""
    return f"(?i:{either(map(str.lower, choices))})"
