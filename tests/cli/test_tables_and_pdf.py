import csv
import io
import json

import openpyxl
import pytest
from click.testing import CliRunner

from coherence_ls.cli import coherence
from tests.pdfs import typeset

TABLE = """Term,Operator,Value,Unit,Other names
Trench depth,>=,0.6,m,burial depth
Supply voltage,=,230,V,
Cable sheath colour,,red,,
"""
DESIGN = "# Yard\n\nThe burial depth is 450 mm.\n\nThe supply voltage is 240 V.\n\nThe cable sheath is blue.\n"
FAULTS = ["450 mm", "240 V", "blue"]
STANDARD = """# Yard rules

## 2.1 Trenches

The trench shall be at least 600 mm deep. The trench floor shall have a slope of at most 1:40.

## 2.2 Cables

The cable sheath shall be red. The storage temperature shall be between -5 °C and 40 °C.
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        return CliRunner().invoke(coherence, arguments)

    return run


@pytest.fixture
def put(tmp_path):
    def put(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return put


def findings(run):
    return json.loads(run("check", "--format", "json").stdout)["findings"]


def tuples(run):
    found = json.loads(run("tuples", "standards", "--format", "json").stdout)["tuples"]
    return [(each["operator"], each["value"], each["unit"]) for each in found]


def test_each_row_binds_under_all_its_names(run, put):
    put("standards/p.csv", TABLE)
    put("design.md", DESIGN)
    found = findings(run)
    assert [finding["text"] for finding in found] == FAULTS
    assert found[0]["related"][0]["range"] == {"start": {"line": 2, "column": 17}, "end": {"line": 2, "column": 20}}


def test_exactly_is_no_minimum(run, put):
    put("standards/p.csv", "term,operator,value,unit\nDoor clearance,=,12,mm\n")
    put("design.md", "The door clearance is 15 mm.\n")
    assert [finding["text"] for finding in findings(run)] == ["15 mm"]


def test_a_table_as_a_spreadsheet_saves_it(run, put):
    text = "Yard;;;\r\n;;;\r\nUNIDAD;VALOR;TÉRMINO;operador\r\nm;0,6;Trench depth;mín.\r\nW;1.250,5;Peak load;≤\r\n"
    put("standards/p.csv", text.encode("utf-16"))
    assert tuples(run) == [(">=", 0.6, "m"), ("<=", 1250.5, "W")]


def test_a_workbook_places_findings_by_row(run, put):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["Yard"], [], ["Term", "Operator", "Value", "Unit"], ["Burial depth", "min", 1.125, "m"]]:
        book.active.append(row)
    book.save(file)
    put("standards/p.xlsx", file.getvalue())
    put("design.md", DESIGN)
    assert tuples(run) == [(">=", 1.125, "m")]
    assert findings(run)[0]["related"][0]["where"] == "sheet Sheet, row 4"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Load;max;1.234;W", '"1.234" is ambiguous: write 1234 for thousands, or 1.2340 for a decimal'),
        ("Load;circa;5;W", '"circa" is no operator'),
        ("Load;range;5;W", '"5 W" is not a value that fits the operator'),
        ("Load;max;TBD;W", "has no value"),
        ("Frost;min;20-;°C", '"20- °C" is not a value'),
        ("Load;max;high;W", '"high W" is not a value'),
    ],
)
def test_a_bad_row_is_named_and_the_others_count(run, put, row, message):
    put("standards/p.csv", f"term;operator;value;unit\n\n{row}\nSupply voltage;=;230;V\n")
    put("design.md", DESIGN)
    result = run("check")
    assert (result.exit_code, "240 V" in result.stdout) == (2, True)
    assert f"standards/p.csv: line 3: {message}" in result.stderr


def test_a_later_format_is_refused(run, put):
    put("standards/p.csv", "term,value,table format\nRetries,3,2\n")
    assert "this release reads format 1" in run("tuples", "standards").stderr


def test_another_shape_is_read_as_a_table(run, put):
    put("standards/p.csv", "Service;Minimum depth (m)\nGas main;0,75\nWater main;0,9\n")
    put("design.md", "The gas main is laid at a depth of 0.6 m.\n")
    assert tuples(run) == [(">=", 0.75, "m"), (">=", 0.9, "m")]
    assert [finding["text"] for finding in findings(run)] == ["0.6 m"]


def test_a_stray_spreadsheet_is_no_document(run, put):
    put("data.csv", TABLE)
    put("design.md", DESIGN)
    assert findings(run) == []
    assert "named under `standards`" in run("check", "data.csv").stderr


def test_the_written_table_says_what_the_standard_did(run, put, tmp_path):
    put("standards/rules.md", STANDARD)
    put("design.md", "The trench is 450 mm deep.\n\nThe cable sheath is blue.\n")
    before, table = tuples(run), run("tuples", "standards", "--format", "csv").stdout_bytes
    assert [finding["text"] for finding in findings(run)] == ["450 mm", "blue"]
    (tmp_path / "standards/rules.md").unlink()
    put("standards/rules.csv", table)
    assert tuples(run) == before
    assert [finding["text"] for finding in findings(run)] == ["450 mm", "blue"]


def test_no_written_cell_is_a_formula(run, put):
    put("standards/p.csv", "term,operator,value,unit,other names\n=SUM(A1) depth,=,-5 to 5,m,@depth\n")
    table = run("tuples", "standards", "--format", "csv").stdout_bytes
    row = list(csv.reader(table.decode("utf-8-sig").splitlines()))[1]
    assert row[:5] == ["'=SUM(A1) depth", "range", "'-5 to 5", "m", "'@depth"]
    put("standards/p.csv", table)
    assert run("tuples", "standards", "--format", "csv").stdout_bytes == table


def test_a_pdf_standard_is_cited_by_page(run, put):
    put("standards/rules.pdf", typeset(*STANDARD.strip().split("\n\n")))
    put("design.md", "The trench is 450 mm deep.\n")
    [finding] = findings(run)
    assert (finding["related"][0]["message"], finding["related"][0]["where"]) == ("2.1 Trenches", "page 1")


def test_a_pdf_beside_its_source_is_left_out(run, put):
    put("design.md", DESIGN)
    put("design.pdf", typeset("# Yard", "The supply voltage is 230 V."))
    put("survey.pdf", typeset("The mast is 9 m high."))
    files = {each["file"] for each in json.loads(run("tuples", ".", "--format", "json").stdout)["tuples"]}
    assert files == {"design.md", "survey.pdf"}
