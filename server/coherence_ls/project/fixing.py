"""Apply the safe fixes: first to the project's copy of each text, and then, if wanted, to the files."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from coherence_ls import readers
from coherence_ls.model.finding import Edit, Finding, Fix, Severity
from coherence_ls.project.project import Project
from coherence_ls.project.waivers import Waiver
from coherence_ls.project.writing import encode_like, line_end, write_atomically
from coherence_ls.readers.decoding import read_bytes

_MOST_ROUNDS = 10  # a fix that overlapped another gets its turn in the next round


class Change(Struct, frozen=True):
    path: str
    old: str
    new: str
    fixes: int


def safe_fixes(findings: Iterable[Finding]) -> list[Fix]:
    """For the findings of one file: safe fixes that stay in that file and can all be applied at once."""
    chosen: list[Fix] = []
    edits: set[Edit] = set()
    taken: set[int] = set()
    for fix in filter(None, map(_safe_fix, findings)):
        new = tuple(edit for edit in dict.fromkeys(fix.edits) if edit not in edits)
        places = [place for edit in new for place in _places(edit)]
        if new and taken.isdisjoint(places) and len(set(places)) == len(places):
            chosen.append(Fix(fix.title, new, safe=True))
            edits.update(new)
            taken.update(places)
    return chosen


def fixable(project: Project, path: str) -> list[Finding]:
    """Like findings are told apart by order, so fixing one before a waived twin would cost that twin its waiver."""
    waived = (each.finding for each in project.waived(path) if isinstance(each.by, Waiver))
    last = {(finding.code, finding.identity): finding.span.start for finding in waived}
    return [each for each in project.findings(path) if each.span.start > last.get((each.code, each.identity), -1)]


def apply(text: str, fixes: Iterable[Fix]) -> str:
    """The fixes must not overlap. A line that one adds ends as the others do."""
    parts, done, ending = [], 0, line_end(text)
    for edit in sorted((edit for fix in fixes for edit in fix.edits), key=lambda e: (e.span.start, e.span.end)):
        parts += [text[done : edit.span.start], edit.text.replace("\r\n", "\n").replace("\n", ending)]
        done = edit.span.end
    return "".join([*parts, text[done:]])


def fix_in_memory(project: Project, paths: Sequence[str], protected: Iterable[str] = ()) -> list[Change]:
    """Leaves the project holding the new texts. No standard is changed, nor a `protected` file, under any name."""
    untouchable = set(map(os.path.realpath, [*protected, *filter(project.is_standard, project.files.paths)]))
    paths = [path for path in paths if not readers.is_binary(path) and os.path.realpath(path) not in untouchable]
    versions = {path: [project.text(path)] for path in paths}
    counts = dict.fromkeys(paths, 0)
    for _ in range(_MOST_ROUNDS):
        # All files are judged before any changes, or a fix could tip which spelling is the most frequent.
        planned = {path: safe_fixes(fixable(project, path)) for path in paths}
        texts = {path: apply(versions[path][-1], fixes) for path, fixes in planned.items() if fixes}
        paths = [path for path, text in texts.items() if text not in versions[path]]  # two fixes may undo each other
        for path in paths:
            versions[path].append(texts[path])
            counts[path] += len(planned[path])
            project.set_text(path, texts[path])
    return [Change(path, texts[0], texts[-1], counts[path]) for path, texts in versions.items() if counts[path]]


def save(change: Change) -> None:
    """Raises UnreadableError or OSError, and then the file is as it was."""
    data = read_bytes(Path(change.path))
    write_atomically(Path(change.path), encode_like(data, change.old, change.new), replacing=data)


def _safe_fix(finding: Finding) -> Fix | None:
    """The smallest, since one for "all uses" would also change a use that is waived."""
    if finding.severity is Severity.HINT or finding.mirror:
        return None
    safe = (fix for fix in finding.fixes if fix.safe and {edit.span.path for edit in fix.edits} == {finding.span.path})
    return min(safe, key=lambda fix: len(fix.edits), default=None)


def _places(edit: Edit) -> range:
    """What an edit occupies, where 2n is the gap before character n and 2n + 1 is that character."""
    start, end = 2 * edit.span.start, 2 * edit.span.end
    return range(start + 1, end) if start < end else range(start, start + 1)
