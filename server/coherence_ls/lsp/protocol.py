"""pygls's protocol, with its faults mended."""

from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol


class Protocol(LanguageServerProtocol):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # pygls's copy of a document also ends lines at form feed and U+2028, so edits go astray. We keep a `Buffer`.
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]

    @property
    def exit_status(self) -> int:
        """What the specification asks for. pygls works it out, and then swallows it."""
        return 0 if self._shutdown else 1

    def _execute_handler(self, msg_id: int | str, *args: Any, **kwargs: Any) -> None:
        """pygls would keep the future of a notification for ever."""
        super()._execute_handler(msg_id, *args, **kwargs)
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))
