"""Weigh one statement against one pool, and remember what was learnt of each reference."""

from msgspec import Struct

from coherence_ls.matching.candidates import Candidate, admits, candidate, in_company, shipped_weights, shortlist
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.evidence import signs
from coherence_ls.matching.index import Index
from coherence_ls.matching.lessons import Lessons
from coherence_ls.matching.pool import Hit

_NEGLIGIBLE = -7.0  # log-odds below which a candidate can change nothing


class _Weighed(Struct, gc=False):
    hit: Hit
    alone: Candidate
    in_company: Candidate


class Hearing:
    """It holds until its statement is rewritten. A reference that is rewritten must be forgotten."""

    __slots__ = ("_admitted", "_binding", "_stated", "_weighed", "candidates")

    def __init__(self, stated: Entry, binding: bool) -> None:
        self.candidates: list[Candidate] = []
        self._stated, self._binding = stated, binding
        self._admitted: dict[Entry, bool] = {}
        self._weighed: dict[Entry, _Weighed] = {}

    @property
    def references(self) -> set[Entry]:
        """All that it has looked at. An edit may also lift what kept one off the shortlist."""
        return self._admitted.keys() | self._weighed.keys()

    def forget(self, reference: Entry) -> None:
        self._admitted.pop(reference, None)
        self._weighed.pop(reference, None)

    def hold(self, index: Index, lessons: Lessons) -> bool:
        """Bring the candidates up to date. False if they are as they were."""
        stated, known = self._stated, self._admitted
        self._admitted = admitted = {}

        def is_admitted(other: Entry) -> bool:
            admitted[other] = answer = known[other] if other in known else admits(stated, other, index)
            return answer

        hits = lessons.shortlist(stated, shortlist(stated, index, self._binding, is_admitted), index, self._binding)
        self._weighed = {hit.entry: self._weigh(hit) for hit in hits}
        found = lessons.candidates(stated, [each.in_company for each in self._weighed.values()])
        found = [each for each in found if each.likeness > _NEGLIGIBLE]
        if found == self.candidates:
            return False
        self.candidates = found
        return True

    def _weigh(self, hit: Hit) -> _Weighed:
        stated, known = self._stated, self._weighed.get(hit.entry)
        if known and known.hit == hit:
            return known
        weights = shipped_weights()
        alone = known.alone if known else candidate(stated, hit.entry, signs(stated, hit.entry), weights)
        return _Weighed(hit, alone, in_company(stated, alone, hit, weights))
