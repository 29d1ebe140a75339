"""Findings as protocol types."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.positions import position_at
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding, Fix, Related, Severity
from coherence_ls.project.project import Project

SOURCE = "coherence"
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
            source=SOURCE,
            related_information=related or None,
            data={"id": finding.id},
        )

    def quick_fix(self, finding: Finding, fix: Fix) -> types.CodeAction:
        changes: dict[str, list[types.TextEdit]] = {}
        for edit in fix.edits:
            changes.setdefault(self.uri(edit.span.path), []).append(types.TextEdit(self.range(edit.span), edit.text))
        return types.CodeAction(
            title=fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[self.diagnostic(finding)],
            is_preferred=fix.safe,  # editors apply a preferred fix without asking
            edit=types.WorkspaceEdit(changes=changes),
        )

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
