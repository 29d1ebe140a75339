"""What each message about the session and its documents does."""

from collections.abc import Generator
from contextlib import suppress
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from coherence_ls import readers
from coherence_ls.lsp import actions, ask, expert, navigation, pulling
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.positions import path_of
from coherence_ls.lsp.server import Server
from coherence_ls.lsp.settings import SECTION
from coherence_ls.lsp.translate import DESCRIPTION, RELATED
from coherence_ls.lsp.watching import client_watchers
from coherence_ls.model.lines import LineIndex
from coherence_ls.project.renditions import is_rendition

server = Server()
navigation.register(server)
expert.register(server)
server.command(ask.COMMAND)(ask.ask)


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    server.change_folders(
        [folder.uri for folder in params.workspace_folders or []] or [server.workspace.root_uri or ""]
    )
    server.configure(params.initialization_options)
    server.came_with_settings = bool(params.initialization_options)
    actions.register(server)
    if pulling.can_pull(server, params.client_info):
        pulling.register(server)
    fields = (RELATED, DESCRIPTION)
    server.publisher.declined = {each for each in fields if server.declines("text_document.publish_diagnostics", each)}
    if server.supports("window.work_done_progress"):
        server.background.progress = server.work_done_progress


@server.feature(types.INITIALIZED)
def initialized(params: types.InitializedParams) -> Generator[Any, None, None]:
    if server.supports("workspace.did_change_watched_files.dynamic_registration"):
        server.client_register_capability(client_watchers())
    if server.supports("workspace.did_change_configuration.dynamic_registration"):  # or it may never tell us
        registration = types.Registration("settings", types.WORKSPACE_DID_CHANGE_CONFIGURATION)
        server.client_register_capability(types.RegistrationParams([registration]))
    server.background.rescan()
    if server.supports("workspace.configuration") and not server.came_with_settings:
        yield did_change_configuration, (types.DidChangeConfigurationParams(None),), None


@server.feature(types.SHUTDOWN)
def shutdown(params: None) -> None:
    server.edited.clear()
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
        server.edited.add(buffer.path)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    if buffer := server.buffer(params.text_document.uri):
        server.documents.close(buffer.path)
        server.publisher.publish(buffer.path)
        server.background.update_others()


@server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
async def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
    """A client either sends its settings along, or expects to be asked for them."""
    found = [params.settings[SECTION]] if isinstance(params.settings, dict) and SECTION in params.settings else []
    if not found and server.supports("workspace.configuration"):
        with suppress(JsonRpcException):
            question = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            found = list(filter(None, await server.workspace_configuration_async(question) or ()))
    if found and server.configure(found[0]):
        server.background.update_all()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_watched_files(params: types.DidChangeWatchedFilesParams) -> None:
    server.background.watcher.notice(filter(None, (path_of(change.uri) for change in params.changes)))


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def did_change_workspace_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
    added, removed = ([folder.uri for folder in folders] for folders in (params.event.added, params.event.removed))
    server.change_folders(added, removed)
    server.background.rescan()
