"""Code actions, and the commands behind those that are more than an edit. None needs code in the editor."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from textwrap import shorten

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from coherence_ls.lsp import expert
from coherence_ls.lsp.protocol import RequestFailedError
from coherence_ls.lsp.server import Server, Subject
from coherence_ls.model.finding import Finding
from coherence_ls.project.findings import can_apply
from coherence_ls.project.fixing import fixable, safe_fixes
from coherence_ls.project.glossary_editing import add_to_glossary, addition_for
from coherence_ls.project.problem import cause
from coherence_ls.project.project import Project
from coherence_ls.readers.binary import UnreadableError

WAIVE, ADD_TO_GLOSSARY, APPLY_EDIT = "coherence.waive", "coherence.addToGlossary", "coherence.applyEdit"
_QUICK_FIX, _FIX_ALL = types.CodeActionKind.QuickFix, "source.fixAll.coherence"
_REASONS = ("Approved deviation", "Does not apply here", "False alarm", "To be mended later")


def register(server: Server) -> None:
    has_literals = server.supports("text_document.code_action.code_action_literal_support")
    options = types.CodeActionOptions([_QUICK_FIX, _FIX_ALL]) if has_literals else None
    server.answer(types.TEXT_DOCUMENT_CODE_ACTION, code_actions, options)
    server.command(WAIVE)(waive)
    server.command(ADD_TO_GLOSSARY)(add_name)
    server.command(APPLY_EDIT)(apply_edit)


def code_actions(here: Subject, params: types.CodeActionParams) -> list[types.CodeAction] | list[types.Command]:
    server, only = here.server, params.context.only
    findings = server.findings_at(here.buffer, params.range) if _is_wanted(_QUICK_FIX, only) else []
    actions = [action for finding in findings for action in _fixes(here, finding)]
    # Unasked, it goes only with a finding that it would fix.
    if _is_wanted(_FIX_ALL, only) and (only or safe_fixes(findings)):
        actions += _fix_all(here)
    actions += [action for finding in findings for action in _acceptances(here, finding)]
    actions += expert.actions(server, here.buffer, findings)
    if server.supports("text_document.code_action.code_action_literal_support"):
        return actions
    # A client that cannot be told to apply an edit has no other way to a fix than the action itself.
    return list(map(_as_command, actions)) if server.supports("workspace.apply_edit") else actions


def _is_wanted(kind: str, only: Sequence[str] | None) -> bool:
    """Kinds nest: "source" asks for "source.fixAll.coherence" too."""
    return not only or any(kind == outer or kind.startswith(outer + ".") for outer in only)


def _fixes(here: Subject, finding: Finding) -> Iterator[types.CodeAction]:
    has_no_preference = here.server.declines("text_document.code_action", "is_preferred_support")
    for fix in filter(can_apply, finding.fixes):
        if not all(map(here.translator.can_place, fix.edits)):
            continue
        yield types.CodeAction(
            title=fix.title,
            kind=_QUICK_FIX,
            diagnostics=[here.translator.diagnostic(finding)],
            is_preferred=None if has_no_preference else fix.safe,  # editors apply a preferred fix without asking
            edit=here.server.workspace_edit(here.translator, fix.edits),
        )


def _fix_all(here: Subject) -> Iterator[types.CodeAction]:
    is_protected = here.server.documents.is_standard(here.path)
    if not is_protected and (fixes := safe_fixes(fixable(here.project, here.path))):
        edit = here.server.workspace_edit(here.translator, [edit for fix in fixes for edit in fix.edits])
        yield types.CodeAction(f"Fix all that is safe in this file ({len(fixes)})", _FIX_ALL, edit=edit)


def _acceptances(here: Subject, finding: Finding) -> Iterator[types.CodeAction]:
    written = _written(here.project, finding)
    titles = {WAIVE: f'Waive this {finding.code} on "{written}"…'}
    if addition := addition_for(finding, written):
        what = f' as another name for "{addition.term}"' if addition.synonym else ""
        titles = {ADD_TO_GLOSSARY: f'Add "{addition.synonym or addition.term}" to the glossary{what}'} | titles
    for name, title in titles.items():
        command = types.Command(title, name, arguments=[here.buffer.uri, finding.id])
        yield types.CodeAction(title, _QUICK_FIX, [here.translator.diagnostic(finding)], command=command)


def _as_command(action: types.CodeAction) -> types.Command:
    return action.command or types.Command(action.title, APPLY_EDIT, arguments=[action.edit])


async def waive(ls: Server, uri: str, id_: str, *reasons: object) -> None:
    """With no reason, the user is asked for one. Nothing is waived if none is picked."""
    _, finding = _named(ls, uri, id_)
    reason = reasons[0] if reasons and reasons[0] is not None else await _ask_why(ls, finding)
    if reason is None:
        return
    if not isinstance(reason, str):
        raise JsonRpcInvalidParams("The reason must be text.")
    project, finding = _named(ls, uri, id_)  # the text may have changed while the question stood
    try:
        project.waive([finding], reason)
    except (OSError, UnreadableError) as error:
        raise RequestFailedError(f"Nothing was waived: {project.silencer.file}: {cause(error)}") from error
    ls.background.update_others()


async def _ask_why(server: Server, finding: Finding) -> str | None:
    choices = [types.MessageActionItem(reason) for reason in _REASONS]
    question = types.ShowMessageRequestParams(types.MessageType.Info, f"Why waive this {finding.code}?", choices)
    with suppress(JsonRpcException):  # the client cannot ask
        choice = await server.window_show_message_request_async(question)
        return choice.title if choice else None
    raise RequestFailedError(f'This editor cannot ask for a reason. Run: coherence waive {finding.id} --reason "…"')


def add_name(ls: Server, uri: str, id_: str) -> None:
    project, finding = _named(ls, uri, id_)
    if not (addition := addition_for(finding, _written(project, finding))):
        raise RequestFailedError("This finding is not about a name.")
    try:
        glossary = add_to_glossary(project.config, addition)
    except (OSError, UnreadableError) as error:
        raise RequestFailedError(f"The glossary: {cause(error)}") from error
    ls.publisher.show(f'added "{addition.synonym or addition.term}" to {glossary.name}')
    ls.background.rescan()


def apply_edit(ls: Server, edit: types.WorkspaceEdit) -> None:
    """For a client whose code actions can only be commands."""
    ls.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))


def _named(server: Server, uri: str, id_: str) -> tuple[Project, Finding]:
    if (buffer := server.document(uri)) and buffer.home:
        for finding in buffer.home.findings(buffer.path):
            if finding.id == id_:
                return buffer.home, finding
    raise RequestFailedError("That finding is no longer there.")


def _written(project: Project, finding: Finding) -> str:
    return shorten(project.text(finding.span.path)[finding.span.start : finding.span.end], 40, placeholder="…")
