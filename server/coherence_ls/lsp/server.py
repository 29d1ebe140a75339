"""The server's state."""

from functools import reduce
from pathlib import Path

import msgspec
from lsprotocol import types
from pygls.lsp.server import LanguageServer

from coherence_ls import __version__
from coherence_ls.lsp.background import Background
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.positions import offset_at, path_of
from coherence_ls.lsp.protocol import Protocol
from coherence_ls.lsp.publishing import Publisher
from coherence_ls.lsp.workspace import Workspace
from coherence_ls.model.finding import Finding


class Settings(msgspec.Struct):
    """From `initializationOptions`, or the section `coherence` of the editor's settings."""

    hints: bool = False


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("coherence", __version__, protocol_cls=Protocol)
        self.documents = Workspace()
        self.publisher = Publisher(self, self.documents)
        self.background = Background(self.documents, self.publisher)

    def supports(self, capability: str) -> bool:
        """A client capability, such as `window.work_done_progress`."""
        capabilities: object = self.client_capabilities
        return bool(reduce(lambda parent, name: getattr(parent, name, None), capability.split("."), capabilities))

    def buffer(self, uri: str) -> Buffer | None:
        return self.documents.buffers.get(path_of(uri) or "")

    def set_folders(self, uris: list[str]) -> None:
        self.documents.folders = [Path(path) for path in map(path_of, uris) if path]

    def configure(self, settings: object) -> None:
        try:
            # Lua cannot tell an empty object from an empty list.
            self.publisher.hints = msgspec.convert(settings or {}, Settings).hints
        except msgspec.ValidationError as error:
            self.publisher.show_error(f"the editor's settings are ignored: {error}")

    def findings_at(self, buffer: Buffer, selection: types.Range) -> list[Finding]:
        """Those that the selection touches or, failing that, those on its lines."""
        findings = self.publisher.findings(buffer)
        start, end = (offset_at(buffer.lines, at, self.publisher.encoding) for at in (selection.start, selection.end))
        line_start = buffer.lines.offset(selection.start.line, 0)
        line_end = buffer.lines.offset(selection.end.line, len(buffer.text))
        return _touching(findings, start, end) or _touching(findings, line_start, line_end)


def _touching(findings: list[Finding], start: int, end: int) -> list[Finding]:
    return [finding for finding in findings if finding.span.start <= end and start <= finding.span.end]
