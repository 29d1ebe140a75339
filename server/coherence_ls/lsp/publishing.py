"""Keep what the editor shows up to date: diagnostics, and messages about what could not be checked."""

from dataclasses import dataclass, field
from itertools import count

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.settings import Settings
from coherence_ls.lsp.translate import SOURCE, Translator
from coherence_ls.lsp.workspace import Workspace
from coherence_ls.model.finding import Finding, Severity
from coherence_ls.project.problem import Problem
from coherence_ls.project.project import Project

NOTHING = "0"  # the id of every report with no diagnostics
_PROBLEMS_SHOWN = 3  # at a time; the rest go to the log


@dataclass
class Report:
    """The diagnostics of one file."""

    uri: str
    version: int | None = None  # None if it is closed
    diagnostics: list[types.Diagnostic] = field(default_factory=list)
    id: str = NOTHING  # changes with the diagnostics
    points_at: set[str] = field(default_factory=set)  # the files of its related locations


class Publisher:
    def __init__(self, server: LanguageServer, workspace: Workspace) -> None:
        self.settings = Settings()
        self.is_pulled = False  # the client asks for diagnostics, so none is ever pushed
        self.declined: set[str] = set()  # the fields of a diagnostic that the client does not take
        self.reports: dict[str, Report] = {}  # by path: of the open files, and of the closed ones with findings
        self._server = server
        self._workspace = workspace
        self._ids = count(1)
        self._has_news = False
        self._problems: set[Problem] = set()

    @property
    def encoding(self) -> str:
        return self._server.workspace.position_encoding or types.PositionEncodingKind.Utf16

    def findings(self, buffer: Buffer) -> list[Finding]:
        return self._shown(self._workspace.findings(buffer))

    def translator(self, buffer: Buffer) -> Translator:
        """For a buffer that has a project."""
        assert buffer.home
        return self._translator(buffer.home)

    def publish(self, path: str) -> None:
        """Send a file's diagnostics, unless the editor has these already."""
        old, new = self.reports.get(path), self.report(path)
        if self.is_pulled:
            self._has_news |= (old.id if old else NOTHING) != (new.id if new else NOTHING)
            return
        if old and (not new or old.uri != new.uri):
            self._push(Report(old.uri))
        if new and (not old or (old.uri, old.version, old.id) != (new.uri, new.version, new.id)):
            self._push(new)

    def report(self, path: str) -> Report | None:
        """Bring a file's report up to date. A closed file with nothing to show has none."""
        buffer, old = self._workspace.buffers.get(path), self.reports.pop(path, None)
        project = (
            buffer.home if buffer else self._workspace.home_of_closed(path) if self.settings.closed_files else None
        )
        findings = self.findings(buffer) if buffer else self._shown(project.findings(path)) if project else []
        if project and findings:
            translator = self._translator(project)
            diagnostics = list(map(translator.diagnostic, findings))
            id_ = old.id if old and old.diagnostics == diagnostics else str(next(self._ids))
            others = {related.span.path for finding in findings for related in finding.related}
            version = buffer.version if buffer else None
            self.reports[path] = Report(translator.uri(path), version, diagnostics, id_, others)
        elif buffer:
            self.reports[path] = Report(buffer.uri, buffer.version)
        return self.reports.get(path)

    def ask_for_a_pull(self) -> None:
        """If any report has changed that the client did not ask for."""
        if self._has_news:
            self._has_news = False
            self._server.workspace_diagnostic_refresh(None)

    def outdated(self) -> set[str]:
        """The files whose findings may have changed, or whose related locations may have moved."""
        stale = set[str]().union(*(project.stale() for project in self._workspace.projects.values()))
        return stale | {path for path, report in self.reports.items() if not stale.isdisjoint(report.points_at)}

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
        self.show(message, types.MessageType.Error)

    def show(self, message: str, level: types.MessageType = types.MessageType.Info) -> None:
        # Some editors make a link of "[words](address)" in a message, which may quote a document.
        self._server.window_show_message(types.ShowMessageParams(level, f"{SOURCE}: {message}".replace("](", "] (")))

    def _translator(self, project: Project) -> Translator:
        return Translator(project, self._workspace.buffers, self.encoding, self.declined)

    def _shown(self, findings: list[Finding]) -> list[Finding]:
        return [found for found in findings if self.settings.hints or found.severity != Severity.HINT]

    def _push(self, report: Report) -> None:
        params = types.PublishDiagnosticsParams(report.uri, report.diagnostics, report.version)
        self._server.text_document_publish_diagnostics(params)
