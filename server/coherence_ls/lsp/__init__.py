"""The language server: the only package that imports pygls or knows UTF-16."""

import gc
import os
import sys
from contextlib import suppress
from typing import BinaryIO

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000  # Python's 700 would collect many times in every keystroke


def serve(editor: int | None = None) -> None:
    """Run on standard input and output until the client leaves, or the process with the id `editor` ends."""
    gc.disable()  # the imports make many objects and no garbage
    import asyncio

    from coherence_ls.lsp.connection import Connection
    from coherence_ls.lsp.handlers import server

    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    with suppress(BrokenPipeError, KeyboardInterrupt):
        asyncio.run(Connection(server, *_take_standard_streams()).run(editor))
    sys.exit(server.protocol.exit_status)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the protocol's streams from worker processes, and from any library that prints."""
    streams = os.fdopen(os.dup(0), "rb", buffering=0), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams
