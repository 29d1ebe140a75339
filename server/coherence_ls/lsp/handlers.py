"""What each message from the editor does."""

from lsprotocol import types

from coherence_ls import readers
from coherence_ls.lsp import ask
from coherence_ls.lsp import expert
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.positions import path_of
from coherence_ls.lsp.server import Server
from coherence_ls.lsp.watching import client_watchers
from coherence_ls.model.lines import LineIndex
from coherence_ls.project.findings import can_apply
from coherence_ls.project.renditions import is_rendition

server = Server()
expert.register(server)
server.command(ask.COMMAND)(ask.ask)


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    server.set_folders([folder.uri for folder in params.workspace_folders or []] or [server.workspace.root_uri or ""])
    server.configure(params.initialization_options)
    if server.supports("window.work_done_progress"):
        server.background.progress = server.work_done_progress


@server.feature(types.INITIALIZED)
def initialized(params: types.InitializedParams) -> None:
    if server.supports("workspace.did_change_watched_files.dynamic_registration"):
        server.client_register_capability(client_watchers())


@server.feature(types.SHUTDOWN)
def shutdown(params: None) -> None:
    server.background.stop()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    path = path_of(document.uri)
    # What an editor shows of a binary file, such as the listing of an archive, is not its text.
    if path and not readers.is_binary(path) and not is_rendition(path):
        server.documents.open(Buffer(document.uri, path, document.version, LineIndex(document.text)))
        server.background.index()


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    if buffer := server.buffer(params.text_document.uri):
        for change in params.content_changes:
            buffer.apply(change, server.publisher.encoding)
        buffer.version = params.text_document.version
        server.documents.edited(buffer)
        server.publisher.publish(buffer)
        server.background.update_others()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    if buffer := server.buffer(params.text_document.uri):
        server.documents.close(buffer.path)
        server.publisher.clear(buffer)
        server.background.update_others()


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
    buffer, kinds = server.buffer(params.text_document.uri), params.context.only
    if not buffer or (kinds and types.CodeActionKind.QuickFix not in kinds):
        return []
    findings = server.findings_at(buffer, params.range)
    return [
        server.publisher.translator(buffer).quick_fix(found, fix)
        for found in findings
        for fix in filter(can_apply, found.fixes)
    ] + expert.actions(server, buffer, findings)


@server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and "coherence" in params.settings:
        server.configure(params.settings["coherence"])
        server.background.index()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_watched_files(params: types.DidChangeWatchedFilesParams) -> None:
    server.background.watcher.notice(filter(None, (path_of(change.uri) for change in params.changes)))


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def did_change_workspace_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
    server.set_folders([folder.uri for folder in server.workspace.folders.values()])
    server.background.rescan()
