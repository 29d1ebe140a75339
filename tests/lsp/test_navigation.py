import pytest

from tests import pdfs
from tests.lsp.client import WIDTHS, applied, position
from tests.lsp.sample import DESIGN, FILES, FILLER, STANDARD

MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}}}
GLOSSARY = {
    "coherence.toml": 'glossary = "glossary.csv"',
    "glossary.csv": "term,definition\nbilge pump,Empties <b>the</b> [bilge](https://example.org) *fast*\n",
}
PROSE = (
    "# Pumps\n\nThe emergency stop button (ESB) is red. See Section 2.\n\n"
    "Press the ESB and wait for the bilge pump.\n\n"
    "## 2 Spares\n\nKeep a bilge pump in the store.\n\nTable 1. Parts\n\n| a | b |\n|---|---|\n| c | d |\n\n# Index\n"
)


def shown(client, uri, words):
    hover = client.ask("hover", uri, words)
    return hover and hover["contents"]["value"]


@pytest.mark.parametrize("encoding", WIDTHS)
def test_hover_says_what_became_of_a_value(start, write, encoding):
    root = write(FILES | FILLER)
    client = start(root, encoding=encoding)
    design = client.open(root / "design.md", DESIGN + "\n## Mast\n\nThe mast is 12 m high.\n")
    hover = client.ask("hover", design, "700 mm")  # asked during the indexing
    assert (hover["range"], hover["contents"]["kind"]) == (client.range_of(design, "700 mm"), "plaintext")
    verdict, quotation, reading = hover["contents"]["value"].split("\n\n")
    assert verdict == "Conflicts with hatches.md (2.1 Escape hatch), which requires at least 900 mm."
    assert "shall be at least 900 mm" in quotation
    assert "escape hatch; =; 700; mm⟩" in reading
    assert shown(client, design, "12 m").startswith("Not checked")
    assert shown(client, design, "Café") is None
    client.replace(design, "700", "950")
    assert shown(client, design, "950 mm").startswith("Agrees with hatches.md")
    assert shown(client, client.open(root / "standards/hatches.md"), "900 mm").startswith("Authoritative")


def test_hover_and_definition_of_terms_acronyms_and_citations(start, write):
    root = write(GLOSSARY | {"pumps.md": PROSE})
    client = start(root, capabilities=MARKDOWN)
    pumps = client.open(root / "pumps.md")
    assert shown(client, pumps, "e ESB a") == "**ESB** in pumps.md\n\n> emergency stop button"
    assert shown(client, pumps, "Section 2") == "**2 Spares** in pumps.md\n\n> Keep a bilge pump in the store."
    assert shown(client, pumps, "bilge pump").endswith(r"\<b>the\</b> \[bilge\](https\://example.org) \*fast\*")
    assert client.ask("definition", pumps, "e ESB a") == {"uri": pumps, "range": client.range_of(pumps, "ESB")}
    assert client.ask("definition", pumps, "Section 2")["range"] == client.range_of(pumps, "## 2 Spares")
    assert client.ask("definition", pumps, "wait") is None
    uses = client.ask("references", pumps, "bilge pump", context={"includeDeclaration": True})
    assert [use["range"]["start"]["line"] for use in uses] == [4, 8]


def test_a_value_leads_to_its_clause_and_to_all_statements_of_its_parameter(start, write):
    root = write(
        FILES | {"survey.md": "# Survey\n\nThe escape hatch has a clear width of 920 mm.\n\nThe mast is 9 m.\n"}
    )
    client = start(root)
    design, standard = client.open(root / "design.md"), client.open(root / "standards/hatches.md")
    assert client.ask("definition", design, "700 mm") == {"uri": standard, "range": client.range_of(standard, "900 mm")}

    def files(uri, words, with_clause):
        found = client.ask("references", uri, words, context={"includeDeclaration": with_clause})
        return [location["uri"].rpartition("/")[2] for location in found]

    assert files(design, "700 mm", True) == ["hatches.md", "design.md", "survey.md"]
    assert files(standard, "900 mm", False) == ["design.md", "survey.md"]


def test_a_term_is_renamed_in_documents_only(start, write):
    other = "Bilge pumps\n===========\n\nBilge pumps are tested. Run ``bilge pump``.\n"
    untouched = {"standards/s.md": "A bilge pump is needed.", "scan.pdf": pdfs.typeset("Oil the bilge pump.")}
    root = write(GLOSSARY | untouched | {"pumps.md": PROSE, "other one.rst": other})
    client = start(root, capabilities={"workspace": {"workspaceEdit": {"documentChanges": True}}})
    pumps = client.open(root / "pumps.md")
    prepared = client.ask("prepareRename", pumps, "bilge pump")
    assert prepared == {"range": client.range_of(pumps, "bilge pump"), "placeholder": "bilge pump"}
    closed, opened = client.ask("rename", pumps, "bilge pump", newName="ejector")["documentChanges"]
    assert closed["textDocument"] == {"uri": (root / "other one.rst").as_uri(), "version": None}
    assert applied(other, closed["edits"]).endswith("Ejectors are tested. Run ``bilge pump``.\n")
    assert opened["textDocument"] == {"uri": pumps, "version": 1}
    assert applied(PROSE, opened["edits"]) == PROSE.replace("a bilge", "an bilge").replace("bilge pump", "ejector")
    assert "glossary.csv" in client.message("by hand")

    standard = client.open(root / "standards/s.md")
    assert "standard" in client.error("textDocument/prepareRename", client.place(standard, "bilge pump"))["message"]
    assert "no term" in client.error("textDocument/prepareRename", client.place(pumps, "wait"))["message"]
    assert "empty" in client.error("textDocument/rename", client.place(pumps, "ESB") | {"newName": " "})["message"]


def test_completion_offers_values_clauses_and_terms_and_is_quiet_in_prose(start, write):
    root = write(GLOSSARY | {"standards/hatches.md": STANDARD})
    client = start(root)
    draft = client.open(root / "draft.md", "")

    def completed(typed):
        client.edit(draft, (0, len(client.texts[draft]), text := "# Escape hatch\n\n" + typed))
        params = {"textDocument": {"uri": draft}, "position": position(text, len(text), "utf-16")}
        items = client.request("textDocument/completion", params)["items"]
        return [applied(text, [item["textEdit"]]).rpartition("\n")[2] for item in items]

    sentence = "The clear width of the escape hatch is "
    assert completed(sentence) == completed(sentence + "9") == [sentence + "900 mm"]
    assert completed("See Section 2") == ["See Section 2.1"]
    assert completed("Bilge p") == completed("Bil") == ["Bilge pump"]
    for prose in (sentence + "8", "The escape hatch opens ", "The report is ", "In this section ", "A bi", "One of "):
        assert completed(prose) == [], prose


def test_inlay_hints_mark_verified_values_on_request(start, write):
    root = write(FILES)
    client = start(root, capabilities={"workspace": {"inlayHint": {"refreshSupport": True}}})
    design = client.open(root / "design.md", DESIGN.replace("700", "950"))
    params = {"textDocument": {"uri": design}, "range": client.range_of(design, client.texts[design])}
    assert client.request("textDocument/inlayHint", params) == []
    client.notify("workspace/didChangeConfiguration", {"settings": {"coherence": {"inlayHints": True}}})
    client.until(lambda: any(message.get("method") == "workspace/inlayHint/refresh" for message in client.received))
    [hint] = client.request("textDocument/inlayHint", params)
    assert (hint["label"], hint["position"]) == ("✓ 2.1", client.range_of(design, "950 mm")["end"])
    client.replace(design, "950", "700")
    assert client.request("textDocument/inlayHint", params) == []


def test_the_outline_is_a_tree_or_a_list(start, write):
    root = write({"pumps.md": PROSE})
    nesting = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}
    tree, flat = (
        client.request("textDocument/documentSymbol", {"textDocument": {"uri": client.open(root / "pumps.md")}})
        for client in (start(root, capabilities=nesting), start(root))
    )
    assert [(top["name"], top["range"]["end"]["line"]) for top in tree] == [("Pumps", 16), ("Index", 17)]
    assert tree[0]["children"][0]["children"][0]["name"] == "Table 1 Parts"
    assert [symbol.get("containerName") for symbol in flat] == [None, "Pumps", "2 Spares", None]


@pytest.mark.parametrize("suffix", [".md", ".mdx", ".rst", ".adoc", ".txt", ".tex", ".html"])
def test_every_format_is_served(start, write, suffix):
    client = start(root := write({"standards/hatches.md": STANDARD}))
    sentence = "The clear width of the escape hatch is 700 mm.\n"
    draft = client.open(root / f"draft{suffix}", f"<p>{sentence}</p>" if suffix == ".html" else sentence)
    client.expect(draft, "700 mm")
    assert shown(client, draft, "700 mm").startswith("Conflicts")
