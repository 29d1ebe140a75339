"""The server's state."""

import asyncio
import logging
from collections.abc import Callable, Generator, Iterable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer

from coherence_ls import __version__
from coherence_ls.lsp.background import Background
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.positions import offset_at, path_of
from coherence_ls.lsp.protocol import Protocol
from coherence_ls.lsp.publishing import Publisher
from coherence_ls.lsp.settings import Settings
from coherence_ls.lsp.translate import Translator
from coherence_ls.lsp.workspace import Workspace
from coherence_ls.model.finding import Edit, Finding
from coherence_ls.project.problem import cause
from coherence_ls.project.project import Project

Params = TypeVar("Params")
_POLL_SECONDS = 0.02


class Subject:
    """A document that its project has understood: what a request is about."""

    def __init__(self, server: "Server", buffer: Buffer, project: Project) -> None:
        self.server, self.buffer, self.project, self.path = server, buffer, project, buffer.path
        self.translator = server.publisher.translator(buffer)

    def offset(self, position: types.Position) -> int:
        return offset_at(self.buffer.lines, position, self.translator.encoding)


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("coherence", __version__, protocol_cls=Protocol)
        self.process_id: int | None = None
        self.came_with_settings = False  # in `initialize`
        self.documents = Workspace()
        self.publisher = Publisher(self, self.documents)
        self.background = Background(self.documents, self.publisher, self._refresh_inlay_hints)
        self.edited: set[str] = set()  # since `after_messages`

    def capability(self, name: str) -> Any:
        """One of the client's, such as `window.work_done_progress`. None if it is lacking."""
        capabilities: object = self.client_capabilities
        return reduce(lambda parent, part: getattr(parent, part, None), name.split("."), capabilities)

    def supports(self, capability: str) -> bool:
        return bool(self.capability(capability))

    def declines(self, section: str, capability: str) -> bool:
        """The client lists what it takes of a feature, and this is not among it. With no list, it gets everything."""
        return self.capability(section) is not None and not self.supports(f"{section}.{capability}")

    def buffer(self, uri: str) -> Buffer | None:
        return self.documents.buffers.get(path_of(uri) or "")

    def document(self, uri: str) -> Buffer | None:
        """Open or not."""
        return self.buffer(uri) or self.documents.as_on_disk(uri, path_of(uri) or "")

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        gone = set(map(path_of, removed))
        kept = [folder for folder in self.documents.folders if str(folder) not in gone]
        self.documents.folders = [*kept, *(Path(path) for path in map(path_of, added) if path)]

    def configure(self, settings: object) -> bool:
        """True if anything has changed."""
        before = self.publisher.settings
        try:
            # Lua cannot tell an empty object from an empty list.
            self.publisher.settings = msgspec.convert(settings or {}, Settings)
        except msgspec.ValidationError as error:
            self.publisher.show_error(f"the editor's settings are ignored: {error}")
        if before.inlay_hints and not self.publisher.settings.inlay_hints:
            self._refresh_inlay_hints(even_if_off=True)
        return self.publisher.settings != before

    def answer(self, method: str, handler: Callable[[Subject, Params], object], options: object = None) -> None:
        """Register a request about a document. It waits for indexing, and is null for a document that is not ours."""

        def waiting(params: Any) -> Generator[Any, None, object]:
            uri = params.text_document.uri
            if not (buffer := self.buffer(uri)):
                yield self.background.until_indexed, (), None
                buffer = self.document(uri)
            elif self.documents.is_indexing(buffer):
                version = buffer.version
                yield self._until_indexed, (buffer,), None
                if buffer.version != version or self.buffer(uri) is not buffer:
                    raise JsonRpcContentModified()
            if buffer and buffer.home and buffer.home.has(buffer.path):
                return handler(Subject(self, buffer, buffer.home), params)
            return None

        self.feature(method, options)(waiting)

    def after_messages(self) -> None:
        """However many changes came together, a document is read and judged once."""
        self.documents.catch_up()
        edited, self.edited = self.edited, set()
        for path in sorted(edited) if not self.publisher.is_pulled else ():
            try:
                self.publisher.publish(path)
            except Exception as error:  # no handler is around this, so it would end the server
                logging.exception("Publishing failed")
                self.publisher.show_error(f"{path}: {cause(error)}")
        if edited:
            self.background.update_others()

    def workspace_edit(self, translator: Translator, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        return translator.workspace_edit(edits, self.supports("workspace.workspace_edit.document_changes"))

    def findings_at(self, buffer: Buffer, selection: types.Range) -> list[Finding]:
        """Those that the selection touches or, failing that, those on its lines."""
        findings = self.publisher.findings(buffer)
        start, end = (offset_at(buffer.lines, at, self.publisher.encoding) for at in (selection.start, selection.end))
        line_start = buffer.lines.offset(selection.start.line, 0)
        line_end = buffer.lines.offset(selection.end.line, len(buffer.text))
        return _touching(findings, start, end) or _touching(findings, line_start, line_end)

    async def _until_indexed(self, buffer: Buffer) -> None:
        while self.documents.is_indexing(buffer) and self.documents.buffers.get(buffer.path) is buffer:
            await asyncio.sleep(_POLL_SECONDS)

    def _refresh_inlay_hints(self, even_if_off: bool = False) -> None:
        is_wanted = even_if_off or self.publisher.settings.inlay_hints
        if is_wanted and self.supports("workspace.inlay_hint.refresh_support"):
            self.workspace_inlay_hint_refresh(None)


def _touching(findings: list[Finding], start: int, end: int) -> list[Finding]:
    return [finding for finding in findings if finding.span.start <= end and start <= finding.span.end]
