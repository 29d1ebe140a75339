"""Pulled diagnostics, closed files, and changes on disk."""

import shutil
from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from tests.lsp.sample import DESIGN, FILES, STANDARD

PULLING = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}


def pull(client, uri, **params):
    return client.request("textDocument/diagnostic", {"textDocument": {"uri": uri}, **params})


def pull_all(client, *known):
    previous = [{"uri": report["uri"], "value": report["resultId"]} for report in known]
    return client.request("workspace/diagnostic", {"previousResultIds": previous})["items"]


def until_refreshed(client):
    client.received.clear()
    client.until(lambda: any(message.get("method") == "workspace/diagnostic/refresh" for message in client.received))


def test_a_client_that_pulls_is_pushed_nothing(start, write):
    client = start(root := write(FILES), capabilities=PULLING)
    assert client.capabilities["diagnosticProvider"]["workspaceDiagnostics"]
    [closed] = pull_all(client)
    assert (closed["uri"], closed["version"], len(closed["items"])) == ((root / "design.md").as_uri(), None, 1)
    assert [report["kind"] for report in pull_all(client, closed)] == ["unchanged"]

    design = client.open(root / "design.md")
    assert pull(client, design, previousResultId=closed["resultId"])["kind"] == "unchanged"
    client.replace(design, "700", "750")
    assert "750 mm" in pull(client, design, previousResultId=closed["resultId"])["items"][0]["message"]

    pull_all(client)
    write({"standards/hatches.md": STANDARD.replace("900", "600")})
    until_refreshed(client)
    assert pull(client, design)["items"] == []
    client.close(design)
    assert [report["items"] for report in pull_all(client, closed)] == [[]]
    assert client.published == {}


@pytest.mark.parametrize(
    "options",
    [
        {"capabilities": {"textDocument": {"diagnostic": {}}}},
        {"capabilities": PULLING, "clientInfo": {"name": "Neovim"}},
    ],
)
def test_a_client_that_would_not_pull_again_is_pushed_to(start, write, options):
    client = start(root := write(FILES), **options)
    assert "diagnosticProvider" not in client.capabilities
    client.expect(client.open(root / "design.md"), "700 mm")


def test_closed_files_show_their_findings_unless_that_is_turned_off(start, write):
    client = start(root := write(FILES), capabilities={"workspace": {"configuration": True}})
    client.closed(root / "design.md", 1)
    standard = client.open(root / "standards/hatches.md", STANDARD.replace("900", "600"))
    client.closed(root / "design.md", 0)
    client.close(standard)
    client.closed(root / "design.md", 1)
    client.answers["workspace/configuration"] = [{"closedFiles": False}]
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.closed(root / "design.md", 0)


def test_a_code_links_to_a_local_page(start, write):
    client = start(root := write(FILES))
    [diagnostic] = client.expect(client.open(root / "design.md"), "700 mm")
    page = Path(to_fs_path(diagnostic["codeDescription"]["href"])).read_text()
    assert page.startswith("# limit-violated\n\nA value breaks")


def test_a_file_renamed_or_deleted_while_open(start, write):
    client = start(root := write({"standards/hatches.md": STANDARD, "my plans/old é #1.md": DESIGN}))
    old, new = root / "my plans/old é #1.md", root / "my plans/new 100%.md"
    client.expect(client.open(old), "700 mm")
    old.rename(new)
    client.closed(new, 1)
    client.close(old.as_uri())
    client.closed(old, 0)

    client.expect(uri := client.open(new), "700 mm")
    shutil.rmtree(new.parent)
    client.replace(uri, "700", "750")
    client.expect(uri, "750 mm")
    client.close(uri)
    client.closed(new, 0)
    assert client.sent("window/showMessage") == []


def test_a_switch_of_branches_leaves_no_stale_finding(start, write):
    notes = [f"notes/{number // 50}/note {number}.md" for number in range(1000)]
    root = write(FILES | dict.fromkeys(notes, "Nothing.\n") | {notes[0]: DESIGN, notes[1]: DESIGN})
    client = start(root)
    design = client.open(root / "design.md")
    client.expect(design, "700 mm")
    for name in notes[:2]:
        client.closed(root / name, 1)

    shutil.rmtree(root / "notes")
    write(dict.fromkeys(notes[1:], "Still nothing.\n") | {notes[-1]: DESIGN})
    write({"standards/hatches.md": STANDARD.replace("900", "800")})
    client.diagnostics(design, lambda found: found and "800 mm" in found[0]["message"])
    for name, count in ((notes[0], 0), (notes[1], 0), (notes[-1], 1)):
        client.closed(root / name, count)
    client.until(lambda: "800 mm" in client.published[(root / notes[-1]).as_uri()]["diagnostics"][0]["message"])


def test_the_glossary_and_a_catalogue_reload(start, write):
    configuration = 'glossary = "terms.csv"\ncatalogues = ["register.csv"]'
    current = "Designation,Title,Status,Replaced by\nQA-ST-12,Hatches,Current,\n"
    files = {"coherence.toml": configuration, "terms.csv": "term,forbidden\n", "register.csv": current}
    client = start(root := write(files | {"a.md": "Open the trapdoor.\n\nIt shall conform to QA-ST-12.\n"}))
    note = client.open(root / "a.md")
    client.expect(note)
    write({"terms.csv": "term,forbidden\nhatch,trapdoor\n"})
    client.expect(note, "trapdoor")
    write({"register.csv": current.replace("Current,", "Withdrawn,QA-ST-40")})
    client.expect(note, "trapdoor", "QA-ST-12")
