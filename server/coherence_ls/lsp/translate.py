"""Findings as protocol types."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import cleandoc
from pathlib import Path

from lsprotocol import types

from coherence_ls.checks.registry import CHECKS
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.positions import position_at
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Edit, Finding, Related, Severity
from coherence_ls.project import renditions
from coherence_ls.project.project import Project
from coherence_ls.project.writing import line_end

SOURCE = "coherence"
RELATED, DESCRIPTION = "related_information", "code_description_support"  # as the capabilities are named
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


@dataclass(frozen=True)
class Translator:
    project: Project
    buffers: Mapping[str, Buffer]
    encoding: str
    declined: Collection[str] = ()

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(self.location(other.span), self._note(other))
            for other in finding.related
        ]
        return types.Diagnostic(
            range=self.range(finding.span),
            message=finding.message,
            severity=_SEVERITIES[finding.severity],
            code=finding.code,
            code_description=None if DESCRIPTION in self.declined else _description(finding.code),
            source=SOURCE,
            related_information=None if RELATED in self.declined else related or None,
            data={"id": finding.id},
        )

    def can_place(self, edit: Edit) -> bool:
        """Not in unsaved text that the project knows only from disk, as it does an included file that it excludes."""
        buffer = self.buffers.get(edit.span.path)
        return not buffer or self.project in buffer.holders or buffer.text == self.project.text(buffer.path)

    def workspace_edit(self, edits: Iterable[Edit], with_versions: bool) -> types.WorkspaceEdit:
        """With versions, an editor refuses the edit if a document has changed meanwhile."""
        by_path: dict[str, list[types.TextEdit]] = {}
        for edit in dict.fromkeys(edits):  # the same edit twice would overlap itself
            by_path.setdefault(edit.span.path, []).append(self._text_edit(edit))
        if not with_versions:
            return types.WorkspaceEdit(changes={self.uri(path): found for path, found in by_path.items()})
        changes = [types.TextDocumentEdit(self._identifier(path), found) for path, found in by_path.items()]
        return types.WorkspaceEdit(document_changes=changes)

    def _text_edit(self, edit: Edit) -> types.TextEdit:
        """A line that it adds ends as the others do. Not every editor sees to that."""
        text = re.sub(r"\r?\n", lambda _: line_end(self.project.text(edit.span.path)), edit.text)
        return types.TextEdit(self.range(edit.span), text)

    def _identifier(self, path: str) -> types.OptionalVersionedTextDocumentIdentifier:
        version = self.buffers[path].version if path in self.buffers else None
        return types.OptionalVersionedTextDocumentIdentifier(uri=self.uri(path), version=version)

    def _note(self, related: Related) -> str:
        where = self.project.where(related.span)
        return f"{related.message} ({where})" if where and where != related.message else related.message

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.path), self.range(span))

    def uri(self, path: str) -> str:
        return self.buffers[path].uri if path in self.buffers else Path(self.project.viewable(path)).as_uri()

    def range(self, span: Span) -> types.Range:
        buffer = self.buffers.get(span.path)
        lines = buffer.lines if buffer and self.project in buffer.holders else self.project.lines(span.path)
        return types.Range(position_at(lines, span.start, self.encoding), position_at(lines, span.end, self.encoding))


@cache
def _description(code: str) -> types.CodeDescription | None:
    """The code's page is put in the cache folder, so that the link works offline and fits this release."""
    if code not in CHECKS:
        return None
    page = renditions.save(code, f"# {code}\n\n{cleandoc(CHECKS[code].documentation or '')}\n")
    return types.CodeDescription(Path(page).as_uri()) if page != code else None
