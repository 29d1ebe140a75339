"""A pool whose statements are being edited. It knows who must search again after a change."""

from collections import defaultdict
from collections.abc import Callable

from coherence_ls.matching.entry import Entry
from coherence_ls.matching.pool import Hit, Key, Pool, Postings, distinctness, is_slip, keys_of, slip_key, words_of


class LivePool(Pool):
    def __init__(self, crowd: int) -> None:
        super().__init__(crowd)
        self._shown: dict[Key, Postings | None] = {}  # what each key gave when it was looked up
        self._askers: dict[Key, set[Entry]] = {}
        self._asked: defaultdict[Entry, list[Key]] = defaultdict(list)
        self._slip_keys: dict[Entry, Key | None] = {}  # which change with each digit, while the other keys do not
        self._touched: set[Key] = set()

    def add(self, entry: Entry) -> None:
        super().add(entry)
        if self._shown:
            self._touched.update(key for key, _ in keys_of(entry) if key in self._shown)

    def remove(self, entry: Entry) -> None:
        for key, _ in keys_of(entry):
            del self._entries[key][entry]
            if not self._entries[key]:
                del self._entries[key]
            if key in self._shown:
                self._touched.add(key)

    def forget(self, asker: Entry) -> None:
        super().forget(asker)
        self._slip_keys.pop(asker, None)
        for key in self._asked.pop(asker, ()):
            self._withdraw(key, asker)

    def affected(self) -> set[Entry]:
        """Those whose search may now find something else."""
        askers: set[Entry] = set()
        moved: defaultdict[Entry, set[Entry]] = defaultdict(set)  # for an asker, those whose scores have changed
        for key in self._touched & self._shown.keys():
            old, new = self._shown[key], self._copy(key)
            if new == old:
                continue
            self._shown[key] = new
            if is_slip(key):
                askers |= self._askers[key]
                continue
            differing = {entry for entry, _ in old.items() ^ new.items()} if old and new else set()
            for asker in self._askers[key]:
                if old and new and distinctness(old, asker) == distinctness(new, asker):
                    moved[asker] |= differing
                else:
                    self._rankings.pop(asker, None)
                    askers.add(asker)
        words = {entry: words_of(entry) for entry in set().union(*moved.values())}
        for asker in moved.keys() & self._rankings.keys():
            if any(self._rankings[asker].is_upset_by(entry, words[entry]) for entry in moved[asker]):
                del self._rankings[asker]
                askers.add(asker)
        self._touched.clear()
        return askers

    def search(self, asker: Entry, count: int, admits: Callable[[Entry], bool]) -> list[Hit]:
        earlier, key = self._slip_keys.get(asker), slip_key(asker)
        if earlier and earlier != key:
            self._asked[asker].remove(earlier)
            self._withdraw(earlier, asker)
        hits = super().search(asker, count, admits)
        self._slip_keys[asker] = key
        return hits

    def _look_up(self, key: Key, asker: Entry) -> Postings | None:
        if (askers := self._askers.get(key)) is None:
            askers = self._askers[key] = set()
            self._shown[key] = self._copy(key)
        if asker not in askers:
            askers.add(asker)
            self._asked[asker].append(key)
        return self._shown[key]

    def _copy(self, key: Key) -> Postings | None:
        postings = self._postings(key)
        return postings if postings is None else dict(postings)

    def _withdraw(self, key: Key, asker: Entry) -> None:
        self._askers[key].remove(asker)
        if not self._askers[key]:
            del self._askers[key], self._shown[key]
