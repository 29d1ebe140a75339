"""Keep what the editor shows up to date: diagnostics, and messages about what could not be checked."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.translate import SOURCE, Translator
from coherence_ls.lsp.workspace import Workspace
from coherence_ls.model.finding import Finding, Severity
from coherence_ls.project.problem import Problem

_PROBLEMS_SHOWN = 3  # at a time; the rest go to the log


class Publisher:
    def __init__(self, server: LanguageServer, workspace: Workspace) -> None:
        self.hints = False
        self._server = server
        self._workspace = workspace
        self._sent: dict[Buffer, types.PublishDiagnosticsParams] = {}
        self._pointed_at: dict[Buffer, set[str]] = {}  # the files of its related locations
        self._problems: set[Problem] = set()

    @property
    def encoding(self) -> str:
        return self._server.workspace.position_encoding or types.PositionEncodingKind.Utf16

    def findings(self, buffer: Buffer) -> list[Finding]:
        return [found for found in self._workspace.findings(buffer) if self.hints or found.severity != Severity.HINT]

    def translator(self, buffer: Buffer) -> Translator:
        """For a buffer that has findings."""
        assert buffer.home
        return Translator(buffer.home, self._workspace.buffers, self.encoding)

    def publish(self, buffer: Buffer) -> None:
        """Send a document's diagnostics, unless the editor has these already."""
        findings = self.findings(buffer)
        diagnostics = list(map(self.translator(buffer).diagnostic, findings)) if findings else []
        params = types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
        if params != self._sent.get(buffer):
            self._server.text_document_publish_diagnostics(params)
        self._sent[buffer] = params
        self._pointed_at[buffer] = {related.span.path for finding in findings for related in finding.related}

    def clear(self, buffer: Buffer) -> None:
        self._sent.pop(buffer, None)
        self._pointed_at.pop(buffer, None)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(buffer.uri, []))

    def outdated(self) -> set[str]:
        """The documents whose findings may have changed, or whose related locations may have moved."""
        stale = set[str]().union(*(project.stale() for project in self._workspace.projects.values()))
        return stale | {buffer.path for buffer, paths in self._pointed_at.items() if paths & stale}

    def show_problems(self) -> None:
        """Each is shown once for as long as it lasts."""
        known, self._problems = self._problems, self._workspace.problems()
        new = sorted(self._problems - known)
        for problem in new:
            self._server.window_log_message(types.LogMessageParams(types.MessageType.Error, str(problem)))
        for problem in new[:_PROBLEMS_SHOWN]:
            self.show_error(str(problem))
        if rest := new[_PROBLEMS_SHOWN:]:
            self.show_error(f"{len(rest)} more could not be checked: see the server's log")

    def show_error(self, message: str) -> None:
        self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"{SOURCE}: {message}"))
