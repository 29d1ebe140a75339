"""Keep a verdict for every statement, and judge again only those that an edit can have changed."""

from collections import defaultdict
from typing import NamedTuple

from coherence_ls.matching.candidates import Candidate, Weights, candidate, in_company, shipped_weights, shortlist
from coherence_ls.matching.disputes import Claims, Contest, Dispute, agreement, contest, dispute
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.evidence import signs
from coherence_ls.matching.index import Changes, File, Index, SetAsideError
from coherence_ls.matching.lessons import Lessons
from coherence_ls.matching.pool import Hit

_NEGLIGIBLE = -7.0  # log-odds below which a candidate can change nothing


class Verdict(NamedTuple):
    dispute: Dispute
    confidence: float


class _Docket:
    """One document's statements against one pool."""

    def __init__(self) -> None:
        self.unheard: set[Entry] = set()
        self.weighed: dict[Entry, dict[Entry, Candidate]] = {}
        self.candidates: dict[Entry, list[Candidate]] = {}
        self.contests: dict[Entry, Contest] = {}
        self.claims = Claims()
        self.verdicts: dict[Entry, Verdict] = {}
        self.decided = True

    def hear(self, stated: Entry, hits: list[Hit], weights: Weights, lessons: Lessons) -> None:
        known = self.weighed.get(stated, {})
        self.drop(stated)
        self.weighed[stated] = pairs = {
            entry: known.get(entry) or candidate(stated, entry, signs(stated, entry), weights) for entry, _, _ in hits
        }
        found = lessons.candidates(stated, [in_company(stated, pairs[hit.entry], hit, weights) for hit in hits])
        self.candidates[stated] = found = [each for each in found if each.likeness > _NEGLIGIBLE]
        self.claims.add(stated, found)
        if contested := contest(stated, found):
            self.contests[stated] = contested

    def drop(self, stated: Entry) -> None:
        self.claims.remove(stated)
        self.candidates.pop(stated, None)
        self.weighed.pop(stated, None)
        self.contests.pop(stated, None)
        self.verdicts.pop(stated, None)
        self.decided = False

    def decide(self, lessons: Lessons) -> None:
        disputes = [dispute(stated, found, self.claims) for stated, found in self.contests.items()]
        old = self.verdicts
        self.verdicts = {d.stated: old[d.stated] for d in disputes if d.stated in old and old[d.stated].dispute == d}
        if new := [d for d in disputes if d.stated not in self.verdicts]:
            confidences = lessons.confidences(new)
            self.verdicts.update((d.stated, Verdict(d, p)) for d, p in zip(new, confidences, strict=True))
        self.decided = True


class Judge:
    """`binding` chooses between the standards (True) and the user's own documents."""

    def __init__(self) -> None:
        self.index = Index()
        self.lessons = Lessons()
        self._dockets: defaultdict[tuple[str, bool], _Docket] = defaultdict(_Docket)
        self._stale: set[str] = set()
        self._holders: defaultdict[Entry, set[Entry]] = defaultdict(set)  # who has shortlisted a document's statement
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
            docket.unheard.update(docket.weighed)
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
        return self._heard(stated.path, binding).candidates.get(stated, [])

    def agreement(self, stated: Entry) -> Candidate | None:
        return agreement(self.candidates(stated, True)) or agreement(self.candidates(stated, False))

    def _heard(self, path: str, binding: bool) -> _Docket:
        self._settle()
        docket = self._dockets[path, binding]
        while docket.unheard:
            self._hear(docket.unheard.pop(), docket, binding)
        if not docket.decided:
            docket.decide(self.lessons)
        return docket

    def _hear(self, stated: Entry, docket: _Docket, binding: bool) -> None:
        self._release(stated, docket)
        self._failures.pop((stated, binding), None)
        try:
            hits = self.lessons.shortlist(stated, shortlist(stated, self.index, binding), self.index, binding)
            docket.hear(stated, hits, shipped_weights(), self.lessons)
        except Exception as error:
            docket.drop(stated)
            self._failures[stated, binding] = error
            return
        for hit in () if binding else hits:
            self._holders[hit.entry].add(stated)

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
            for docket in (self._dockets[entry.path, True], self._dockets[entry.path, False]):
                self._release(entry, docket)
                docket.drop(entry)
                docket.unheard.add(entry)
            self._stale.add(entry.path)
        for entry in (*changes.gone, *changes.written):
            for holder in self._holders.pop(entry, ()):
                del self._dockets[holder.path, False].weighed[holder][entry]
                changes.affected.add(holder)
        for entry in changes.written:
            changes.affected.update(e for e in self.lessons.partners(entry, self.index) if e.standard is None)
        for entry in changes.affected:
            self._dockets[entry.path, False].unheard.add(entry)
            self._stale.add(entry.path)
        for entry in changes.gone:
            for binding in (True, False):
                self._dockets[entry.path, binding].unheard.discard(entry)
                self._failures.pop((entry, binding), None)

    def _release(self, stated: Entry, docket: _Docket) -> None:
        for reference in docket.weighed.get(stated, ()):
            if reference in self._holders:
                self._holders[reference].discard(stated)
