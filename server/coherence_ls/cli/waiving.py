"""The work of `coherence waive`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from coherence_ls.cli.report import Report
from coherence_ls.cli.terminal import counted, printable, relative, say
from coherence_ls.cli.text_output import location
from coherence_ls.cli.unused import unused_waivers
from coherence_ls.model.finding import Finding
from coherence_ls.project.config import absolute
from coherence_ls.project.problem import cause
from coherence_ls.project.project import Project
from coherence_ls.readers.binary import UnreadableError

Projects = list[tuple[Project, list[str]]]
Found = tuple[Project, Finding]

_SHORTEST_ID = 4
_MOST_LISTED = 10
_NO_REASON = "None given"  # for a reason that was emptied by hand


def standing(projects: Projects) -> list[Found]:
    """What `check` reports, under each project's own ids."""
    found = []
    for project, chosen in projects:
        report = Report(hints=False)
        report.add(project, chosen)
        found += report.findings
    return found


def named(projects: Projects, ids: Sequence[str]) -> list[Found]:
    """Mirrors and hints may be named too. One that is waived already is left out, with a note."""
    by_id: dict[str, Found] = {}
    reasons: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for project, chosen in projects:
        for path in chosen:
            reasons |= {waived.finding.id: waived.reason for waived in project.waived(path)}
            for finding in project.findings(path):
                repeats[finding.id] += 1  # numbered as in a report
                suffix = f"-{repeats[finding.id]}" if repeats[finding.id] > 1 else ""
                by_id[finding.id + suffix] = project, finding
    whole = dict.fromkeys(_completed(written, {*by_id, *reasons}) for written in ids)
    for id_ in whole:
        if id_ not in by_id:
            say(f"note: {id_} is waived already: {reasons[id_] or 'by a comment'}")
    return [by_id[id_] for id_ in whole if id_ in by_id]


def save(found: list[Found], reason: str) -> None:
    for project in dict.fromkeys(project for project, _ in found):
        findings = [finding for owner, finding in found if owner is project]
        with _writing(project):
            project.waive(findings, reason)
        for finding in findings if len(found) <= _MOST_LISTED else []:
            click.echo(f"{location(project, finding.span)}: {finding.code}: {printable(finding.message)}")
        click.echo(f"Waived {counted(len(findings), 'finding')} in {printable(relative(str(project.silencer.file)))}.")
    if not found:
        click.echo("There is nothing to waive.")


def carry_over(projects: Projects, moves: Sequence[tuple[str, str]]) -> None:
    """The user names the moves. To guess them would let a deleted file's waiver silence the same fault in another."""

    def former(path: str) -> str:
        for old, new in moves:
            if Path(path).is_relative_to(absolute(new)):
                return str(absolute(old) / Path(path).relative_to(absolute(new)))
        return path

    count = 0
    for project, chosen in projects:
        by_reason: defaultdict[str, list[Finding]] = defaultdict(list)
        for waived in (each for path in chosen for each in project.silencer.waived_before(path, former)):
            by_reason[waived.reason.strip() or _NO_REASON].append(waived.finding)
        for reason, findings in by_reason.items():
            with _writing(project):
                project.waive(findings, reason)
            count += len(findings)
    advice = " `coherence waive --prune` removes the old lines." if count else ""
    click.echo(f"Carried over {counted(count, 'waiver')}.{advice}")


def prune(projects: Projects) -> None:
    for project, chosen in projects:
        if not all(map(project.is_standard, set(project.paths()).difference(chosen))):
            raise click.UsageError(f"--prune needs the whole project: run it in {relative(str(project.config.root))}.")
    removed = 0
    for project, chosen in projects:
        if unwanted := unused_waivers(project, chosen):
            with _writing(project):
                project.silencer.remove(unwanted)
        for waiver in unwanted:
            click.echo(printable(f"{waiver.file}: {waiver.code} “{waiver.text}”: {waiver.reason}"))
        removed += len(unwanted)
    click.echo(f"Removed {counted(removed, 'unused waiver')}.")


def _completed(written: str, known: set[str]) -> str:
    if written in known:
        return written
    matches = sorted(id_ for id_ in known if len(written) >= _SHORTEST_ID and id_.startswith(written.lower()))
    if not matches:
        advice = "`coherence check` prints the current ids, and --path names another folder to look in"
        raise click.UsageError(f"No finding has the id {written!r}. {advice}.")
    if len(matches) > 1:
        raise click.UsageError(f"{written!r} begins several ids: {', '.join(matches)}.")
    return matches[0]


@contextmanager
def _writing(project: Project) -> Iterator[None]:
    try:
        yield
    except (OSError, UnreadableError) as error:
        say(f"error: {relative(str(project.silencer.file))}: {cause(error)}")
        sys.exit(2)
