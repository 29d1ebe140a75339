"""An editor, as far as the server can tell: it opens one file, types, and waits for the diagnostics."""

import json
import queue
import random
import re
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.timing.commands import COHERENCE, environment

Message = dict[str, Any]
_PATIENCE = 300  # seconds
_QUIET = 0.5
_TICKS = 100  # of CPU time in a second, in /proc
_PHRASES = (" outer door", " within 45 mm", " if needed", " concrete")


class Key(NamedTuple):
    """Replaces text[start:end]."""

    start: int
    end: int
    typed: str


def digits(text: str, count: int) -> Iterator[Key]:
    """Change a digit or, one time in four, break the line before it. The next key undoes that."""
    places = [match.start() for match in re.finditer("[1-9]", text)]
    for number, at in enumerate(random.Random(1).choices(places, k=count // 2)):
        if number % 4:
            yield from (Key(at, at + 1, str(int(text[at]) % 9 + 1)), Key(at, at + 1, text[at]))
        else:
            yield from (Key(at, at, "\n\n"), Key(at, at + 2, ""))


def words(text: str, count: int) -> Iterator[Key]:
    """Type a few words letter by letter, between any two words, and then delete them at once."""
    chance, places = random.Random(2), [match.start() for match in re.finditer(r"(?<=\w) (?=[a-z])", text)]

    def keys() -> Iterator[Key]:
        while True:
            at, phrase = chance.choice(places), chance.choice(_PHRASES)
            yield from (Key(at + done, at + done, letter) for done, letter in enumerate(phrase))
            yield Key(at, at + len(phrase), "")

    return islice(keys(), count)


class Editor:
    def __init__(self, root: Path, name: str, cache: Path) -> None:
        began = time.perf_counter()
        self.text = (root / name).read_text(encoding="utf-8")
        self.is_indexing = False
        self._uri, self._version = (root / name).as_uri(), 1
        self._inbox: queue.Queue[Message] = queue.Queue()
        self._server = subprocess.Popen(
            [*COHERENCE, "serve"], cwd=root, env=environment(cache), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        threading.Thread(target=self._listen, daemon=True).start()
        capabilities = {"window": {"workDoneProgress": True}, "general": {"positionEncodings": ["utf-32"]}}
        self.ask("initialize", processId=None, rootUri=root.as_uri(), capabilities=capabilities)
        self._send(method="initialized", params={})
        document = {"uri": self._uri, "languageId": "", "version": 1, "text": self.text}
        self._send(method="textDocument/didOpen", params={"textDocument": document})
        self._until(self._is_current)
        self.first_diagnostics = time.perf_counter() - began

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *_: object) -> None:
        self._server.kill()
        self._server.wait()

    def press(self, keys: Iterable[Key], pause: float = 0.0) -> list[float]:
        """For each key, the seconds until the diagnostics of its version."""
        times = []
        for start, end, typed in keys:
            change = {"range": {"start": self._position(start), "end": self._position(end)}, "text": typed}
            self.text, self._version = self.text[:start] + typed + self.text[end:], self._version + 1
            document = {"uri": self._uri, "version": self._version}
            began = time.perf_counter()
            self._send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]})
            self._until(self._is_current)
            times.append(time.perf_counter() - began)
            time.sleep(pause)
        return times

    def ask(self, method: str, **params: object) -> float:
        """The seconds until the answer."""
        began = time.perf_counter()
        self._send(id=method, method=method, params=params)
        answer = self._until(lambda message: message.get("id") == method)
        assert "error" not in answer, answer
        return time.perf_counter() - began

    def ask_at(self, method: str, offset: int) -> float:
        """With every parameter that some request about a place needs."""
        at, context = self._position(offset), {"diagnostics": [], "includeDeclaration": True, "triggerKind": 1}
        around = {"start": at, "end": self._position(min(offset + 2000, len(self.text)))}
        return self.ask(method, textDocument={"uri": self._uri}, position=at, range=around, context=context, query="a")

    def rest(self) -> None:
        """Wait until the server has nothing more to do."""
        while True:
            before = self.cpu_seconds()
            with suppress(queue.Empty):
                while True:
                    self._receive(_QUIET)
            if not self.is_indexing and self.cpu_seconds() - before < _QUIET / 10:
                return

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self._server.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / _TICKS

    def megabytes(self) -> float:
        status = Path(f"/proc/{self._server.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1024

    def _position(self, offset: int) -> dict[str, int]:
        return {"line": self.text.count("\n", 0, offset), "character": offset - self.text.rfind("\n", 0, offset) - 1}

    def _is_current(self, message: Message) -> bool:
        params = message["params"] if message.get("method") == "textDocument/publishDiagnostics" else {}
        return (params.get("uri"), params.get("version")) == (self._uri, self._version)

    def _until(self, is_wanted: Callable[[Message], bool]) -> Message:
        while not is_wanted(message := self._receive(_PATIENCE)):
            pass
        return message

    def _receive(self, seconds: float) -> Message:
        message = self._inbox.get(timeout=seconds)
        method = message.get("method")
        if method == "$/progress":
            self.is_indexing = message["params"]["value"]["kind"] != "end"
        elif method and "id" in message:
            self._send(id=message["id"], result=None)
        assert method != "window/showMessage", message  # a check that fails is quick
        return message

    def _send(self, **message: object) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _listen(self) -> None:
        stream = self._server.stdout
        assert stream
        while headers := b"".join(iter(lambda: stream.readline().strip(), b"")):
            self._inbox.put(json.loads(stream.read(int(re.findall(rb"\d+", headers)[0]))))
