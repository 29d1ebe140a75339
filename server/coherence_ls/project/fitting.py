"""Let each format adjust a fix, so that the markup around it stays valid."""

from collections.abc import Callable

from msgspec.structs import replace

from coherence_ls import readers
from coherence_ls.model.finding import Edit, Finding, Fix


def fitted(finding: Finding, text: Callable[[str], str]) -> Finding:
    """`text` gives the text of a file. A fix that would break the markup is not offered."""
    if not finding.fixes:
        return finding
    return replace(finding, fixes=tuple(filter(None, (_fix(fix, text) for fix in finding.fixes))))


def _fix(fix: Fix, text: Callable[[str], str]) -> Fix | None:
    by_file: dict[str, list[Edit]] = {}
    for edit in fix.edits:
        by_file.setdefault(edit.span.path, []).append(edit)
    parts = [readers.fitted(path, text(path), edits) for path, edits in by_file.items()]
    return None if None in parts else replace(fix, edits=tuple(edit for part in parts for edit in part or ()))
