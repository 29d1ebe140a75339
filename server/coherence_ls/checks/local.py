"""Run the checks that need only one passage: a block, a table, or a list with its lead-in."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from coherence_ls.checks import conversion_mismatch, count_mismatch, impossible_range
from coherence_ls.checks.base import Source
from coherence_ls.checks.slips import Place, Slip, Table
from coherence_ls.model.document import Block, BlockKind, Document, Span
from coherence_ls.model.facts import Facts
from coherence_ls.model.finding import Edit, Finding, Fix, Related, Severity
from coherence_ls.model.statement import Statement
from coherence_ls.readers.memo import BLOCK_SIZE, Memo

_CERTAIN, _LIKELY = 0.97, 0.85
_SLIPS: Memo[tuple[Any, ...], tuple[Slip, ...]] = Memo(lambda call: call[0](*call[1:]))


class LocalChecker:
    """A document's findings depend on nothing else, so there is no index."""

    def __init__(self) -> None:
        self._documents: dict[str, Facts] = {}
        self._stale: set[str] = set()

    def update(self, path: str, source: Source | None) -> None:
        if source is None or source.standard is not None:
            self._documents.pop(path, None)
            self._stale.discard(path)
        else:
            self._documents[path] = source.facts
            self._stale.add(path)

    def stale(self) -> Iterable[str]:
        paths, self._stale = sorted(self._stale), set()
        return paths

    def findings(self, path: str) -> Iterable[Finding]:
        facts = self._documents.get(path)
        if facts is None:
            return []
        return [_finding(facts.document, first, slip) for first, slips in _passages(facts) for slip in slips]


def _passages(facts: Facts) -> Iterator[tuple[int, tuple[Slip, ...]]]:
    """The slips of each passage that has any, with the number of its first block."""
    blocks, language = facts.document.blocks, facts.language
    for index, statements in enumerate(facts.statements):
        if not statements:
            continue
        block = blocks[index]
        if slips := _remembered(_in_block, [block], statements, language):
            yield index, slips
        if block.cell or index + 1 == len(blocks):
            continue
        following = blocks[index + 1]
        if following.kind is BlockKind.ITEM and (block.kind is not BlockKind.ITEM or following.level > block.level):
            yield index, _remembered(_in_list, blocks[index : _list_end(blocks, index + 1)], statements, language)
        elif facts.statements[index + 1] and (slips := _remembered(_in_neighbours, [block, following], language)):
            yield index, slips
    for start, end in _tables(blocks):
        yield start, _remembered(_in_table, blocks[start:end], language)


def _list_end(blocks: list[Block], first: int) -> int:
    level = blocks[first].level
    outside = (
        index
        for index in range(first, len(blocks))
        if blocks[index].level < level or blocks[index].kind is BlockKind.HEADING
    )
    return next(outside, len(blocks))


def _tables(blocks: list[Block]) -> Iterator[tuple[int, int]]:
    starts = [index for index, block in enumerate(blocks) if (cell := block.cell) and not (cell.row or cell.column)]
    for start, limit in zip(starts, [*starts[1:], len(blocks)], strict=False):
        yield start, next((index for index in range(start, limit) if not blocks[index].cell), limit)


def _remembered(find: Callable[..., tuple[Slip, ...]], passage: list[Block], *details: Hashable) -> tuple[Slip, ...]:
    return _SLIPS.get((find, tuple(passage), *details), len(passage) * BLOCK_SIZE)


def _in_block(blocks: tuple[Block], statements: tuple[Statement, ...], language: str) -> tuple[Slip, ...]:
    text = blocks[0].text
    quantities = [statement.quantity for statement in statements if statement.quantity]
    return (
        *(slip for quantity in quantities for slip in conversion_mismatch.in_quantity(text, quantity, language)),
        *impossible_range.in_statements(text, statements, language),
        *count_mismatch.in_statements(text, statements, language),
        *count_mismatch.in_arithmetic(text, language),
    )


def _in_neighbours(blocks: tuple[Block, Block], language: str) -> tuple[Slip, ...]:
    return tuple(impossible_range.in_neighbours(blocks, language))


def _in_list(blocks: tuple[Block, ...], statements: tuple[Statement, ...], language: str) -> tuple[Slip, ...]:
    return tuple(count_mismatch.in_list(blocks, statements, language))


def _in_table(blocks: tuple[Block, ...], language: str) -> tuple[Slip, ...]:
    table = Table(blocks, language)
    return (*conversion_mismatch.in_table(table), *impossible_range.in_table(table), *count_mismatch.in_table(table))


def _finding(document: Document, first: int, slip: Slip) -> Finding:
    def span(place: Place) -> Span:
        return document.span(first + place.block, place.start, place.end)

    return Finding(
        span=span(slip.place),
        kind=slip.check.kind,
        code=slip.check.code,
        severity=Severity.ERROR if slip.certain else Severity.WARNING,
        confidence=_CERTAIN if slip.certain else _LIKELY,
        message=slip.message,
        identity=(slip.message,),
        related=tuple(Related(span(place), message) for place, message in slip.related),
        fixes=tuple(
            Fix(change.title, tuple(Edit(span(place), text) for place, text in change.edits)) for change in slip.changes
        ),
    )
