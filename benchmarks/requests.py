"""Time the server's requests from outside, round trip, in a project of your choice. Nothing is written to it.

python -m benchmarks.requests PROJECT DOCUMENT

Each timed request follows a keystroke and its diagnostics, so nothing that an edit clears is still remembered.
On Linux the server's CPU time is given too, which other work on the machine distorts less.
"""

import json
import re
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import Any

Json = dict[str, Any]
_SAMPLES = 100
_BURST = 200


class Editor:
    def __init__(self, root: Path, document: Path) -> None:
        command = [str(Path(sys.executable).with_name("coherence")), "serve"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids, self._version = count(1), 1
        self.uri, self.text = document.as_uri(), document.read_text(encoding="utf-8")
        capabilities = {"general": {"positionEncodings": ["utf-32"]}}
        options = {"capabilities": capabilities, "initializationOptions": {"inlayHints": True}}
        self.request("initialize", {"processId": None, "rootUri": root.as_uri(), **options})
        self._send(method="initialized", params={})
        opened = {"uri": self.uri, "languageId": "", "version": 1, "text": self.text}
        self._send(method="textDocument/didOpen", params={"textDocument": opened})
        self.diagnostics = self.wait_for_diagnostics()

    def request(self, method: str, params: Json) -> Any:
        number = next(self._ids)
        self._send(id=number, method=method, params=params)
        return self._until(lambda message: message.get("id") == number and "method" not in message).get("result")

    def position(self, offset: int) -> Json:
        return {"line": self.text.count("\n", 0, offset), "character": offset - self.text.rfind("\n", 0, offset) - 1}

    def type(self, offset: int) -> None:
        """Put in a space, or take the last one out again."""
        self._version += 1
        is_new = self._version % 2 == 0
        place = {"start": self.position(offset), "end": self.position(offset if is_new else offset + 1)}
        document = {"uri": self.uri, "version": self._version}
        changes = [{"range": place, "text": " " if is_new else ""}]
        self._send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": changes})

    def wait_for_diagnostics(self) -> list[Json]:
        wanted = self.uri, self._version
        message = self._until(lambda it: tuple(map((it.get("params") or {}).get, ("uri", "version"))) == wanted)
        return list(message["params"]["diagnostics"])

    def cpu_seconds(self) -> float:
        """Of the thread that answers. Not a number where the system does not say."""
        file = Path(f"/proc/{self._process.pid}/schedstat")
        time.sleep(0.002)  # the figure is brought up to date when the thread rests
        return int(file.read_text().split()[0]) / 1e9 if file.exists() else float("nan")

    def stop(self) -> None:
        self._send(method="exit")
        self._process.wait()

    def _send(self, **message: object) -> None:
        assert self._process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def _until(self, is_wanted: Callable[[Json], bool]) -> Json:
        stream = self._process.stdout
        assert stream
        for header in stream:
            if header.startswith(b"Content-Length"):
                length = int(header.partition(b":")[2])
            elif not header.strip() and is_wanted(message := json.loads(stream.read(length))):
                return dict(message)
        raise SystemExit("the server exited")


def requests(editor: Editor) -> dict[str, tuple[str, list[Json]]]:
    """For each row of the table, a method and its samples."""

    def at(pattern: str, **more: object) -> list[Json]:
        return [{"position": editor.position(found.end()), **more} for found in re.finditer(pattern, editor.text)]

    whole = {"start": editor.position(0), "end": editor.position(len(editor.text))}
    marked = [{"range": found["range"], "context": {"diagnostics": [found]}} for found in editor.diagnostics]
    return {
        "hover, any word": ("hover", at(r"\b\w")),
        "hover, a number": ("hover", at(r"\b\d")),
        "completion, any word": ("completion", at(r" (?=\w)")),
        "completion, a number": ("completion", at(r" \d")),
        "code actions, a finding": ("codeAction", marked),
        "definition": ("definition", at(r"\b\w")),
        "references, a number": ("references", at(r"\b\d", context={"includeDeclaration": True})),
        "rename": ("rename", at(r"\b\w", newName="new name")),
        "inlay hints, whole file": ("inlayHint", [{"range": whole}]),
        "outline": ("documentSymbol", [{}]),
    }


def milliseconds(editor: Editor, method: str, samples: list[Json], keystroke: int) -> list[tuple[float, float]]:
    """For each request, its wall time and its CPU time."""
    times = []
    for index in range(_SAMPLES):
        for _ in range(2):
            editor.type(keystroke)
            editor.wait_for_diagnostics()
        params = {"textDocument": {"uri": editor.uri}, **samples[index * len(samples) // _SAMPLES]}
        cpu, started = editor.cpu_seconds(), time.perf_counter()
        editor.request(f"textDocument/{method}", params)
        times.append((1000 * (time.perf_counter() - started), 1000 * (editor.cpu_seconds() - cpu)))
    return times


def main(root: Path, document: Path) -> None:
    editor = Editor(root, document)
    keystroke = editor.text.index(" ", len(editor.text) // 2)
    print(f"{'ms':<26}{'median':>8}{'p95':>8}{'CPU p95':>9}")
    for name, (method, samples) in requests(editor).items():
        if samples:
            wall, cpu = zip(*milliseconds(editor, method, samples, keystroke), strict=True)
            print(f"{name:<26}{median(wall):>8.1f}{quantiles(wall, n=20)[-1]:>8.1f}{quantiles(cpu, n=20)[-1]:>9.1f}")
    started = time.perf_counter()
    for _ in range(_BURST):
        editor.type(keystroke)
    editor.wait_for_diagnostics()
    print(f"{_BURST} keystrokes at once, to the last diagnostics: {1000 * (time.perf_counter() - started):.0f} ms")
    editor.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
