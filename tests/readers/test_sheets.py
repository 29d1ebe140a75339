import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.sheets import escaped, find_header, read_rows, workbook
from coherence_ls.readers.sheets.delimited import split
from coherence_ls.readers.sheets.formulas import unescaped

ROWS = [["Term", "Value"], ["Baño depth", "0,5"], ['6" pipe; steel', "2"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("declared", [False, True])
def test_any_way_of_saving_gives_the_same_rows(tmp_path, encoding, delimiter, declared):
    text = io.StringIO()
    text.write(f"sep={delimiter}\r\n" * declared)
    csv.writer(text, delimiter=delimiter).writerows([["", ""], *ROWS, []])
    (tmp_path / "a.csv").write_bytes(text.getvalue().encode(encoding))
    assert read_rows(tmp_path / "a.csv") == ROWS


def test_cells_know_their_place():
    text = 'Pumps, 2nd issue\nname; note\n  P1 ;"two\nlines"\n"open;x'
    fields = [field for row in split(text)[1] for field in row]
    assert [field.text for field in fields] == ["Pumps, 2nd issue", "name", "note", "P1", "two\nlines", '"open', "x"]
    assert all(text[field.start : field.end] == field.text for field in fields)


def test_the_header_is_found_below_a_title():
    rows = [["Term"], ["No.", "TÉRMINO", "Other_Names (optional)", "Value:"], ["1", "gap"]]
    header = find_header(rows, {"term": ["termino"], "value": [], "other names": [], "unit": []}, ["term", "value"])
    assert (header.row, header.columns) == (1, {"term": 1, "other names": 2, "value": 3})
    assert [header.cell(rows[2], name) for name in ("term", "value", "unit")] == ["gap", "", ""]
    assert find_header(rows, {"unit": []}, ["unit"]) is None


@given(st.text("'=+-@ \t1a"))
def test_no_cell_becomes_a_formula_and_each_comes_back(cell):
    safe = escaped(cell)
    assert unescaped(safe) == cell
    assert not safe.lstrip().startswith(tuple("=+-@")) or safe[1:].isdigit()


@pytest.fixture
def book(tmp_path):
    made = openpyxl.Workbook()
    for row in [[" Term ", "Value"], [], ["gap", 0.1 + 0.2], ["fall", 0.07]]:
        made.active.append(row)
    made.active["B4"].number_format = "0%"
    made.save(tmp_path / "a.xlsx")
    return tmp_path / "a.xlsx"


def test_a_workbook_gives_what_it_shows(book):
    assert read_rows(book) == [["Term", "Value"], ["gap", "0.3"], ["fall", "7%"]]


def test_a_workbook_over_the_limit_is_refused(book, monkeypatch):
    monkeypatch.setattr(workbook, "UNPACKED_LIMIT", 1000)
    with pytest.raises(UnreadableError, match="unpacks to more than"):
        read_rows(book)


def test_xml_entities_are_refused(book, tmp_path):
    with zipfile.ZipFile(book) as old, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new:
        for name in old.namelist():
            declaration = b'<!DOCTYPE x [<!ENTITY e "text">]>' * name.endswith("sheet1.xml")
            new.writestr(name, declaration + old.read(name))
    with pytest.raises(UnreadableError, match="XML entities"):
        read_rows(tmp_path / "b.xlsx")
