"""A small editor that drives a real server process. It counts positions with code of its own."""

import json
import queue
import re
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path

SERVE = [sys.executable, "-c", "from coherence_ls.cli import main; main()", "serve", "--stdio"]
PROBED = [sys.executable, str(Path(__file__).with_name("probed_server.py"))]
PATIENCE_SECONDS = 60
LATER = object()  # in `answers`: the test answers by itself
WIDTHS = {
    "utf-8": lambda text: len(text.encode()),
    "utf-16": lambda text: sum(2 if ord(letter) > 0xFFFF else 1 for letter in text),
    "utf-32": len,
}


def position(text, offset, encoding):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": WIDTHS[encoding](lines[-1])}


def range_in(text, start, end, encoding):
    return {"start": position(text, start, encoding), "end": position(text, end, encoding)}


def framed(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Client:
    def __init__(self, *folders, command=SERVE, encoding="utf-16", capabilities=None, greets=True, **params):
        self.encoding = encoding
        self.texts, self.versions, self.published, self.received = {}, {}, {}, []
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids, self._inbox = count(1), queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        params["workspaceFolders"] = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
        params["capabilities"] = {"general": {"positionEncodings": [encoding]}} | (capabilities or {})
        self._greeting = {"processId": None, "rootUri": None} | params
        self.answers = {}  # to the server's requests, by method
        if greets:
            self.greet()

    def greet(self):
        self.capabilities = self.request("initialize", self._greeting)["capabilities"]
        self.notify("initialized", {})

    def send(self, **message):
        self.write(framed(**message))

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params=None):
        self.send(method=method, params=params)

    def request(self, method, params=None):
        return self._exchange(method, params)["result"]

    def error(self, method, params=None):
        return self._exchange(method, params)["error"]

    def _exchange(self, method, params):
        number = next(self._ids)
        self.send(id=number, method=method, params=params)
        return self.response(number)

    def place(self, uri, words):
        """The parameters of a request about the middle of these words."""
        middle = self.texts[uri].index(words) + len(words) // 2
        return {"textDocument": {"uri": uri}, "position": position(self.texts[uri], middle, self.encoding)}

    def ask(self, feature, uri, words, **params):
        return self.request(f"textDocument/{feature}", self.place(uri, words) | params)

    def run(self, command):
        return self.request("workspace/executeCommand", command)

    def response(self, number):
        return self.until(lambda: [m for m in self.received if m.get("id") == number and "method" not in m])[0]

    def until(self, condition):
        """Take messages until `condition()` is true, and return its value."""
        while not (value := condition()):
            try:
                message = self._inbox.get(timeout=PATIENCE_SECONDS)
            except queue.Empty:
                raise AssertionError(f"the server fell silent after {self.received[-3:]}") from None
            assert message, "the server exited"
            self.received.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            elif "method" in message and "id" in message and self.answers.get(message["method"]) is not LATER:
                self.send(id=message["id"], result=self.answers.get(message["method"]))
        return value

    def sent(self, method):
        """The parameters of each such message that has been taken from the server."""
        return [message["params"] for message in self.received if message.get("method") == method]

    def message(self, words):
        shown = self.until(lambda: [m for m in self.sent("window/showMessage") if words in m["message"]])
        return shown[0]["message"]

    def open(self, path, text=None):
        uri = path.as_uri()
        self.texts[uri], self.versions[uri] = path.read_bytes().decode() if text is None else text, 1
        self.published.pop(uri, None)
        document = {"uri": uri, "languageId": "markdown", "version": 1, "text": self.texts[uri]}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return uri

    def close(self, uri):
        del self.texts[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def edit(self, uri, *edits):
        """Send edits, each (start, end, text) in code points, as one change."""
        changes = []
        for start, end, typed in edits:
            text = self.texts[uri]
            changes.append({"range": range_in(text, start, end, self.encoding), "text": typed})
            self.texts[uri] = text[:start] + typed + text[end:]
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def replace(self, uri, old, new):
        start = self.texts[uri].index(old)
        self.edit(uri, (start, start + len(old), new))

    def range_of(self, uri, words):
        start = self.texts[uri].index(words)
        return range_in(self.texts[uri], start, start + len(words), self.encoding)

    def diagnostics(self, uri, wanted=lambda diagnostics: True):
        """Wait for diagnostics of the document's present version that satisfy `wanted`."""

        def arrived():
            last = self.published.get(uri, {})
            return last.get("version") == self.versions[uri] and wanted(last["diagnostics"])

        self.until(arrived)
        return self.published[uri]["diagnostics"]

    def expect(self, uri, *marked):
        """Wait until exactly these words are marked."""
        ranges = [self.range_of(uri, words) for words in marked]
        return self.diagnostics(uri, lambda found: [diagnostic["range"] for diagnostic in found] == ranges)

    def actions(self, uri, selection, **context):
        params = {"textDocument": {"uri": uri}, "range": selection, "context": {"diagnostics": [], **context}}
        return self.request("textDocument/codeAction", params)

    def closed(self, path, count):
        """Wait until a closed file shows so many findings."""

        def shown():
            last = self.published.get(path.as_uri(), {"diagnostics": []})
            return "version" not in last and len(last["diagnostics"]) == count

        self.until(shown)

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def _read(self):
        with self.process.stdout as stream:
            for header in stream:
                if header.startswith(b"Content-Length"):
                    length = int(header.split(b":")[1])
                elif not header.strip():
                    self._inbox.put(json.loads(stream.read(length)))
        self._inbox.put(None)


def applied(text, edits):
    """A text with the protocol's edits, which count in UTF-16."""
    offsets = {json.dumps(position(text, at, "utf-16"), sort_keys=True): at for at in range(len(text) + 1)}
    spans = [
        (*(offsets[json.dumps(edit["range"][end], sort_keys=True)] for end in ("start", "end")), edit["newText"])
        for edit in edits
    ]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text
