"""Sort a file's findings into those that stand and those that a waiver or a comment has accepted."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding, Kind
from coherence_ls.project import waivers
from coherence_ls.project.findings import finish
from coherence_ls.project.loading import Content, Stamp, stamp
from coherence_ls.project.problem import Problem, RefusalError, cause
from coherence_ls.project.relabelled import heirs
from coherence_ls.project.suppression import Suppression, suppressions
from coherence_ls.project.waivers import Waiver
from coherence_ls.readers.binary import UnreadableError

Findings = Callable[[str, bool], list[Finding]]
"""A file's findings before any is silenced. With True, those about matched values are enough, which is quicker."""


class Waived(Struct, frozen=True):
    finding: Finding
    by: Waiver | Suppression

    @property
    def reason(self) -> str:
        """Empty for a comment that gives none."""
        return self.by.reason


class _Judged(NamedTuple):
    findings: list[Finding]
    accepted: dict[str, Waiver]  # by the id of the finding


class Silencer:
    def __init__(self, root: Path, findings: Findings, text_of: Callable[[str], str]) -> None:
        self.file = root / waivers.FILE_NAME
        self.problems: list[Problem] = []
        self._root = root
        self._findings = findings
        self._text_of = text_of
        self._stamp: Stamp = None
        self._waivers: dict[str, Waiver] = {}  # by id
        self._in_file: dict[str, list[Waiver]] = {}  # by path
        self._codes: dict[tuple[str, str], set[str]] = {}  # that are waived in one file against another
        self._comments: dict[str, list[Suppression]] = {}
        self._opponents: defaultdict[str, set[str]] = defaultdict(set)  # for a file, those whose findings point at it
        self.reload()

    @property
    def is_idle(self) -> bool:
        return not self._waivers and not self._comments

    def reload(self) -> bool:
        """Read the waivers if their file has changed, and say whether it had. A damaged file waives nothing."""
        if (now := stamp(str(self.file))) == self._stamp:
            return False
        self._stamp = now
        self._read()
        return True

    def update(self, path: str, content: Content | None) -> set[str]:
        """Take in a file's comments. Gives the other files in which that may silence or wake a finding."""
        was_idle = self.is_idle
        self._comments.pop(path, None)
        if content and (found := suppressions(content.facts.document, content.text)):
            self._comments[path] = found
        return set() if was_idle and self.is_idle else self._opponents.pop(path, set())

    def sort(self, path: str) -> tuple[list[Finding], list[Waived]]:
        judged = cache(self._judged)
        findings, accepted = judged(path, False)
        standing, waived = [], []
        for finding in findings:
            if by := self._own_silencer(finding, accepted) or self._silencer_of_other_half(finding, judged):
                waived.append(Waived(finding, by))
            else:
                standing.append(finding)
        return standing, waived

    def waive(self, findings: Iterable[Finding], reason: str) -> None:
        if not reason.strip():
            raise RefusalError("a waiver needs a reason")
        waivers.add(self.file, [self._waiver(each, reason.strip()) for each in findings])
        self._read()

    def remove(self, unwanted: Iterable[Waiver]) -> None:
        waivers.remove(self.file, {waiver.id for waiver in unwanted})
        self._read()

    def waived_before(self, path: str, former: Callable[[str], str]) -> list[Waived]:
        """The findings whose waivers lapsed only because files were moved. `former` gives the path that one had."""
        findings = self._findings(path, False)
        others = {related.span.path for finding in findings for related in finding.related}
        names = {self._name(other): self._name(former(other)) for other in others}
        as_then = [replace(each, identity=tuple(names.get(part, part) for part in each.identity)) for each in findings]
        ids = {(each.span, each.code, each.message): each.id for each in finish(as_then, self._name(former(path)), {})}
        found = ((each, self._waivers.get(ids[each.span, each.code, each.message])) for each in findings)
        return [Waived(finding, waiver) for finding, waiver in found if waiver and finding.id not in self._waivers]

    def unused_waivers(self) -> list[Waiver]:
        """One with a code that we do not know may serve a colleague's later release."""
        from coherence_ls.checks.registry import CHECKS

        used = {waiver.id for path in self._in_file for waiver in self._judged(path, False).accepted.values()}
        return [
            each for each in self._waivers.values() if each.id not in used and (each.code in CHECKS or not each.code)
        ]

    def unused_comments(self, path: str) -> list[Suppression]:
        comments = self._comments.get(path, [])
        findings = self._findings(path, False) if comments else []
        return [comment for comment in comments if not any(comment.covers(each.span, each.code) for each in findings)]

    def _read(self) -> None:
        try:
            found, self.problems = waivers.read(self.file), []
        except (OSError, UnreadableError) as error:
            found, self.problems = [], [Problem(str(self.file), cause(error))]
        self._waivers = {waiver.id: waiver for waiver in found}
        self._in_file, self._codes = {}, {}
        for waiver in self._waivers.values():
            self._in_file.setdefault(self._path(waiver.file), []).append(waiver)
        for file, against, code in {(waiver.file, waiver.against, waiver.code) for waiver in found}:
            self._codes.setdefault((self._path(file), self._path(against)), set()).add(code)

    def _judged(self, path: str, matched_only: bool) -> _Judged:
        findings = self._findings(path, matched_only)
        accepted = {each.id: self._waivers[each.id] for each in findings if each.id in self._waivers}
        if orphans := [waiver for waiver in self._in_file.get(path, ()) if waiver.id not in accepted]:
            unwaived = [each for each in findings if each.id not in accepted]
            accepted |= heirs(orphans, unwaived, self._text_of(path), self._name)
        return _Judged(findings, accepted)

    def _own_silencer(self, finding: Finding, accepted: dict[str, Waiver]) -> Waiver | Suppression | None:
        comments = self._comments.get(finding.span.path, ())
        return accepted.get(finding.id) or next((c for c in comments if c.covers(finding.span, finding.code)), None)

    def _silencer_of_other_half(
        self, finding: Finding, judged: Callable[[str, bool], _Judged]
    ) -> Waiver | Suppression | None:
        """A disagreement between the user's own documents is marked on both sides, and accepted on either."""
        if not finding.related:
            return None
        there = finding.related[0].span
        self._opponents[there.path].add(finding.span.path)
        is_near, is_value = there.path == finding.span.path, finding.kind in (Kind.NUMERICAL, Kind.ATTRIBUTE)
        codes = self._codes.get((there.path, finding.span.path), set())
        may_be_waived = bool(codes) if is_value else finding.code in codes  # a value's halves may differ in code
        if not (may_be_waived or (is_near and finding.mirror) or self._has_comment_at(there)):
            return None  # without the cost of judging the other file
        others, accepted = judged(there.path, is_value and not is_near)
        silencers = (self._own_silencer(other, accepted) for other in others if _are_halves(finding, other))
        return next(filter(None, silencers), None)

    def _has_comment_at(self, span: Span) -> bool:
        return any(each.start <= span.end and span.start < each.end for each in self._comments.get(span.path, ()))

    def _waiver(self, finding: Finding, reason: str) -> Waiver:
        text = self._text_of(finding.span.path)
        return Waiver(
            file=self._name(finding.span.path),
            id=finding.id,
            code=finding.code,
            text=" ".join(text[finding.span.start : finding.span.end].split()),
            against=self._name(finding.related[0].span.path) if finding.related else "",
            reason=reason,
            message=finding.message,
        )

    def _name(self, path: str) -> str:
        return os.path.relpath(path, self._root).replace(os.sep, "/")

    def _path(self, name: str) -> str:
        return os.path.normpath(self._root / name)


def _are_halves(one: Finding, other: Finding) -> bool:
    if other.span != one.related[0].span or not (one.mirror or other.mirror):
        return False
    repeats = one.mirror and one.code == other.code and one.fixes == other.fixes != ()  # as the uses of a variable do
    return repeats or any(related.span == one.span for related in other.related[:1])
