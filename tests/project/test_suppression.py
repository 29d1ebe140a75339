import pytest

from coherence_ls.cli.unused import unused
from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project

STANDARD = "The height of the flight screen shall be at least 2 m.\n"
A, B, C = (f"The height of the flight screen is 1.{digit} m." for digit in "123")
WRAPPED_C = C.replace(" ", "\n", 1)
MARKUPS = {
    "a.md": "<!-- {} -->",
    "a.txt": "[{}]",
    "a.tex": "% {}",
    "a.rst": ".. {}",
    "a.adoc": "// {}",
}


@pytest.fixture
def load(write):
    def load(files):
        root = write({"standards/s.md": STANDARD, **files})
        project = Project(find_config(root, root))
        project.load()
        return project, *(str(root / name) for name in files)

    return load


def left(project, path):
    return "".join(project.text(path)[finding.span.start + 2] for finding in project.findings(path))


@pytest.mark.parametrize("name", MARKUPS)
@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("ignore-line", "13"),
        ("ignore-block", "1"),
        ("ignore-start", "1"),
        ("ignore-file", ""),
        ("ignore-file value-mismatch, limit-violated -- agreed", ""),
        ("ignore-file weaker-limit", "123"),
        ("ignore-fiel", "123"),
    ],
)
def test_a_comment_before_a_paragraph_in_each_markup(load, name, comment, expected):
    written = MARKUPS[name].format(f"coherence: {comment}")
    assert left(*load({name: f"{A}\n\n{written}\n\n{B} {WRAPPED_C}\n"})) == expected


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{A}\n{B} <ignore-line>\n{C}\n", "13"),
        (f"{A}\n<ignore-line>\n{B}\n{C}\n", "13"),
        (f"<ignore-line> {A}\n\n{B}\n", "2"),
        (f"{B} {WRAPPED_C} <ignore-block>\n\n{A}\n", "1"),
        (f"- {A}\n- {B} <ignore-block>\n- {C}\n", "13"),
        (f"{A}\n\n<ignore-start>\n\n{B}\n\n<ignore-end>\n\n{C}\n", "13"),
        (f"{A}\n\n<ignore-line>\n", "1"),
    ],
)
def test_what_a_comment_covers(load, name, ending, text, expected):
    opening, closing = MARKUPS[name].split("{}")
    text = text.replace(">", closing).replace("<", f"{opening}coherence: ").replace("\n", ending)
    assert left(*load({name: text})) == expected


def test_a_row_and_a_whole_table(load):
    table = "| Item | Height |\n|---|---|\n| Flight screen | 1.1 m {}|\n| Flight screen | 1.2 m |\n"
    assert left(*load({"a.md": table.format("<!-- coherence: ignore-line --> ")})) == "2"
    assert left(*load({"a.md": f"<!-- coherence: ignore-block -->\n\n{table.format('')}\n{C}\n"})) == "3"


def test_html_paragraphs_and_rows(load):
    comment = "<!-- coherence: ignore-line -->"
    assert left(*load({"a.html": f"<p>{A}</p>\n{comment}\n<p>{B}</p>\n<p>{C}</p> {comment}\n"})) == "1"
    row = "<tr><td>Flight screen</td><td>{}</td></tr>\n"
    rows = row.format(f"1.1 m {comment}") + row.format("1.2 m")
    assert left(*load({"a.html": f"<table><tr><th>Item</th><th>Height</th></tr>\n{rows}</table>"})) == "2"


def test_a_comment_that_is_shown_as_code_does_nothing(load):
    comment = "<!-- coherence: ignore-file -->"
    assert left(*load({"a.md": f"`{comment}`\n\n```\n{comment}\n```\n\n{A}\n"})) == "1"


def test_waived_findings_are_listed_with_their_reasons(load):
    project, path = load({"a.md": f"{A} <!-- coherence: ignore-line -- old site -->\n\n{B}\n"})
    project.stale()
    project.waive(project.findings(path), "approved")
    assert (project.findings(path), path in project.stale()) == ([], True)
    assert [each.reason for each in project.waived(path)] == ["old site", "approved"]


def test_a_misspelt_comment_is_reported(load):
    project, path = load({"a.md": f"{A} <!-- coherence: ignore-line limit-violate -->\n"})
    [(_, line, message)] = unused(project, [path])
    assert (line, 'did you mean "limit-violated"?' in message) == (1, True)


@pytest.mark.parametrize("side", [0, 1])
def test_a_comment_on_one_side_silences_the_other_as_it_is_typed(load, side):
    project, *paths = load({f"{size}.md": f"The buffer tank holds {size} litres.\n" for size in (600, 800)})
    here, there = paths[side], paths[1 - side]
    plain = project.text(here)
    assert project.findings(there)
    for text, count in ((plain + "\n<!-- coherence: ignore-file -->\n", 0), (plain, 1)):
        project.stale()
        project.set_text(here, text)
        assert there in project.stale()
        assert len(project.findings(there)) == len(project.findings(here)) == count
