"""A person's word on a pair. It keeps text and context, which every release reads afresh, and no numbers."""

import hashlib
from enum import StrEnum
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, structs

from coherence_ls import knowledge
from coherence_ls.extract.context import contexts
from coherence_ls.extract.facts import statements_in
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.lessons import Key
from coherence_ls.model.context import Context
from coherence_ls.model.document import Block, BlockKind, Cell
from coherence_ls.model.facts import Facts
from coherence_ls.model.parameter import Parameter
from coherence_ls.model.statement import Statement

_Part = TypeVar("_Part", bound=Struct)


class Opinion(StrEnum):
    DIFFERENT = "different"  # not the same thing
    FAULT = "fault"  # a real fault
    SAME = "same"  # the same thing, so their words mean the same


class Passage(Struct, frozen=True, omit_defaults=True):
    """A value in its paragraph, item or cell. Of a name, only `file` and `value` are kept."""

    file: str
    value: str
    text: str = ""
    start: int = 0  # of the value, in the text
    language: str = ""
    is_standard: bool = False
    kind: str = BlockKind.PARAGRAPH.value
    title_end: int = 0
    context: dict[str, Any] = {}
    cell: dict[str, Any] | None = None
    parameter: dict[str, Any] | None = None

    @classmethod
    def of(cls, entry: Entry, facts: Facts) -> "Passage":
        block, statement = facts.document.blocks[entry.block], entry.statement
        context = contexts(facts.document, facts.language)[entry.block]
        return cls(
            entry.name,
            statement.text,
            block.text,
            statement.value.start,
            facts.language,
            entry.standard is not None,
            block.kind.value,
            block.title_end,
            {name: value for name, value in structs.asdict(context).items() if value},
            structs.asdict(block.cell) if block.cell else None,
            structs.asdict(block.parameter) if block.parameter else None,
        )

    def statements(self) -> list[Statement]:
        """As this release understands the value: several if its term has several names, none if it is not read."""
        if self.language not in knowledge.languages():
            return []
        try:
            cell = _restored(Cell, self.cell) if self.cell else None
            parameter = _restored(Parameter, self.parameter) if self.parameter else None
            block = Block(BlockKind(self.kind), self.text, (), title_end=self.title_end, cell=cell, parameter=parameter)
            context = _restored(Context, self.context)
        except (TypeError, ValueError, msgspec.ValidationError):
            return []
        found = statements_in(block, context, self.language)
        return [
            each for each in found if each.value.start < self.start + len(self.value) and self.start < each.value.end
        ]

    def topics(self) -> list[Key]:
        return [Key.of(self.file, statement) for statement in self.statements()]

    @property
    def identity(self) -> str:
        """The same whatever the value is."""
        rest = self.text[: self.start] + self.text[self.start + len(self.value) :]
        return msgspec.json.encode([self.file, rest, self.context]).decode() if self.text else self.value.lower()


class Feedback(Struct, frozen=True):
    id: str  # of the pair, in either order
    opinion: Opinion
    stated: Passage
    reference: Passage

    @classmethod
    def on(cls, stated: Passage, reference: Passage, opinion: Opinion) -> "Feedback":
        both = "\0".join(sorted((stated.identity, reference.identity)))
        return cls(hashlib.blake2b(both.encode(), digest_size=6).hexdigest(), opinion, stated, reference)

    @property
    def file(self) -> str:
        return self.stated.file

    @property
    def is_on_names(self) -> bool:
        return not self.stated.text

    @property
    def says_same(self) -> bool:
        return self.opinion is not Opinion.DIFFERENT


def _restored(kind: type[_Part], stored: dict[str, Any]) -> _Part:
    """By the names of the fields, so that a later release may add some and drop others."""
    fields = (field for field in structs.fields(kind) if field.name in stored)
    return kind(**{field.name: msgspec.convert(stored[field.name], field.type) for field in fields})
