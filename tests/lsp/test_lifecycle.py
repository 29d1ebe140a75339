"""The base protocol and the lifecycle, as LSP 3.17 specifies them."""

import os
import subprocess
import sys

import pytest

from tests.lsp.client import SERVE, framed, range_in
from tests.lsp.sample import DESIGN, FILES, FILLER

HOVER = "textDocument/hover"


def test_messages_before_initialize_and_after_shutdown(start, write):
    client = start(root := write(FILES), greets=False)
    design = client.open(root / "unsaved.md", DESIGN)
    assert client.error(HOVER, client.place(design, "700"))["code"] == -32002
    client.greet()
    assert client.ask("hover", design, "700") is None  # the early opening was dropped
    assert client.error("initialize", {"processId": None, "rootUri": None, "capabilities": {}})["code"] == -32600
    assert client.request("shutdown") is None
    assert client.error(HOVER, client.place(design, "700"))["code"] == -32600
    client.notify("exit")
    assert client.process.wait(60) == 0


def test_exit_before_initialize(start):
    client = start(greets=False)
    client.notify("exit")
    assert client.process.wait(60) == 1


def test_bad_messages_are_answered_and_the_server_goes_on(start, write):
    client = start(root := write(FILES))
    assert client.error(HOVER, {"position": 3})["code"] == -32602
    assert client.error("$/unknown", {})["code"] == client.error("textDocument/unknown", {})["code"] == -32601
    assert client.error("workspace/executeCommand", {"command": "coherence.waive"})["code"] == -32602
    client.notify("textDocument/didOpen", {})
    client.notify("$/cancelRequest", {"id": 999})
    client.write(b"content-length: 1\r\n\r\n{" + b"Content-Type: x\r\nContent-Length: 2\r\n\r\n[]")
    client.expect(client.open(root / "design.md"), "700 mm")
    assert [m["error"]["code"] for m in client.received if m.get("id", 0) is None] == [-32700, -32600]
    assert client.sent("window/showMessage") == []


def test_values_from_a_later_protocol_are_tolerated(start):
    client = start(capabilities={"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [1, 99]}}}})
    assert client.capabilities["hoverProvider"]


@pytest.mark.skipif(os.name != "posix", reason="elsewhere only the closing of the pipe is noticed")
@pytest.mark.parametrize("is_argument", [False, True])
def test_the_server_ends_with_the_editor(start, is_argument):
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as editor:
        client = (
            start(command=[*SERVE, f"--clientProcessId={editor.pid}"]) if is_argument else start(processId=editor.pid)
        )
        client.error("$/unknown")
        client.error("$/unknown")
    assert client.process.wait(60) == 1


def test_the_server_ends_when_its_input_does(start):
    client = start()
    client.process.stdin.close()
    assert client.process.wait(60) == 1


def test_queued_keystrokes_are_judged_once_and_cancelled_requests_not_at_all(start, write):
    client = start(root := write(FILES))
    design = client.open(root / "design.md")
    client.expect(design, "700 mm")
    typed = [{"range": range_in(DESIGN, len(DESIGN), len(DESIGN), "utf-16"), "text": "a"}]
    changes = ({"textDocument": {"uri": design, "version": n}, "contentChanges": typed} for n in range(2, 12))
    burst = b"".join(framed(method="textDocument/didChange", params=change) for change in changes)
    burst += framed(id="h", method=HOVER, params=client.place(design, "700"))
    client.write(burst + framed(method="$/cancelRequest", params={"id": "h"}))
    client.versions[design] = 11
    client.expect(design, "700 mm")
    assert [sent.get("version") for sent in client.sent("textDocument/publishDiagnostics")][-2:] == [1, 11]
    assert client.response("h")["error"]["code"] == -32800


def test_a_request_that_waits_for_indexing_can_be_cancelled_or_overtaken(start, write):
    client = start(root := write(FILES | FILLER))
    design = client.open(root / "design.md")
    for name in ("cancelled", "overtaken"):
        client.send(id=name, method=HOVER, params=client.place(design, "700"))
    client.error("$/unknown")
    client.notify("$/cancelRequest", {"id": "cancelled"})
    client.edit(design, (0, 0, "\n"))
    assert [client.response(name)["error"]["code"] for name in ("cancelled", "overtaken")] == [-32800, -32801]


def test_a_method_that_is_not_served_is_not_found_whatever_its_parameters(start):
    client = start()
    client.send(id="bare", method="$/unknown")
    client.send(id="the client's", method="window/showDocument", params={})
    client.send(id="a notification", method="textDocument/didClose", params={"textDocument": {"uri": "file:///a"}})
    assert {client.response(name)["error"]["code"] for name in ("bare", "the client's", "a notification")} == {-32601}


def test_a_message_must_be_named_and_in_utf_8(start):
    client = start()
    client.send()
    assert client.response(None)["error"]["code"] == -32600
    for charset, code in (("latin1", -32600), ("utf8", -32601), ('"UTF-8"', -32601)):
        header = f"Content-Type: application/vscode-jsonrpc; charset={charset}\r\n"
        client.write(header.encode() + framed(id=charset, method="$/unknown"))
        assert client.response(charset)["error"]["code"] == code


def test_exit_does_not_wait_for_the_file_that_is_being_read():
    code = """import time
from coherence_ls.lsp.worker import start_worker, stop_worker
worker = start_worker()
worker.submit(int).result()
job = worker.submit(time.sleep, 600)
while not job.running():
    time.sleep(0.01)
stop_worker(worker)"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
