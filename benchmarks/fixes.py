"""Apply each finding's first fix alone, and see that the finding goes and that no other comes.

python benchmarks/fixes.py CASES   (a folder of cases, each with its case.json, beside the folder `corpus`)
"""

import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from coherence_ls.model.finding import Finding, Fix, Severity
from coherence_ls.project.config import Config
from coherence_ls.project.findings import can_apply
from coherence_ls.project.fixing import apply
from coherence_ls.project.project import Project


def projects(case: Path, scratch: Path) -> Iterator[Project]:
    about, corpus = json.loads((case / "case.json").read_bytes()), case.parents[1] / "corpus"
    documents = about.get("documents", [])
    for number, group in enumerate([[name] for name in documents] if about.get("independent") else [documents]):
        root = scratch / case.name / str(number)
        copies = {root / file.relative_to(case): file for file in case.glob("*/**/*.*")}
        copies |= {root / "docs" / Path(name).name: corpus / name for name in group}
        copies |= {root / "standards" / Path(name).name: corpus / name for name in about.get("standards", [])}
        for copy, source in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        project = Project(Config(root))
        project.load()
        yield project


def reported(project: Project) -> list[Finding]:
    found = (finding for path in project.paths() for finding in project.findings(path))
    return [finding for finding in found if finding.severity is not Severity.HINT and not finding.mirror]


def place(finding: Finding, fix: Fix | None = None) -> tuple[str, str, int]:
    """Where a finding starts once a fix has been applied. One that an edit touches moves to that edit's start."""
    span = finding.span
    edits = [edit for edit in (fix.edits if fix else ()) if edit.span.path == span.path]
    start = min([span.start, *(edit.span.start for edit in edits if edit.span.start <= span.start < edit.span.end)])
    shift = sum(len(edit.text) - (edit.span.end - edit.span.start) for edit in edits if edit.span.end <= start)
    return finding.code, span.path, start + shift


def outcome(project: Project, finding: Finding, before: list[Finding]) -> tuple[str, list[Finding]]:
    fix, hints = finding.fixes[0], {each.id for path in project.paths() for each in project.findings(path)}
    texts = {edit.span.path: project.text(edit.span.path) for edit in fix.edits}
    for path, text in texts.items():
        project.set_text(path, apply(text, [Fix("", tuple(edit for edit in fix.edits if edit.span.path == path))]))
    after = reported(project)
    for path, text in texts.items():
        project.set_text(path, text)
    if staying := [each for each in after if place(each) == place(finding, fix)]:
        return "stays", staying
    places, ids = {place(each, fix) for each in before}, {each.id for each in before}
    new = [each for each in after if place(each) not in places and each.id not in ids]
    if new and all(each.id in hints for each in new):
        return "raises a hint", new
    return "brings another" if new else "clean", new


def main(cases: Path) -> None:
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for file in sorted(cases.glob("*/case.json")):
            for project in projects(file.parent, Path(scratch)):
                before = reported(project)
                for finding in (each for each in before if each.fixes and can_apply(each.fixes[0])):
                    verdict, others = outcome(project, finding, before)
                    tally[verdict] += 1
                    if others:
                        print(f"{file.parent.name}: {finding.code}: {finding.message} [{finding.fixes[0].title}]")
                        print(f"    {verdict}: {others[0].code}: {others[0].message}", flush=True)
    print(f"{tally.total()} first fixes:", ", ".join(f"{number} {verdict}" for verdict, number in tally.most_common()))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
