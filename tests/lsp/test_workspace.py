import pytest

from coherence_ls import readers
from coherence_ls.lsp.buffer import Buffer
from coherence_ls.lsp.workspace import Workspace
from coherence_ls.model.lines import LineIndex
from tests.lsp.sample import DESIGN, FILES, FILLER, STANDARD

LENIENT = STANDARD.replace("900", "600")
PROGRESS = {"window": {"workDoneProgress": True}}


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def test_folders_and_nested_projects_are_judged_apart(start, write):
    nested = {"coherence.toml": "", "design.md": DESIGN.replace("700", "750")}
    root = write(under("a", FILES) | under("a/inner", nested) | under("b", FILES | {"standards/hatches.md": LENIENT}))
    client = start(root / "a", root / "b")
    found = [client.diagnostics(client.open(root / name / "design.md")) for name in ("a", "a/inner", "b")]
    assert list(map(len, found)) == [1, 0, 0]


def test_projects_share_the_unsaved_text_of_a_standard(start, write):
    product = {"coherence.toml": 'standards = ["../standards"]', "design.md": DESIGN}
    root = write({"standards/hatches.md": STANDARD} | under("a", product) | under("b", product))
    client = start(root)
    first = client.open(root / "a/design.md")
    client.expect(first, "700 mm")
    client.open(root / "standards/hatches.md", LENIENT)
    client.expect(first)
    assert client.diagnostics(client.open(root / "b/design.md")) == []


def test_a_file_outside_any_folder_is_checked_with_its_neighbours_only(start, write):
    root = write(FILES | {"below/design.md": DESIGN, "other/unreadable.md": b"\0\0\0"})
    client = start()
    client.expect(client.open(root / "design.md"), "700 mm")
    below = client.open(root / "below/design.md")
    assert client.diagnostics(below) == []
    assert client.sent("window/showMessage") == []

    folders = [{"uri": root.as_uri(), "name": "root"}]
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": folders, "removed": []}})
    client.expect(below, "700 mm")
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": folders}})
    client.expect(below)


def test_an_excluded_file_is_not_checked(start, write):
    root = write(FILES | {".gitignore": "design.md"})
    client = start(root)
    design = client.open(root / "design.md")
    assert client.diagnostics(design) == []
    write({".gitignore": ""})
    client.expect(design, "700 mm")


def test_keystrokes_are_answered_during_indexing_but_nothing_is_judged(start, write, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("COHERENCE_CACHE_DIR", str(tmp_path_factory.mktemp("cold")))  # or indexing ends at once
    root = write(FILES | FILLER)
    client = start(root, capabilities=PROGRESS)
    design = client.open(root / "design.md")
    client.until(lambda: client.sent("$/progress"))
    client.replace(design, "700", "750")
    assert client.diagnostics(design) == []

    client.until(lambda: client.sent("$/progress")[-1]["value"]["kind"] == "end")
    assert client.published[design]["diagnostics"][0]["range"] == client.range_of(design, "750 mm")
    [created] = client.sent("window/workDoneProgress/create")
    assert client.sent("$/progress")[0] == created | {"value": {"kind": "begin", "title": "Indexing", "percentage": 0}}


def test_a_client_is_sent_nothing_that_it_did_not_ask_for(start, write):
    root = write(FILES | FILLER)
    client = start(root)
    client.expect(client.open(root / "design.md"), "700 mm")
    assert {message.get("method") for message in client.received} == {None, "textDocument/publishDiagnostics"}


def test_changes_on_disk_are_noticed_without_the_client(start, write):
    root = write({"design.md": DESIGN})
    client = start(root)
    design = client.open(root / "design.md")
    client.expect(design)
    write({"standards/deep/hatches.md": STANDARD})
    client.expect(design, "700 mm")

    (root / "standards").rename(root / ".old")  # as a switch of branches replaces a folder
    write({"standards/deep/hatches.md": LENIENT})
    client.expect(design)
    write({"standards/deep/hatches.md": STANDARD})
    client.expect(design, "700 mm")
    (root / "standards/deep/hatches.md").unlink()
    client.expect(design)


def test_the_clients_watchers_are_used_where_offered(start, write):
    root = write(FILES | {".store/hatches.md": STANDARD})
    standard = root / "standards/hatches.md"
    standard.unlink()
    standard.hardlink_to(root / ".store/hatches.md")  # a change through the other name escapes our own watcher
    client = start(root, capabilities={"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
    design = client.open(root / "design.md")
    client.expect(design, "700 mm")
    [registration] = client.sent("client/registerCapability")[0]["registrations"]
    assert {"globPattern": "**/*.md"} in registration["registerOptions"]["watchers"]

    write({".store/hatches.md": LENIENT})
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": standard.as_uri(), "type": 2}]})
    client.expect(design)


def test_a_bad_configuration_is_shown_once_and_recovered_from(start, write):
    root = write(FILES | {"coherence.toml": "standard = []"})
    client = start(root)
    design = client.open(root / "design.md")
    assert 'unknown key "standard"' in client.message("coherence.toml")
    client.replace(design, "700", "750")
    assert client.diagnostics(design) == []

    write({"coherence.toml": 'standards = ["standards"]'})
    client.expect(design, "750 mm")
    assert len(client.sent("window/showMessage")) == 1
    write({"coherence.toml": "standards = ["})
    client.message("not valid TOML")
    client.expect(design)


def test_unreadable_files_are_shown_and_recovered_from(start, write):
    root = write(FILES | {f"standards/broken-{number}.md": b"\0\0\0" for number in range(5)})
    client = start(root)
    design = client.open(root / "design.md")
    client.expect(design, "700 mm")
    assert "is not text" in client.message("broken-0.md")
    client.message("2 more")
    assert len(client.sent("window/logMessage")) == 5

    write({"standards/hatches.md": b"\0\0\0"})
    client.message("hatches.md")
    client.expect(design)
    write(FILES)
    client.expect(design, "700 mm")


def opened_while_indexing(root, text):
    workspace = Workspace()
    workspace.folders = [root]
    workspace.open(buffer := Buffer("", str(root / "design.md"), 1, LineIndex(text)))
    return workspace, buffer


def marked(workspace, buffer):
    buffer.home.load()
    workspace.catch_up()
    return [buffer.text[each.span.start : each.span.end] for each in workspace.findings(buffer)]


def test_the_first_findings_of_a_saved_document_come_from_the_cache(write, monkeypatch):
    root = write(FILES)
    assert marked(*opened_while_indexing(root, DESIGN)) == ["700 mm"]
    with monkeypatch.context() as patch:
        patch.setattr(readers, "read", None)
        assert marked(*opened_while_indexing(root, DESIGN)) == ["700 mm"]
    assert marked(*opened_while_indexing(root, DESIGN.replace("700", "950"))) == []


@pytest.mark.parametrize("is_warm", [False, True])
def test_the_disk_never_overrides_a_document_that_was_opened_as_saved(write, is_warm):
    workspace, buffer = opened_while_indexing(write(FILES), DESIGN)
    if is_warm:
        workspace.warm_up()
    write({"design.md": "Moved on.\n"})
    workspace.rescan()
    assert marked(workspace, buffer) == ["700 mm"]
    workspace.close(buffer.path)
    assert buffer.home.text(buffer.path) == "Moved on.\n"
