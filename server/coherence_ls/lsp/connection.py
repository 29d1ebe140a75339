"""Read the client's messages. All that have queued up are taken together, so fast typing builds no backlog."""

import asyncio
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidRequest, JsonRpcParseError, JsonRpcRequestCancelled
from pygls.io_ import StdoutWriter

from coherence_ls.lsp.protocol import Message
from coherence_ls.lsp.server import Server

_CHUNK_BYTES = 1 << 20
_SECONDS_BETWEEN_PULSES = 3
_HEADER_END = b"\r\n\r\n"
_LENGTH = re.compile(rb"content-length: *(\d{1,12})", re.IGNORECASE)
_OTHER_CHARSET = re.compile(rb'charset="?+(?!utf-?8\b)', re.IGNORECASE)


class Connection:
    def __init__(self, server: Server, source: BinaryIO, sink: BinaryIO) -> None:
        """`source` must not be buffered."""
        self._server = server
        self._source = source
        self._unread = bytearray()
        self._chunks: asyncio.Queue[bytes] = asyncio.Queue()  # an empty one says that the client has gone
        self._pulse: asyncio.Task[None] | None = None
        server.protocol.set_writer(StdoutWriter(sink))

    async def run(self, editor: int | None) -> None:
        Thread(target=self._read, args=(asyncio.get_running_loop(),), daemon=True).start()
        while True:
            if not self._pulse and (editor := editor or self._server.process_id):
                self._pulse = asyncio.create_task(self._leave_with(editor))
            chunks = [await self._chunks.get()]
            chunks += [self._chunks.get_nowait() for _ in range(self._chunks.qsize())]
            self._unread += b"".join(chunks)
            if not self._handle(list(self._messages())) or not all(chunks):
                return

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError):
                while chunk := self._source.read(_CHUNK_BYTES):
                    loop.call_soon_threadsafe(self._chunks.put_nowait, chunk)
            loop.call_soon_threadsafe(self._chunks.put_nowait, b"")

    def _messages(self) -> Iterator[Message]:
        while (header_end := self._unread.find(_HEADER_END)) >= 0:
            header, start = self._unread[:header_end], header_end + len(_HEADER_END)
            length = _LENGTH.search(header)
            end = start + (int(length[1]) if length else 0)
            if end > len(self._unread):
                return
            body = self._unread[start:end]
            del self._unread[:end]
            try:
                message = json.loads(body)
            except (ValueError, RecursionError):
                self._server.protocol.refuse(None, JsonRpcParseError())
                continue
            if not _is_well_formed(message):
                self._server.protocol.refuse(None, JsonRpcInvalidRequest())
            elif _OTHER_CHARSET.search(header):
                request = message.get("id") if "method" in message else None
                self._server.protocol.refuse(request, JsonRpcInvalidRequest("the charset must be utf-8"))
            else:
                yield message

    def _handle(self, messages: list[Message]) -> bool:
        """False after `exit`."""
        server = self._server
        cancels = (message.get("params") for message in messages if message.get("method") == types.CANCEL_REQUEST)
        cancelled = [params.get("id") for params in cancels if isinstance(params, dict)]
        if not any(message.get("method") == types.SHUTDOWN for message in messages):
            # A pull names no position, so it can wait for the keystrokes behind it.
            messages.sort(key=lambda message: message.get("method") == types.TEXT_DOCUMENT_DIAGNOSTIC)
        for message in messages:
            method = message.get("method")
            if method == types.EXIT:
                return False
            if method and "id" in message and message["id"] in cancelled:
                server.protocol.refuse(message["id"], JsonRpcRequestCancelled())
            elif method != types.CANCEL_REQUEST or server.protocol.is_pending(message):
                if method != types.TEXT_DOCUMENT_DID_CHANGE:
                    server.documents.catch_up()
                server.protocol.take(message)
        server.after_messages()
        return True

    async def _leave_with(self, editor: int) -> None:
        """Its pipe may outlive it. One that cannot be seen from the start is in another container: let it be."""
        if os.name == "posix" and editor > 0 and _is_alive(editor):
            while _is_alive(editor):
                await asyncio.sleep(_SECONDS_BETWEEN_PULSES)
            self._chunks.put_nowait(b"")


def _is_well_formed(message: Any) -> bool:
    if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
        return False
    is_named = (
        isinstance(message["method"], str) and message["method"] != "" if "method" in message else "id" in message
    )
    return is_named and isinstance(message.get("id"), int | str | None)


def _is_alive(process: int) -> bool:
    try:
        os.kill(process, 0)  # sends nothing
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
