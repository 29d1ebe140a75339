"""Explanations and feedback in the editor: two commands, and the code actions that run them."""

from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from coherence_ls.expert import prose
from coherence_ls.expert.feedback import Opinion
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.server import Server
from coherence_ls.model.finding import Finding
from coherence_ls.project import renditions
from coherence_ls.project.expertise import TEACHABLE
from coherence_ls.project.problem import cause
from coherence_ls.project.project import Project
from coherence_ls.readers.binary import UnreadableError

EXPLAIN, FEEDBACK = "coherence.explain", "coherence.feedback"
_OPINIONS = {
    Opinion.DIFFERENT: "Feedback: not the same thing",
    Opinion.FAULT: "Feedback: a real fault",
    Opinion.SAME: "Feedback: these are the same thing",
}


def register(server: Server) -> None:
    @server.command(EXPLAIN)
    def explain(uri: str, id_: str) -> None:
        if found := _named(server, uri, id_):
            project, finding = found
            text = "\n".join(prose.lines(project.expert.explain(finding))) + "\n"
            _show(server, f"{finding.span.path}.{finding.id}", text)

    @server.command(FEEDBACK)
    def feedback(uri: str, id_: str, opinion: str) -> None:
        if opinion not in _OPINIONS:
            raise JsonRpcInvalidParams(f"the opinion must be one of: {', '.join(Opinion)}")
        if found := _named(server, uri, id_):
            project, finding = found
            try:
                project.expert.tell(project.expert.on_finding(finding, Opinion(opinion)))
            except (OSError, UnreadableError) as error:
                server.publisher.show_error(f"nothing was saved in {project.expert.feedback_file}: {cause(error)}")
            server.background.update_others()


def actions(server: Server, buffer: Buffer, findings: Iterable[Finding]) -> list[types.CodeAction]:
    return [
        types.CodeAction(
            command.title,
            types.CodeActionKind.QuickFix,
            [server.publisher.translator(buffer).diagnostic(finding)],
            command=command,
        )
        for finding in findings
        for command in _commands(buffer.uri, finding)
    ]


def _commands(uri: str, finding: Finding) -> list[types.Command]:
    opinions = _OPINIONS.items() if finding.code in TEACHABLE else ()
    return [
        types.Command(f"Explain this {finding.code}", command=EXPLAIN, arguments=[uri, finding.id]),
        *(
            types.Command(title, command=FEEDBACK, arguments=[uri, finding.id, opinion.value])
            for opinion, title in opinions
        ),
    ]


def _named(server: Server, uri: str, id_: str) -> tuple[Project, Finding] | None:
    buffer = server.document(uri)
    findings = [finding for finding in server.documents.findings(buffer) if finding.id == id_] if buffer else []
    if buffer and buffer.home and findings:
        return buffer.home, findings[0]
    server.publisher.show_error("that finding is no longer there")
    return None


def _show(server: Server, name: str, text: str) -> None:
    """As a read-only file in the cache folder, or else as a message."""

    def unless_shown(answer: Future[types.ShowDocumentResult]) -> None:
        if not answer.cancelled() and (answer.exception() or (answer.result() and not answer.result().success)):
            server.publisher.show(text)

    if server.supports("window.show_document.support") and (path := renditions.save(name, text)) != name:
        request = types.ShowDocumentParams(Path(path).as_uri(), take_focus=True)
        server.window_show_document(request).add_done_callback(unless_shown)
    else:
        server.publisher.show(text)
