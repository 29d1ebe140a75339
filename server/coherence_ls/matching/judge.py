"""Keep a verdict for every statement, and judge again only those that an edit can have changed."""

from collections import defaultdict
from typing import NamedTuple

from coherence_ls.matching.candidates import Candidate
from coherence_ls.matching.disputes import Claims, Contest, Dispute, agreement, contest, dispute
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.hearing import Hearing
from coherence_ls.matching.index import Changes, File, Index, SetAsideError
from coherence_ls.matching.lessons import Lessons


class Verdict(NamedTuple):
    dispute: Dispute
    confidence: float


class _Docket:
    """One document's statements against one pool."""

    def __init__(self) -> None:
        self.unheard: set[Entry] = set()
        self.hearings: dict[Entry, Hearing] = {}
        self.contests: dict[Entry, Contest] = {}
        self.claims = Claims()
        self.verdicts: dict[Entry, Verdict] = {}

    def record(self, stated: Entry, candidates: list[Candidate]) -> None:
        self.claims.renew(stated, candidates)
        self.verdicts.pop(stated, None)
        if contested := contest(stated, candidates):
            self.contests[stated] = contested
        else:
            self.contests.pop(stated, None)

    def decide(self, lessons: Lessons) -> None:
        verdicts, claims = self.verdicts, self.claims
        if not claims.changed and len(verdicts) == len(self.contests):
            return
        disputes = [
            dispute(stated, found, claims)
            for stated, found in self.contests.items()
            if stated not in verdicts or claims.bear_on(stated, found.against.entry)
        ]
        if new := [d for d in disputes if d.stated not in verdicts or verdicts[d.stated].dispute != d]:
            verdicts.update((d.stated, Verdict(d, p)) for d, p in zip(new, lessons.confidences(new), strict=True))
        claims.changed.clear()


class Judge:
    """`binding` chooses between the standards (True) and the user's own documents."""

    def __init__(self) -> None:
        self.index = Index()
        self.lessons = Lessons()
        self._dockets: defaultdict[tuple[str, bool], _Docket] = defaultdict(_Docket)
        self._stale: set[str] = set()
        self._holders: defaultdict[Entry, set[Entry]] = defaultdict(set)  # who has looked at a document's statement
        self._failures: dict[tuple[Entry, bool], Exception] = {}  # of the statements that are left unjudged

    def failures(self) -> dict[str, Exception]:
        """The files that were judged only in part, or not at all."""
        return {entry.path: error for (entry, _), error in self._failures.items()} | self.index.failures

    def update(self, path: str, file: File | None) -> None:
        self.index.update(path, file)
        self._stale.add(path)

    def teach(self, lessons: Lessons) -> None:
        self.lessons = lessons
        for (path, _), docket in self._dockets.items():
            docket.unheard.update(docket.hearings)
            docket.verdicts.clear()
            self._stale.add(path)

    def entries(self, path: str) -> list[Entry]:
        self._settle()
        return self.index.entries(path)

    def stale(self) -> set[str]:
        """The files whose verdicts may have changed since this was last asked."""
        self._settle()
        stale, self._stale = self._stale, set()
        return stale

    def verdicts(self, path: str, binding: bool) -> dict[Entry, Verdict]:
        return self._heard(path, binding).verdicts

    def contests(self, path: str, binding: bool) -> dict[Entry, Contest]:
        return self._heard(path, binding).contests

    def contest(self, stated: Entry, binding: bool) -> Contest | None:
        """Without hearing the rest of its document, as a verdict must."""
        self._settle()
        docket = self._dockets[stated.path, binding]
        if stated in docket.unheard:
            docket.unheard.remove(stated)
            self._hear(stated, docket, binding)
        return docket.contests.get(stated)

    def candidates(self, stated: Entry, binding: bool) -> list[Candidate]:
        hearing = self._heard(stated.path, binding).hearings.get(stated)
        return hearing.candidates if hearing else []

    def agreement(self, stated: Entry) -> Candidate | None:
        return agreement(self.candidates(stated, True)) or agreement(self.candidates(stated, False))

    def _heard(self, path: str, binding: bool) -> _Docket:
        self._settle()
        docket = self._dockets[path, binding]
        while docket.unheard:
            self._hear(docket.unheard.pop(), docket, binding)
        docket.decide(self.lessons)
        return docket

    def _hear(self, stated: Entry, docket: _Docket, binding: bool) -> None:
        self._failures.pop((stated, binding), None)
        hearing = docket.hearings.get(stated) or docket.hearings.setdefault(stated, Hearing(stated, binding))
        before = set() if binding else hearing.references
        try:
            if hearing.hold(self.index, self.lessons):
                docket.record(stated, hearing.candidates)
        except Exception as error:
            self._release(stated, before)
            self._drop(stated, binding)
            self._failures[stated, binding] = error
            return
        if not binding and (after := hearing.references) != before:
            self._release(stated, before - after)
            for reference in after - before:
                self._holders[reference].add(stated)

    def _settle(self) -> None:
        while not self.index.settled:
            try:
                self._take_in(self.index.settle())
            except SetAsideError:
                self._stale.update(path for path, _ in self._dockets)
                for table in (self._dockets, self._holders, self._failures):
                    table.clear()

    def _take_in(self, changes: Changes) -> None:
        for entry in (*changes.gone, *changes.written):
            for binding in (True, False):
                self._drop(entry, binding)
            self._stale.add(entry.path)
        for entry in (*changes.gone, *changes.written):
            for holder in self._holders.pop(entry, ()):
                self._dockets[holder.path, False].hearings[holder].forget(entry)
                changes.affected.add(holder)
        for entry in changes.written:
            self._dockets[entry.path, True].unheard.add(entry)
            changes.affected.update(e for e in self.lessons.partners(entry, self.index) if e.standard is None)
        for entry in changes.affected.union(changes.written).difference(changes.gone):
            self._dockets[entry.path, False].unheard.add(entry)
            self._stale.add(entry.path)

    def _drop(self, stated: Entry, binding: bool) -> None:
        docket = self._dockets[stated.path, binding]
        docket.unheard.discard(stated)
        self._failures.pop((stated, binding), None)
        if hearing := docket.hearings.pop(stated, None):
            self._release(stated, hearing.references)
            docket.record(stated, [])

    def _release(self, stated: Entry, references: set[Entry]) -> None:
        for reference in references:
            if reference in self._holders:
                self._holders[reference].discard(stated)
