"""Hover, definition, references, rename, completion, inlay hints and the outline."""

from pathlib import PurePath

from lsprotocol import types

from coherence_ls.checks.disagreement import Side
from coherence_ls.lsp import markup
from coherence_ls.lsp.protocol import RequestFailedError
from coherence_ls.lsp.server import Server, Subject
from coherence_ls.model.concepts import Concept
from coherence_ls.model.document import Span
from coherence_ls.project.lookup import cards, uses, values
from coherence_ls.project.lookup.completion import Sort, suggestions
from coherence_ls.project.lookup.outline import Heading, outline

_KINDS = {
    Sort.VALUE: types.CompletionItemKind.Value,
    Sort.CLAUSE: types.CompletionItemKind.Reference,
    Sort.TERM: types.CompletionItemKind.Text,
}


def register(server: Server) -> None:
    server.answer(types.TEXT_DOCUMENT_HOVER, hover)
    server.answer(types.TEXT_DOCUMENT_DEFINITION, definition)
    server.answer(types.TEXT_DOCUMENT_REFERENCES, references)
    server.answer(types.TEXT_DOCUMENT_PREPARE_RENAME, prepare_rename)
    server.answer(types.TEXT_DOCUMENT_RENAME, rename)
    server.answer(types.TEXT_DOCUMENT_COMPLETION, completion, types.CompletionOptions(trigger_characters=[" ", "§"]))
    server.answer(types.TEXT_DOCUMENT_INLAY_HINT, inlay_hints)
    server.answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols)


def hover(here: Subject, params: types.HoverParams) -> types.Hover | None:
    card = cards.card_at(here.project, here.path, here.offset(params.position))
    formats = here.server.capability("text_document.hover.content_format")
    return types.Hover(markup.content(card, formats), here.translator.range(card.span)) if card else None


def definition(here: Subject, params: types.DefinitionParams) -> types.Location | None:
    card = cards.card_at(here.project, here.path, here.offset(params.position))
    return here.translator.location(card.source) if card and card.source else None


def references(here: Subject, params: types.ReferenceParams) -> list[types.Location]:
    spans = uses.occurrences(here.project, here.path, here.offset(params.position), params.context.include_declaration)
    return list(map(here.translator.location, spans))


def prepare_rename(here: Subject, params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder:
    concept, span = _renamable(here, params.position)
    return types.PrepareRenamePlaceholder(here.translator.range(span), concept.name)


def rename(here: Subject, params: types.RenameParams) -> types.WorkspaceEdit:
    concept, _ = _renamable(here, params.position)
    if not (new := " ".join(params.new_name.split())):
        raise RequestFailedError("The new name is empty.")
    edits, left = uses.renaming(here.project, concept.name, new, here.server.documents.is_standard)
    if left:
        names = ", ".join(PurePath(path).name for path in left)
        here.server.publisher.show(f'"{concept.name}" has to be changed by hand in {names}', types.MessageType.Warning)
    return here.server.workspace_edit(here.translator, edits)


def _renamable(here: Subject, position: types.Position) -> tuple[Concept, Span]:
    if here.server.documents.is_standard(here.path):
        raise RequestFailedError("A standard is never changed: rename the term in a document.")
    if not (found := here.project.terms.at(here.path, here.offset(position))):
        raise RequestFailedError("There is no term here to rename.")
    return found


def completion(here: Subject, params: types.CompletionParams) -> types.CompletionList:
    """Always incomplete: the next letter may bring suggestions where there were none."""
    offset, items = here.offset(params.position), []
    for rank, found in enumerate(suggestions(here.project, here.path, offset)):
        place = here.translator.range(Span(here.path, found.start, offset))
        if place.start.line == place.end.line:
            item = types.CompletionItem(
                label=found.text,
                kind=_KINDS[found.sort],
                detail=found.detail,
                documentation=found.passage or None,  # a bare string is plain text
                sort_text=f"{rank:03}",
                text_edit=types.TextEdit(place, found.text),
            )
            if here.server.supports("text_document.completion.completion_item.label_details_support"):
                item.label_details = types.CompletionItemLabelDetails(description=found.detail)
            items.append(item)
    return types.CompletionList(is_incomplete=True, items=items)


def inlay_hints(here: Subject, params: types.InlayHintParams) -> list[types.InlayHint]:
    if not here.server.publisher.settings.inlay_hints:
        return []
    found = values.verified(here.project, here.path, here.offset(params.range.start), here.offset(params.range.end))
    return [
        types.InlayHint(
            position=here.translator.range(values.phrase_span(side)).end,
            label=f"✓ {_number(clause)}".strip(),
            tooltip=f"{clause.place}: {clause.value}",
            padding_left=True,
        )
        for side, clause in found
    ]


def _number(clause: Side) -> str:
    first = clause.statement.clause.partition(" ")[0]
    return first if any(map(str.isdigit, first)) else ""


def symbols(
    here: Subject, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    def kind(heading: Heading) -> types.SymbolKind:
        return types.SymbolKind.Constant if heading.is_caption else types.SymbolKind.String

    def whole(heading: Heading) -> types.Location:
        return here.translator.location(Span(here.path, heading.start, heading.end))

    def tree(heading: Heading) -> types.DocumentSymbol:
        title, parts = here.translator.range(heading.title), list(map(tree, heading.parts))
        return types.DocumentSymbol(heading.name, kind(heading), whole(heading).range, title, children=parts)

    root = outline(here.project.facts(here.path).document, len(here.buffer.text))
    if here.server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return list(map(tree, root.parts))
    return [
        types.SymbolInformation(location=whole(each), name=each.name, kind=kind(each), container_name=up.name or None)
        for each, up in root.walk()
    ]
