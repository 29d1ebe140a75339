from pathlib import Path

from coherence_ls.lsp.positions import path_of
from tests.lsp.sample import FILES


def choose(client, uri, title):
    [diagnostic] = client.diagnostics(uri, bool)
    [action] = [action for action in client.actions(uri, diagnostic["range"]) if title in action["title"]]
    client.request("workspace/executeCommand", {key: action["command"][key] for key in ("command", "arguments")})


def test_an_explanation_opens_as_a_document(start, write):
    root = write(FILES)
    client = start(root, capabilities={"window": {"showDocument": {"support": True}}})
    choose(client, client.open(root / "design.md"), "Explain")
    [shown] = client.until(lambda: client.sent("window/showDocument"))
    assert "Rules that fired" in Path(path_of(shown["uri"])).read_text(encoding="utf-8")


def test_feedback_clears_the_finding_until_its_file_goes(start, write):
    root = write(FILES)
    client = start(root)
    design = client.open(root / "design.md")
    choose(client, design, "Explain")
    assert client.message("Rules that fired")
    choose(client, design, "not the same thing")
    client.expect(design)
    client.request("workspace/executeCommand", {"command": "coherence.explain", "arguments": [design, "gone"]})
    assert client.message("no longer there")
    (root / "coherence-feedback.jsonl").unlink()
    client.expect(design, "700 mm")
