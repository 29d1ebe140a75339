import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from coherence_ls import readers
from coherence_ls.cli import coherence
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Edit
from coherence_ls.readers.word.review import AUTHOR, Remark, reviewed
from coherence_ls.readers.word.xml import W
from tests import word_files as w
from tests.lsp.sample import STANDARD
from tests.word_files import docx, field, heading, p, run, table, tracked

SENTENCE = "The clear width of the escape hatch is "
SPEC = docx(heading(1, "Escape hatch"), p(f"Café 🚪. {SENTENCE}7", run("00 mm, as built.", "<w:i/>")))


@pytest.fixture
def folder(write, monkeypatch):
    monkeypatch.chdir(root := write({"standards/hatches.md": STANDARD, "spec.docx": SPEC, "~$spec.docx": b"lock"}))
    return root


def command(*arguments):
    return CliRunner().invoke(coherence, arguments)


def findings(*paths):
    return json.loads(command("check", "--format", "json", *paths).stdout)["findings"]


def part(data, name="document"):
    return etree.fromstring(ZipFile(BytesIO(data)).read(f"word/{name}.xml"))


def commented(root):
    """The words under each comment."""
    words, active = {}, set()
    for element in root.iter():
        if element.tag in (f"{W}commentRangeStart", f"{W}commentRangeEnd"):
            active ^= {element.get(f"{W}id")}
        elif element.tag in (f"{W}t", f"{W}delText"):
            words.update({key: words.get(key, "") + element.text for key in active})
    return [words[key] for key in sorted(words)]


def changed(root, kind):
    return "".join("".join(each.itertext()) for each in root.iter(W + kind) if each.get(f"{W}author") == AUTHOR)


def test_a_finding_is_placed_by_paragraph_and_for_a_person(folder):
    [finding] = findings()
    assert (finding["range"]["start"]["line"], finding["where"], finding["text"]) == (2, "1 Escape hatch", "700 mm")
    assert "spec.docx:2:48 (1 Escape hatch): error" in command("check").stdout


def test_the_copy_has_a_comment_on_the_words_and_keeps_all_else(folder):
    assert command("review", "spec.docx", "-o", "out.docx").exit_code == 0
    copy = (folder / "out.docx").read_bytes()
    assert (folder / "spec.docx").read_bytes() == SPEC
    assert commented(part(copy)) == ["700 mm"]
    assert "shall be at least 900 mm" in "".join(part(copy, "comments").itertext())
    assert readers.render("a.docx", copy).text == readers.render("a.docx", SPEC).text
    for name in ("styles", "numbering", "footnotes", "customXml"):
        assert etree.tostring(part(copy, name), method="c14n") == etree.tostring(part(SPEC, name), method="c14n")


def test_accepting_the_suggestion_ends_the_finding(folder):
    result = command("review", "spec.docx", "-o", "out.docx", "--suggest")
    assert "1 comment and 1 tracked change" in result.stdout
    root = part((folder / "out.docx").read_bytes())
    assert (changed(root, "del"), changed(root, "ins")) == ("700", "900")
    assert findings("out.docx") == []


def test_a_copy_beside_its_original_is_read_only_in_its_place(folder):
    for _ in range(2):
        assert command("review", "spec.docx", "-o", "out.docx", "--suggest").exit_code == 0
    for paths in ([], ["out.docx", "spec.docx"]):
        assert [(finding["file"], finding["code"]) for finding in findings(*paths)] == [("spec.docx", "limit-violated")]
    assert "out.docx: skipped, because it is a reviewed copy of spec.docx" in command("check").stderr
    (folder / "out.docx").replace(folder / "spec.docx")
    assert "No findings in 1 document" in command("check").stdout


@pytest.mark.parametrize(
    "output", ["spec.docx", "standards/../spec.docx", "link.docx", "other.docx", "out.pdf", "no/a.docx"]
)
def test_no_document_is_overwritten(folder, output):
    (folder / "link.docx").hardlink_to(folder / "spec.docx")
    (folder / "other.docx").write_bytes(SPEC)
    assert command("review", "spec.docx", "-o", output).exit_code == 2
    assert {file.read_bytes() for file in folder.glob("[!~]*.docx")} == {SPEC}


def test_an_old_file_is_named_and_the_rest_still_checked(folder):
    (folder / "old.doc").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1"))
    result = command("check")
    assert result.exit_code == 1
    assert "note: old.doc: skipped, because it is in the old format" in result.stderr
    assert "700 mm" in result.stdout
    assert command("check", "old.doc").exit_code == 2


RICH = docx(
    heading(1, "Kiln"),
    p("ab ", tracked("ins", "cd ef"), tracked("del", "gh"), field("DATE", "ij"), w.FOOTNOTE, w.text_box(p("kl"))),
    table(["mn", "<w:tc><w:p><w:r><w:t>op</w:t><w:tab/><w:t>qr</w:t></w:r></w:p></w:tc>"]),
    footnote="st uv",
)
TEXT = readers.render("a.docx", RICH).text
STRETCHES = st.tuples(st.integers(0, len(TEXT) - 1), st.integers(0, 6)).map(
    lambda pair: (pair[0], min(sum(pair), len(TEXT)))
)


def remark(start, end, text="New"):
    return Remark(start, end, f"<{start}> & \x00", (Edit(Span("a.docx", start, end), text),))


def test_comments_reach_insertions_footnotes_and_text_boxes():
    remarks = [remark(TEXT.index(words), TEXT.index(words) + 2) for words in ("cd", "uv", "kl")]
    copy = reviewed(RICH, TEXT, remarks, "a.docx").data
    assert readers.render("a.docx", copy).text == TEXT.replace("cd", "New").replace("uv", "New").replace("kl", "New")
    assert ["".join(box.itertext()) for box in part(copy).iter(f"{W}txbxContent")] == ["klNew", "klNew"]
    assert commented(part(copy, "footnotes")) == []
    assert "In this footnote, “uv”" in "".join(part(copy, "comments").itertext())
    assert not part(copy).findall(f".//{W}txbxContent//{W}commentReference") + part(copy).findall(f".//{W}ins/{W}ins")
    assert "In this text box, “kl”" in "".join(part(copy, "comments").itertext())


def test_a_second_review_does_not_repeat_a_comment():
    remarks = [Remark(2, 6, "Which?\nSay.")]
    assert reviewed(reviewed(RICH, TEXT, remarks, "a.docx").data, TEXT, remarks, "a.docx").comments == 0


@given(st.lists(STRETCHES, max_size=4))
def test_rejecting_our_changes_gives_back_the_text(stretches):
    copy = reviewed(RICH, TEXT, [remark(*stretch) for stretch in stretches], "a.docx").data
    references = 0
    for name in ("document", "footnotes"):
        root = part(copy, name)
        references += len(root.findall(f".//{W}commentReference"))
        for insertion in root.findall(f".//{W}ins[@{W}author='{AUTHOR}']"):
            insertion.getparent().remove(insertion)
        assert "".join(root.itertext()) == "".join(part(RICH, name).itertext())
    assert references == len(stretches)
