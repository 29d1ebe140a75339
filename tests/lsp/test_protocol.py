import asyncio
import os
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest
from lsprotocol import types

from coherence_ls.lsp import indexing, positions
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.server import Server
from coherence_ls.lsp.translate import Translator
from coherence_ls.model.lines import LineIndex
from coherence_ls.project.config import Config
from coherence_ls.project.project import Project
from tests.lsp.client import PROBED, WIDTHS, position
from tests.lsp.sample import DESIGN, FILES


def test_only_cr_and_lf_end_a_line(start, tmp_path):
    client = start(tmp_path, command=PROBED)
    uri = client.open(tmp_path / "a.txt", "a\fb\vc\x85d\u2028e\u2029f\r\nsecond\rthird\nfourth")
    for word in ("second", "third", "fourth"):
        client.replace(uri, word, word.upper())
    assert client.request("test/state", {})["texts"] == client.texts


def test_notifications_leave_nothing_behind(start, tmp_path):
    client = start(tmp_path, command=PROBED)
    uri = client.open(tmp_path / "a.md", "")
    for _ in range(20):
        client.edit(uri, (0, 0, "a"))
        client.notify("$/setTrace", {"value": "off"})
    assert client.request("test/state", {})["futures"] == 0


def test_a_cancelled_request_is_answered_once(start, write):
    root = write(FILES)
    client = start(root)
    design = client.open(root / "design.md")
    selection = client.range_of(design, "700 mm")
    params = {"textDocument": {"uri": design}, "range": selection, "context": {"diagnostics": []}}
    client.send(id="cancelled", method="textDocument/codeAction", params=params)
    client.notify("$/cancelRequest", {"id": "cancelled"})
    client.actions(design, selection)
    assert sum(message.get("id") == "cancelled" for message in client.received) == 1


def test_a_change_may_replace_the_whole_text_and_other_schemes_are_ignored(start, write):
    root = write(FILES)
    client = start(root)
    design = client.open(root / "design.md", "")
    client.expect(design)
    untitled = {"uri": "untitled:1", "languageId": "markdown", "version": 1, "text": ""}
    client.notify("textDocument/didOpen", {"textDocument": untitled})
    client.texts[design], client.versions[design] = DESIGN, 2
    for uri in ("untitled:1", design):
        change = {"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": DESIGN}]}
        client.notify("textDocument/didChange", change)
    client.expect(design, "700 mm")
    assert (list(client.published), client.sent("window/showMessage")) == ([design], [])


@pytest.mark.parametrize(("shut_down", "status"), [(True, 0), (False, 1)])
def test_exit_status(start, write, shut_down, status):
    root = write(FILES)
    client = start(root)
    client.diagnostics(client.open(root / "design.md"))
    if shut_down:
        assert client.request("shutdown") is None
    client.notify("exit")
    assert client.process.wait(60) == status


def test_the_worker_ends_with_a_server_that_is_killed():
    code = "import os; from coherence_ls.lsp.worker import *; w = start_worker(); w.submit(int).result(); os._exit(7)"
    # The worker shares the pipes, so they close only when it has gone too.
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60).returncode == 7


@pytest.mark.parametrize("first", [{"a.md": "word " * 5000}, {"a.pdf": "%PDF"}], ids=["large", "pdf"])
def test_a_file_that_kills_the_worker_is_reported_and_indexing_goes_on(write, monkeypatch, first):
    project = Project(Config(write({**first, "b.md": "word"})))
    monkeypatch.setattr(project, "job", len)
    monkeypatch.setattr(indexing, "load_cached", lambda job: None)
    monkeypatch.setattr(indexing, "load_file", os._exit)
    asyncio.run(indexing.Indexing([project]).run())
    assert project.unloaded() == []
    assert [problem.message for problem in project.problems] == ["the process that was reading it died"] * 2


def test_an_error_in_publishing_is_shown_and_ends_nothing(monkeypatch):
    server, shown = Server(), []
    monkeypatch.setattr(server.publisher, "publish", int)
    monkeypatch.setattr(server.publisher, "show_error", shown.append)
    monkeypatch.setattr(server.background, "update_others", list)
    server.edited = {"a.md", "b.md"}
    server.after_messages()
    assert [message.partition(",")[0] for message in shown] == ["a.md: internal error", "b.md: internal error"]


@pytest.mark.parametrize("encoding", WIDTHS)
def test_offsets_and_positions_convert_both_ways(encoding):
    lines = LineIndex(text := "é🚪\fa\n\n≥\u2028b\rc")
    for offset in range(len(text) + 1):
        found = positions.position_at(lines, offset, encoding)
        assert found == types.Position(**position(text, offset, encoding))
        assert positions.offset_at(lines, found, encoding) == offset


@pytest.mark.parametrize(
    ("encoding", "line", "character", "offset"),
    [("utf-16", 0, 2, 1), ("utf-16", 0, 3, 2), ("utf-8", 0, 4, 1), ("utf-8", 0, 99, 3), ("utf-32", 9, 0, 6)],
)
def test_positions_inside_a_character_or_past_the_end(encoding, line, character, offset):
    assert positions.offset_at(LineIndex("a🚪b\r\nc"), types.Position(line, character), encoding) == offset


def test_windows_uris(monkeypatch):
    if os.name != "nt":
        monkeypatch.setattr(positions, "absolute", PureWindowsPath)
    uris = ["file:///c%3A/My%20Docs/a.md", "file:///C:/My%20Docs/a.md", "file:///c:/My Docs/a.md"]
    [path] = set(map(positions.path_of, uris))
    assert path == r"c:\My Docs\a.md"
    assert positions.path_of("file://host/share/a.md") == r"\\host\share\a.md"
    assert Translator(None, {path: Buffer(uris[0], path, 1, LineIndex(""))}, "utf-16").uri(path) == uris[0]
