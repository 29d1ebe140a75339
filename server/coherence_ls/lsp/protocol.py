"""pygls's protocol, with its faults mended."""

import logging
from enum import Enum
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol

Message = dict[str, Any]
_LARGEST_INTEGER = 2**31 - 1


class RequestFailedError(JsonRpcException):
    """The request was sound but cannot be met. Editors show the message."""

    CODE = types.LSPErrorCodes.RequestFailed.value


class Protocol(LanguageServerProtocol):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # pygls's copy of a document also ends lines at form feed and U+2028, so edits go astray. We keep a `Buffer`.
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_unexpected)
        # A client may know values that we do not, and pygls would refuse its whole message.
        for kind in vars(types).values():
            if isinstance(kind, type) and issubclass(kind, Enum):
                self._converter.register_structure_hook(kind, _member_or_value)
        self._converter.register_structure_hook(types.Position, _position)

    @property
    def exit_status(self) -> int:
        return 0 if self._shutdown else 1

    def take(self, message: Message) -> None:
        """Every request gets an answer, ours too. pygls leaves one that is early, late or malformed without."""
        method = message.get("method")
        if method or message.get("error") is None:  # pygls goes by the key alone
            message.pop("error", None)
        try:
            self._check_order(method)
            if method:
                self._check_method(method, is_request="id" in message)
            structured = self.structure_message(message)
            if method == types.WORKSPACE_EXECUTE_COMMAND and structured.params.arguments is None:
                structured.params.arguments = []  # or pygls would not count them
            self.handle_message(structured)
        except JsonRpcException as error:
            if method and "id" in message:
                self.refuse(message["id"], error)
            elif not method and not self._shutdown:
                self._handle_response(message["id"], error=error.to_response_error())
            elif isinstance(error, JsonRpcInvalidParams):
                logging.error("A malformed %s was ignored", method)

    def refuse(self, request: int | str | None, error: JsonRpcException) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": request, "error": error.to_response_error()})

    def is_pending(self, cancel: Message) -> bool:
        """Whether the request that a cancellation names is still being worked on."""
        request = cancel["params"].get("id") if isinstance(cancel.get("params"), dict) else None
        return isinstance(request, int | str) and request in self._request_futures

    def _check_order(self, method: str | None) -> None:
        is_initialized = hasattr(self, "server_capabilities")
        if self._shutdown:
            raise JsonRpcInvalidRequest("the server has been shut down")
        if method == types.INITIALIZE and is_initialized:
            raise JsonRpcInvalidRequest("the server is initialized already")
        if method != types.INITIALIZE and not is_initialized:
            raise JsonRpcServerNotInitialized()

    def _check_method(self, method: str, is_request: bool) -> None:
        """pygls would look at the parameters first, and take a request for the notification of that name."""
        is_served = method in self.fm.features or method in self.fm.builtin_features or method == types.CANCEL_REQUEST
        is_notification = method in types.METHOD_TO_TYPES and not self.get_result_type(method)
        if not is_served or is_request == is_notification:
            raise JsonRpcMethodNotFound.of(method)

    def _execute_handler(self, msg_id: int | str, *args: Any, **kwargs: Any) -> None:
        """pygls would keep the future of a notification for ever, and go on with a command that it has cancelled."""
        super()._execute_handler(msg_id, *args, **kwargs)
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))
            if self.msg_id is not None and (request := self._request_futures.get(self.msg_id)):
                request.add_done_callback(lambda _: future.cancel())


def _is_unexpected(record: logging.LogRecord) -> bool:
    """A refusal that we meant needs no traceback in the editor's log."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))


def _position(value: dict[str, int], _: type) -> types.Position:
    """Some clients mean "the end" by the largest number that they have. To drop such an edit would garble our copy."""
    return types.Position(min(value["line"], _LARGEST_INTEGER), min(value["character"], _LARGEST_INTEGER))


def _member_or_value(value: object, kind: type[Enum]) -> object:
    try:
        return kind(value)
    except ValueError:
        return value
