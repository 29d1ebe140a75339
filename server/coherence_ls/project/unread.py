"""The parts of a file that had to be left out, such as a row with an ambiguous number. The rest still counts."""

from collections.abc import Iterator

from coherence_ls.model.lines import LineIndex
from coherence_ls.project.loading import Content

_MOST = 20


def unread_parts(content: Content) -> list[str]:
    document, lines = content.facts.document, LineIndex(content.text)
    faults = sorted(_faults(content))
    messages = [
        why if at < 0 else f"{document.where(at) or f'line {lines.position(at)[0] + 1}'}: {why}"
        for at, why in faults[:_MOST]
    ]
    return messages + [f"{len(faults) - _MOST} more rows or cells were left out"] * (len(faults) > _MOST)


def _faults(content: Content) -> Iterator[tuple[int, str]]:
    document = content.facts.document
    yield from document.unread
    for block, start, found in zip(document.blocks, document.starts, content.facts.statements, strict=True):
        if block.parameter and not found:
            value = block.text[block.parameter.value_start :]
            yield start, f'"{value}" is not a value that fits the operator: write it like 36, 34 to 38 or 15 or 20'
