"""Find the established names that a rare one may stand for. An edit that establishes no name redoes one section."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from coherence_ls.checks.concepts.inventory import Inventory
from coherence_ls.checks.concepts.stretch import Stretch, core_of
from coherence_ls.model.concepts import Name
from coherence_ls.model.document import BlockKind

_RUNNING_TEXT = (BlockKind.PARAGRAPH, BlockKind.ITEM, BlockKind.CELL)

Rivalry = tuple[int, tuple[Name, list[str]]]
"""A block, a name in it, and the cores of that name's rivals."""


def rivalries(file: Inventory, established: set[str], frequent: set[str]) -> list[Rivalry]:
    """For each use of a name that is not frequent: those near in sense and, after a determiner, those nearby."""

    def find(stretch: Stretch) -> Iterator[Rivalry]:
        modifiers = _modifiers(established)
        for _, section in groupby(stretch.names, key=lambda use: file.sections[use[0]]):
            uses = [(block, name, core_of(name.key)) for block, name in section]
            neighbours = _by_word(established.intersection([core for _, _, core in uses]))
            for block, name, core in uses:
                if core in frequent or file.blocks[block].kind not in _RUNNING_TEXT:
                    continue
                modifier, _, head = core.partition(" ")
                found = _rewordings(modifier, head, modifiers, file.words.near)
                if name.article:
                    found.update(neighbours.get((0, modifier), ()), neighbours.get((1, head), ()))
                found.discard(core)
                if found:
                    yield block, (name, sorted(found))

    return file.gather("rivals", find, given=(established, frequent), by_section=True)


def _modifiers(cores: set[str]) -> dict[str, set[str]]:
    """Those of each head."""
    found: dict[str, set[str]] = {}
    for core in cores:
        modifier, _, head = core.partition(" ")
        found.setdefault(head, set()).add(modifier)
    return found


def _by_word(cores: set[str]) -> dict[tuple[int, str], list[str]]:
    """By the position and the stem of either word."""
    found: dict[tuple[int, str], list[str]] = {}
    for core in cores:
        modifier, _, head = core.partition(" ")
        found.setdefault((0, modifier), []).append(core)
        found.setdefault((1, head), []).append(core)
    return found


def _rewordings(
    modifier: str, head: str, modifiers: Mapping[str, set[str]], near: Mapping[str, frozenset[str]]
) -> set[str]:
    if modifier not in near and head not in near:
        return set()
    return {
        f"{one} {other}"
        for other in near.get(head, (head,))
        if other in modifiers
        for one in modifiers[other].intersection(near.get(modifier, (modifier,)))
    }
