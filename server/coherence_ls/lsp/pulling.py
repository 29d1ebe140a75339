"""Diagnostics for a client that asks for them."""

from lsprotocol import types

from coherence_ls.lsp.positions import path_of
from coherence_ls.lsp.publishing import NOTHING, Report
from coherence_ls.lsp.server import Server
from coherence_ls.lsp.translate import SOURCE


def can_pull(server: Server, client: types.ClientInfo | None) -> bool:
    """Findings also change when no document is typed in, so the client must pull again when it is asked to."""
    if client and client.name == "Neovim":  # asked to, it pulls the workspace and drops what that says of open files
        return False
    return server.supports("text_document.diagnostic") and server.supports("workspace.diagnostics.refresh_support")


def register(server: Server) -> None:
    server.publisher.is_pulled = True
    options = types.DiagnosticOptions(inter_file_dependencies=True, workspace_diagnostics=True, identifier=SOURCE)

    @server.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)
    def document(params: types.DocumentDiagnosticParams) -> types.DocumentDiagnosticReport:
        uri = params.text_document.uri
        report = server.publisher.report(path_of(uri) or "") or Report(uri)
        if report.id == params.previous_result_id:
            return types.RelatedUnchangedDocumentDiagnosticReport(result_id=report.id)
        return types.RelatedFullDocumentDiagnosticReport(items=report.diagnostics, result_id=report.id)

    @server.feature(types.WORKSPACE_DIAGNOSTIC)
    async def workspace(params: types.WorkspaceDiagnosticParams) -> types.WorkspaceDiagnosticReport:
        await server.background.until_idle()
        known = {path_of(each.uri) or "": each for each in params.previous_result_ids}
        cleared = {path: Report(each.uri) for path, each in known.items() if each.value != NOTHING}
        reports = sorted((cleared | server.publisher.reports).items())
        return types.WorkspaceDiagnosticReport([_item(report, known.get(path)) for path, report in reports])


def _item(report: Report, known: types.PreviousResultId | None) -> types.WorkspaceDocumentDiagnosticReport:
    if known and known.value == report.id:
        return types.WorkspaceUnchangedDocumentDiagnosticReport(
            uri=report.uri, version=report.version, result_id=report.id
        )
    return types.WorkspaceFullDocumentDiagnosticReport(
        uri=report.uri, version=report.version, items=report.diagnostics, result_id=report.id
    )
