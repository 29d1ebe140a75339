"""A document that is open in the editor."""

from dataclasses import dataclass, field

from lsprotocol import types

from coherence_ls.lsp.positions import offset_at
from coherence_ls.model.lines import LineIndex
from coherence_ls.project.project import Project


@dataclass(eq=False)
class Buffer:
    uri: str  # as the client spells it
    path: str
    version: int
    lines: LineIndex
    home: Project | None = None  # the project that judges it; None while the configuration is broken
    holders: list[Project] = field(default_factory=list)  # all that read it: projects may share a standard

    @property
    def text(self) -> str:
        return self.lines.text

    def apply(self, change: types.TextDocumentContentChangeEvent, encoding: str) -> None:
        text = change.text
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(offset_at(self.lines, at, encoding) for at in (change.range.start, change.range.end))
            text = self.text[:start] + text + self.text[end:]
        self.lines = LineIndex(text)
