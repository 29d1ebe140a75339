"""Waivers and comments that silence nothing."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from coherence_ls.project.project import Project
from coherence_ls.project.suppression import ACTIONS, Suppression
from coherence_ls.project.waivers import Waiver


class Unused(NamedTuple):
    path: str
    line: int  # from 1; 0 for a waiver, which its id names
    message: str


def unused_waivers(project: Project, chosen: list[str]) -> list[Waiver]:
    """None unless the whole project was asked for and could be read: a finding may only be out of sight."""
    if project.silencer.is_idle or project.problems:
        return []
    left_out = set(project.paths()).difference(chosen)
    return project.silencer.unused_waivers() if all(map(project.is_standard, left_out)) else []


def unused(project: Project, chosen: list[str]) -> Iterator[Unused]:
    for waiver in unused_waivers(project, chosen):
        message = f"waiver {waiver.id} ({waiver.code}, “{waiver.text}” in {waiver.file}) matches no finding"
        gone = [
            name
            for name in (waiver.file, waiver.against)
            if name and not project.has(os.path.normpath(project.config.root / name))
        ]
        advice = f". If {gone[0]} was moved, first run `coherence waive --moved OLD NEW`" if gone else ""
        yield Unused(str(project.silencer.file), 0, f"{message}: `coherence waive --prune` removes it{advice}")
    for path in chosen:
        for comment in [] if project.is_standard(path) else project.silencer.unused_comments(path):
            line, _ = project.lines(path).position(comment.comment.start)
            yield Unused(path, line + 1, f"this comment silences nothing{_why(comment)}")


def _why(comment: Suppression) -> str:
    from coherence_ls.checks.registry import CHECKS

    if comment.action == "ignore-end":
        return ": no ignore-start comes before it"
    if comment.action not in ACTIONS:
        return f': "{comment.action}" is none of {", ".join(ACTIONS)}'
    for code in comment.codes:
        if code not in CHECKS:
            nearest = get_close_matches(code, CHECKS, n=1)
            advice = f'did you mean "{nearest[0]}"?' if nearest else 'put " -- " before a reason'
            return f': "{code}" is not a code; {advice}'
    return ""
