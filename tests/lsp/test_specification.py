"""What LSP 3.17 says of capabilities, documents, edits and URIs. The lifecycle has a file of its own."""

import os
import sys
from pathlib import Path

import pytest

from coherence_ls.lsp.positions import path_of
from coherence_ls.lsp.translate import Translator
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Edit
from coherence_ls.project.config import Config
from coherence_ls.project.project import Project
from tests.lsp.client import LATER, PROBED, position
from tests.lsp.sample import DESIGN, FILES

QUESTION = "window/showMessageRequest"


def asked_why(client, root):
    """Start a waiver, and give the id of the server's question."""
    client.answers[QUESTION] = LATER
    [diagnostic] = client.expect(design := client.open(root / "design.md"), "700 mm")
    command = {"command": "coherence.waive", "arguments": [design, diagnostic["data"]["id"]]}
    client.send(id="waive", method="workspace/executeCommand", params=command)
    return client.until(lambda: [m["id"] for m in client.received if m.get("method") == QUESTION])[0]


def test_a_cancelled_command_does_nothing(start, write):
    client = start(root := write(FILES))
    question = asked_why(client, root)
    client.notify("$/cancelRequest", {"id": "waive"})
    assert client.response("waive")["error"]["code"] == -32800
    client.send(id=question, result={"title": "False alarm"})
    for _ in range(3):
        client.error("$/unknown")
    assert not (root / "coherence-waivers.jsonl").exists()


def test_a_malformed_answer_leaves_no_request_open(start, write):
    client = start(root := write(FILES))
    client.send(id=asked_why(client, root), result={"name": "False alarm"})
    assert client.response("waive")["error"]["code"] == -32803


def test_an_answer_with_a_null_error_counts(start, write):
    client = start(root := write(FILES))
    client.send(id=asked_why(client, root), result={"title": "False alarm"}, error=None)
    assert client.response("waive")["result"] is None
    assert "False alarm" in (root / "coherence-waivers.jsonl").read_text()


@pytest.mark.parametrize("takes", [False, True])
def test_optional_fields_go_only_to_a_client_that_lists_them(start, write, takes):
    diagnostics = {"relatedInformation": takes, "codeDescriptionSupport": takes}
    capabilities = {"textDocument": {"publishDiagnostics": diagnostics, "codeAction": {"isPreferredSupport": takes}}}
    client = start(root := write(FILES), capabilities=capabilities)
    [diagnostic] = client.expect(design := client.open(root / "design.md"), "700 mm")
    fix = client.actions(design, diagnostic["range"])[0]
    assert ["relatedInformation" in diagnostic, "codeDescription" in diagnostic, "isPreferred" in fix] == [takes] * 3


def test_a_client_that_only_gives_its_settings_when_asked(start, write):
    workspace = {"configuration": True, "didChangeConfiguration": {"dynamicRegistration": True}}
    client = start(
        root := write(FILES | {"coherence.toml": '[severity]\nlimit-violated = "hint"'}),
        capabilities={"workspace": workspace},
    )
    client.answers["workspace/configuration"] = [{"hints": True}]
    client.expect(client.open(root / "design.md"), "700 mm")
    [registered] = client.sent("client/registerCapability")
    assert [each["method"] for each in registered["registrations"]] == ["workspace/didChangeConfiguration"]


def test_an_explanation_that_the_client_fails_to_show_comes_as_a_message(start, write):
    client = start(root := write(FILES), capabilities={"window": {"showDocument": {"support": True}}})
    client.answers["window/showDocument"] = {"success": False}
    [diagnostic] = client.expect(design := client.open(root / "design.md"), "700 mm")
    client.run({"command": "coherence.explain", "arguments": [design, diagnostic["data"]["id"]]})
    assert client.message("700 mm")


def test_a_request_needs_no_open_document(start, write):
    client = start(root := write(FILES))
    at = position(DESIGN, DESIGN.index("700"), "utf-16")
    design = {"uri": (root / "design.md").as_uri()}
    assert (
        "900 mm" in client.request("textDocument/hover", {"textDocument": design, "position": at})["contents"]["value"]
    )
    assert client.actions(design["uri"], {"start": at, "end": at})[0]["title"] == "Change to 900 mm"
    assert client.request("textDocument/documentSymbol", {"textDocument": {"uri": "file://[no/such.md"}}) is None


def test_an_edit_may_end_at_the_largest_number_that_a_client_has(start, tmp_path):
    client = start(tmp_path, command=PROBED)
    uri = client.open(tmp_path / "a.md", "one\r\ntwo\r\nthree")
    ends = [((0, 1), (0, 2**32 - 1)), ((2, 0), (2**53, 0))]
    changes = [
        {"range": {"start": {"line": a, "character": b}, "end": {"line": c, "character": d}}, "text": "!"}
        for (a, b), (c, d) in ends
    ]
    client.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 2}, "contentChanges": changes})
    assert client.request("test/state", {})["texts"] == {uri: "o!\r\ntwo\r\n!"}


def test_a_folder_that_is_removed_and_added_at_once_stays(start, write):
    client = start(root := write(FILES))
    client.closed(root / "design.md", 1)
    folder = {"uri": root.as_uri(), "name": "old"}
    for added, count in (([], 0), ([folder], 1)):
        client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": [folder]}})
        client.closed(root / "design.md", count)


def test_no_fix_is_offered_in_unsaved_text_that_was_read_from_disk(start, write):
    sizes = ".. |width| replace:: 700 mm\n"
    design = ".. include:: sizes.inc\n\nThe clear width of the escape hatch is |width|.\n"
    client = start(root := write(FILES | {"design.md": "", "a.rst": design, "sizes.inc": sizes}))
    [diagnostic] = client.expect(uri := client.open(root / "a.rst"), "|width|")
    included = client.open(root / "sizes.inc")

    def edited():
        return [
            name
            for each in client.actions(uri, diagnostic["range"])
            for name in each.get("edit", {}).get("changes", ())
        ]

    assert included in edited()
    client.edit(included, (0, 0, "Sizes\n\n"))
    assert included not in edited()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_edits_are_sent_once_and_with_the_line_ends_of_their_document(tmp_path, ending):
    project = Project(Config(tmp_path))
    project.set_text(path := str(tmp_path / "a.md"), f"One.{ending}")
    edits = [Edit(Span(path, 0, 0), "A.\nB.\r\n")] * 2
    [[sent]] = Translator(project, {}, "utf-16").workspace_edit(edits, with_versions=False).changes.values()
    assert sent.new_text == f"A.{ending}B.{ending}"


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a file's name any bytes")
def test_uris():
    same = ["file:///a/b%20c.md", "file:/a/b c.md", "FILE://localhost/a/./b%20c.md"]
    assert set(map(path_of, same)) == {"/a/b c.md"}
    latin = os.fsdecode(b"/a/caf\xe9;1.md")
    assert path_of(Path(latin).as_uri()) == latin
    assert set(
        map(path_of, ["", "untitled:1", "git:/a.md", "file://[a/b", "file:///a%00.md", "file:///\ud83d.md"])
    ) == {None}
