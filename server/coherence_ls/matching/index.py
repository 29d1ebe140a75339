"""All the statements of a project, kept in step with its files."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from zlib import crc32

from msgspec import msgpack

from coherence_ls.extract.lexicon import lexicon
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.pool import Pool
from coherence_ls.matching.profile import Profile
from coherence_ls.matching.weights import WordWeights
from coherence_ls.model.document import Block
from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Force, Statement, Term

File = tuple[Facts, str, int | None]  # its facts, its name, and its rank among the standards
_Group = tuple[Block, tuple[Statement, ...], int]  # a block, its statements, and which of its copies it is

_IDLE = frozenset({Force.EXAMPLE, Force.FORMER})
_STANDARDS_CROWD, _DOCUMENTS_CROWD = 400, 40


class Index:
    def __init__(self) -> None:
        self._files: dict[str, File] = {}
        self._pending: set[str] = set()
        self._standards_changed = False
        self._groups: defaultdict[str, dict[_Group, list[Entry]]] = defaultdict(dict)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.standards, self.documents = Pool(_STANDARDS_CROWD), Pool(_DOCUMENTS_CROWD)
        standards = (facts for facts, _, rank in self._files.values() if rank is not None)
        weights = WordWeights(found.term for facts in standards for block in facts.statements for found in block)

        @lru_cache(maxsize=4096)
        def profile(term: Term, language: str) -> Profile:
            return Profile(term, weights, lexicon(language))

        self._profile = profile

    def update(self, path: str, file: File | None) -> None:
        """Take in a file, or forget it. The work waits for `settle`."""
        for known in (self._files.pop(path, None), file):
            self._standards_changed |= known is not None and known[2] is not None
        if file:
            self._files[path] = file
        self._pending.add(path)

    @property
    def settled(self) -> bool:
        return not self._pending

    def settle(self) -> tuple[list[Entry], list[Entry], set[Entry]]:
        """Apply the updates. Gives the documents' entries that are gone, are new, and must search the documents again."""
        gone: list[Entry] = []
        if self._standards_changed:  # the weights of the words change with them
            gone = [entry for path in self._groups for entry in self.entries(path) if entry.standard is None]
            self._groups.clear()
            self._start_afresh()
            self._pending, self._standards_changed = set(self._files), False
        added: list[Entry] = []
        while self._pending:
            self._apply(self._pending.pop(), gone, added)
        return gone, [entry for entry in added if entry.standard is None], self.documents.affected()

    def entries(self, path: str) -> Iterator[Entry]:
        return (entry for group in self._groups.get(path, {}).values() for entry in group)

    def _apply(self, path: str, gone: list[Entry], added: list[Entry]) -> None:
        old = self._groups.pop(path, {})
        if path in self._files:
            facts = self._files[path][0]
            copies: Counter[tuple[Block, tuple[Statement, ...]]] = Counter()
            for number, statements in enumerate(facts.statements):
                if statements:
                    content = facts.document.blocks[number], statements
                    copies[content] += 1
                    key = *content, copies[content]
                    if (group := old.pop(key, None)) is None:
                        group = self._enter(path, key)
                        added += group
                    self._groups[path][key] = group
                    for entry in group:
                        entry.block = number
        for group in old.values():
            gone += group
            for entry in group:
                self.documents.remove(entry)
                self.documents.forget(entry)
                self.standards.forget(entry)

    def _enter(self, path: str, key: _Group) -> list[Entry]:
        facts, name, rank = self._files[path]
        block, statements, copy = key
        digest = crc32(block.text.encode(errors="replace"))
        group: list[Entry] = []
        for statement in statements:
            if statement.force not in _IDLE:
                order = name, crc32(msgpack.encode(statement), digest), copy
                entry = Entry(statement, path, facts.language, rank, order, siblings=group)
                entry.profile = self._profile(statement.term, facts.language)
                (self.documents if rank is None else self.standards).add(entry)
                group.append(entry)
        return group
