"""All the statements of a project, kept in step with its files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from coherence_ls.extract.lexicon import lexicon
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.kinship import Family, outline
from coherence_ls.matching.live_pool import LivePool
from coherence_ls.matching.pool import Pool
from coherence_ls.matching.profile import Profile
from coherence_ls.matching.weights import WordWeights
from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import NEVER_COMPARED, Statement, Term

_STANDARDS_CROWD, _DOCUMENTS_CROWD = 400, 40


class File(NamedTuple):
    facts: Facts
    name: str
    standard: int | None  # its rank among the standards


class _Group(NamedTuple):
    """One block's statements, and the entries of those that claim something."""

    statements: tuple[Statement, ...]
    entries: list[Entry]


@dataclass
class Changes:
    """Among the entries of the user's documents."""

    gone: list[Entry] = field(default_factory=list)
    written: list[Entry] = field(default_factory=list)  # new, with a new statement, or with new kin
    affected: set[Entry] = field(default_factory=set)  # a search of the documents may give them another result


class SetAsideError(Exception):
    """A file could not be indexed. The next `settle` starts afresh without it, and all earlier entries are void."""


class Index:
    def __init__(self) -> None:
        self.files: dict[str, File] = {}
        self.failures: dict[str, Exception] = {}  # of the files that are set aside until they change
        self.family = Family()
        self._synonyms: Sequence[Sequence[str]] = ()
        self._pending: set[str] = set()
        self._standards_changed = False
        self._groups: dict[str, list[_Group]] = {}
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.standards, self.documents = Pool(_STANDARDS_CROWD), LivePool(_DOCUMENTS_CROWD)
        standards = (file.facts for file in self.files.values() if file.standard is not None)
        weights = WordWeights(found.term for facts in standards for block in facts.statements for found in block)

        @cache
        def synonyms(language: str) -> Mapping[str, list[str]]:
            words = lexicon(language)
            return words.synonyms | words.equivalents(self._synonyms, words.synonyms)

        @lru_cache(maxsize=512)
        def profile(term: Term, language: str) -> Profile:
            return Profile(term, weights, lexicon(language), synonyms(language))

        self.profile = profile

    def update(self, path: str, file: File | None) -> None:
        """Take in a file, or forget it. The work waits for `settle`."""
        self._standards_changed |= _as_standard(self.files.pop(path, None)) != _as_standard(file)
        self.failures.pop(path, None)
        if file:
            self.files[path] = file
        self._pending.add(path)

    def set_synonyms(self, groups: Sequence[Sequence[str]]) -> None:
        """Groups of terms that the project uses for one thing, beside those that the language has."""
        self._standards_changed |= groups != self._synonyms
        self._synonyms = groups

    @property
    def settled(self) -> bool:
        return not self._pending and not self._standards_changed

    def settle(self) -> Changes:
        changes = Changes()
        if self._standards_changed:  # the weights of the words change with them
            changes.gone = [entry for path in self._groups for entry in self.entries(path) if entry.standard is None]
            self._groups.clear()
            self._start_afresh()
            self._pending |= self.files.keys()
            self._standards_changed = False
        estranged: set[str] = set()
        while self._pending:
            path = self._pending.pop()
            try:
                self._apply(path, changes)
                file = self.files.get(path)
                estranged |= self.family.update(
                    path, outline(file.facts, file.name) if file and file.standard is None else None
                )
            except Exception as error:
                self._set_aside(path, error)
                raise SetAsideError from error
        changes.written += [entry for path in estranged for entry in self.entries(path)]
        changes.affected = self.documents.affected()
        return changes

    def _set_aside(self, path: str, error: Exception) -> None:
        """The pools may hold half of the file, so nothing in them is trusted."""
        if self.files.pop(path, None):
            self.failures[path] = error
        self._groups, self.family, self._standards_changed = {}, Family(), True

    def entries(self, path: str) -> list[Entry]:
        return [entry for group in self._groups.get(path, ()) for entry in group.entries]

    def _apply(self, path: str, changes: Changes) -> None:
        """Leave the blocks before and after the edit as they are, and rewrite the entries between, in order."""
        old, file = self._groups.pop(path, []), self.files.get(path)
        new = [(number, found) for number, found in enumerate(file.facts.statements if file else ()) if found]
        head, tail = _common_ends([group.statements for group in old], [found for _, found in new])
        replaced = old[head : len(old) - tail]
        spare = {entry: place for place, group in enumerate(replaced) for entry in group.entries}
        middle = [_Group(found, []) for _, found in new[head : len(new) - tail]]
        wanted = [
            (place, found)
            for place, group in enumerate(middle)
            for found in group.statements
            if found.force not in NEVER_COMPARED
        ]
        for entry, found in _paired(list(spare), wanted):
            if entry and file and found == (spare[entry], entry.statement) and entry.language == file.facts.language:
                middle[spare[entry]].entries.append(entry)  # a sentence beside the edited one
                continue
            if entry:
                self.documents.remove(entry)
            if found and file:
                middle[found[0]].entries.append(self._enter(entry, found[1], path, file, changes))
            elif entry:
                changes.gone.append(entry)
                self.documents.forget(entry)
                self.standards.forget(entry)
        if file:
            self._groups[path] = [*old[:head], *middle, *old[len(old) - tail :]]
            for group, (number, _) in zip(self._groups[path], new, strict=True):
                for entry in group.entries:
                    entry.block = number

    def _enter(self, entry: Entry | None, statement: Statement, path: str, file: File, changes: Changes) -> Entry:
        language = file.facts.language
        is_same = entry and (entry.statement.term, entry.language) == (statement.term, language)
        profile = entry.profile if entry and is_same else self.profile(statement.term, language)
        entry = entry or Entry(path, file.name, file.standard, language, 0, statement, profile)
        entry.rewrite(statement, profile, language)
        if file.standard is None:
            self.documents.add(entry)
            changes.written.append(entry)
        else:
            self.standards.add(entry)
        return entry


def _as_standard(file: File | None) -> object:
    """All that verdicts take from a standard. Typing in a sentence without a value leaves it as it is."""
    if file is None or file.standard is None:
        return None
    return file.standard, file.facts.language, list(filter(None, file.facts.statements))


def _paired(
    entries: list[Entry], places: list[tuple[int, Statement]]
) -> Iterator[tuple[Entry | None, tuple[int, Statement] | None]]:
    """Give each entry the statement that is most likely its own, keeping their order. Either may be left over."""
    old, new = ([s.term.label for s in found] for found in ([e.statement for e in entries], [s for _, s in places]))
    for change in Levenshtein.opcodes(old, new):
        yield from zip_longest(entries[change.src_start : change.src_end], places[change.dest_start : change.dest_end])


def _common_ends(old: list[tuple[Statement, ...]], new: list[tuple[Statement, ...]]) -> tuple[int, int]:
    """How many items are the same at the start, and how many more at the end."""
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    return head, next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
