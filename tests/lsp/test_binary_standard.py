from pathlib import Path

from pygls.uris import to_fs_path

from tests.lsp.sample import DESIGN
from tests.word_files import docx, heading, p

CLAUSE = "The clear width of the escape hatch shall be at least 900 mm."


def test_a_related_location_opens_the_text_of_a_word_standard(start, write):
    standard = docx(heading(1, "Hatches"), heading(2, "Escape hatch"), p(CLAUSE))
    root = write({"standards/hatches.docx": standard, "design.md": DESIGN})
    client = start(root)
    client.open(root / "standards/hatches.docx", "the listing of an archive")
    design = client.open(root / "design.md")
    [diagnostic] = client.diagnostics(design, bool)

    clause = diagnostic["relatedInformation"][0]["location"]
    rendition = Path(to_fs_path(clause["uri"]))
    assert rendition.read_text().split("\n")[clause["range"]["start"]["line"]] == CLAUSE
    assert not rendition.stat().st_mode & 0o222

    uri = client.open(rendition)
    client.replace(design, "700", "900")
    assert client.diagnostics(design) == []
    assert uri not in [sent["uri"] for sent in client.sent("textDocument/publishDiagnostics")]


def test_no_fix_is_offered_that_would_edit_a_word_file(start, write):
    other = docx(heading(1, "Escape hatch"), p("The clear width of the escape hatch is 800 mm."))
    root = write({"design.md": DESIGN, "survey.docx": other})
    client = start(root)
    design = client.open(root / "design.md")
    [diagnostic] = client.diagnostics(design, bool)
    edits = [action["edit"] for action in client.actions(design, diagnostic["range"]) if "edit" in action]
    assert [list(edit["changes"]) for edit in edits if "800 mm" in str(edit)] == [[design]]
    assert "survey" not in str([list(edit.get("changes", ())) for edit in edits])
