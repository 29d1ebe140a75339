"""The command `coherence.ask`."""

import asyncio

from pygls.exceptions import JsonRpcInvalidParams

from coherence_ls.lsp.server import Server

COMMAND = "coherence.ask"
_POLL_SECONDS = 0.05


async def ask(ls: Server, uri: str, question: str) -> list[dict[str, object]]:
    """The answers in the project of an open document, best first."""
    from coherence_ls.project import asking  # most editors never ask

    # "Nothing fits" must not mean "not read yet".
    while (buffer := ls.buffer(uri)) and ls.documents.is_indexing(buffer):
        await asyncio.sleep(_POLL_SECONDS)
    if not buffer or not buffer.home:
        raise JsonRpcInvalidParams("Open a document of a project with a sound configuration, and ask from there.")
    translator = ls.publisher.translator(buffer)
    return [
        {
            "location": translator.location(answer.span),
            "text": answer.text,
            "certainty": round(answer.certainty, 2),
            "clause": answer.clause,
        }
        for answer in asking.ask(buffer.home, question)
    ]
