import pytest

from tests.lsp.client import WIDTHS
from tests.lsp.sample import DESIGN, FILES, STANDARD


@pytest.mark.parametrize("encoding", WIDTHS)
def test_a_wrong_value_is_marked_and_fixed(start, write, encoding):
    root = write(FILES)
    client = start(root, encoding=encoding)
    assert client.capabilities["positionEncoding"] == encoding
    assert client.capabilities["textDocumentSync"]["change"] == 2
    design = client.open(root / "design.md")

    [diagnostic] = client.diagnostics(design)
    assert diagnostic["range"] == client.range_of(design, "700 mm")
    assert (diagnostic["code"], diagnostic["source"]) == ("limit-violated", "coherence")
    clause = diagnostic["relatedInformation"][0]["location"]
    assert (clause["uri"], clause["range"]["start"]["line"]) == ((root / "standards/hatches.md").as_uri(), 4)

    action, *others = client.actions(design, diagnostic["range"])
    assert (action["kind"], action["isPreferred"]) == ("quickfix", False)
    assert action["edit"] == {"changes": {design: [{"range": diagnostic["range"], "newText": "900 mm"}]}}
    assert client.actions(design, client.range_of(design, "Café")) == [action, *others]
    assert client.actions(design, client.range_of(design, "Design")) == []
    assert client.actions(design, diagnostic["range"], only=["refactor"]) == []

    client.replace(design, "700", "900")
    assert client.diagnostics(design) == []


def test_editing_a_standard_updates_the_other_documents_after_it(start, write):
    root = write(FILES)
    client = start(root)
    design, standard = client.open(root / "design.md"), client.open(root / "standards/hatches.md")
    client.expect(design, "700 mm")
    client.expect(standard)

    client.replace(standard, "900", "600")
    client.expect(design)
    assert [sent["uri"] for sent in client.sent("textDocument/publishDiagnostics")[-2:]] == [standard, design]

    client.close(standard)  # without saving
    client.expect(design, "700 mm")


def test_a_related_location_follows_its_text(start, write):
    root = write(FILES)
    client = start(root)
    design, standard = client.open(root / "design.md"), client.open(root / "standards/hatches.md")
    client.expect(design, "700 mm")
    client.replace(standard, "shall be", "shall\nbe")
    client.diagnostics(design, lambda found: found[0]["relatedInformation"][0]["location"]["range"]["end"]["line"] == 5)


def test_two_documents_that_disagree_are_both_marked(start, write):
    root = write({"a.md": DESIGN, "b.md": DESIGN})
    client = start(root)
    first, second = client.open(root / "a.md"), client.open(root / "b.md")
    client.expect(second)
    client.replace(first, "700", "750")
    [diagnostic] = client.expect(first, "750 mm")
    client.expect(second, "700 mm")
    edited = {
        uri
        for action in client.actions(first, diagnostic["range"])
        for uri in action.get("edit", {}).get("changes", ())
    }
    assert edited == {first, second}


def test_hints_are_shown_on_request(start, write):
    root = write(FILES | {"coherence.toml": '[severity]\nlimit-violated = "hint"'})
    client = start(root)
    design = client.open(root / "design.md")
    assert client.diagnostics(design) == []
    client.notify("workspace/didChangeConfiguration", {"settings": {"coherence": {"hints": True}}})
    assert client.expect(design, "700 mm")[0]["severity"] == 4
    client.notify("workspace/didChangeConfiguration", {"settings": {"coherence": {"hints": "yes"}}})
    assert "hints" in client.message("settings are ignored")

    client = start(root, initializationOptions={"hints": True})
    assert len(client.diagnostics(client.open(root / "design.md"))) == 1


def test_closing_clears_and_an_unsaved_file_is_checked(start, write):
    root = write({"standards/hatches.md": STANDARD})
    client = start(root)
    draft = client.open(root / "new folder" / "draft é.md", DESIGN)
    client.expect(draft, "700 mm")
    client.close(draft)
    client.until(lambda: client.published[draft]["diagnostics"] == [])
