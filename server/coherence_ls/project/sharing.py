"""Let equal parts of facts be one object again. Decoding gives each use of a word a copy of its own."""

from collections.abc import Hashable
from functools import lru_cache
from sys import intern
from typing import Any

from msgspec.structs import force_setattr

from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Term

_RINGS = ("owner", "qualifiers", "sentence", "heading", "background", "rivals", "compounds")


def share(facts: Facts) -> None:
    """In place, since only equal values are put in. It saves about a quarter of their memory."""
    for block in facts.document.blocks:
        force_setattr(block, "pieces", _each_first(block.pieces))
        if block.marks:
            force_setattr(block, "marks", _each_first(block.marks))
    facts.references[:] = [found and _first(found) for found in facts.references]
    for concepts in facts.concepts:
        for name in concepts.names:
            force_setattr(name, "key", intern(name.key))
        for acronym in concepts.acronyms:
            force_setattr(acronym, "text", intern(acronym.text))
    facts.concepts[:] = [concepts if concepts.names else _first(concepts) for concepts in facts.concepts]
    for statements in facts.statements:
        for statement in statements:
            _share_stems(statement.term)


def _share_stems(term: Term) -> None:
    force_setattr(term, "subjects", tuple(map(_stems, term.subjects)))
    for ring in _RINGS:
        force_setattr(term, ring, _stems(getattr(term, ring)))


@lru_cache(maxsize=256)
def _stems(stems: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(intern, stems))


@lru_cache(maxsize=4096)
def _each_first(values: tuple[Hashable, ...]) -> tuple[Any, ...]:
    return tuple(map(_first, values))


@lru_cache(maxsize=16_384)
def _first(value: Hashable) -> Any:
    """The first that was seen of those equal to it."""
    return value
