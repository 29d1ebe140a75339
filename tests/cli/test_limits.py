"""Past each stated limit comes a clear refusal, under a cap on memory and CPU time."""

import gzip
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pypdfium2
import pytest

from coherence_ls import readers
from coherence_ls.project.config import Config
from coherence_ls.project.project import Project
from tests.cli.running import STANDARD, WRONG
from tests.word_files import docx, p

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are those of Linux")

CAPPED = """import resource
resource.setrlimit(resource.RLIMIT_AS, (1_000_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from coherence_ls.cli import main; main()"""
BASE = {"standards/s.md": STANDARD, "a.md": WRONG}
DEEP = "The screen is 1.8 m high."


def check(root):
    result = subprocess.run([sys.executable, "-c", CAPPED, "check"], cwd=root, capture_output=True, text=True)
    assert "internal error" not in result.stderr and "Traceback" not in result.stderr
    return result


def workbook(*cells):
    book = openpyxl.Workbook()
    for place in cells:
        book.create_sheet()[place] = 1
    book.save(stream := BytesIO())
    return stream.getvalue()


def padded(archive, name, megabytes):
    with ZipFile(stream := BytesIO(archive), "a", ZIP_DEFLATED, compresslevel=1) as file, file.open(name, "w") as part:
        for _ in range(megabytes):
            part.write(bytes(1_000_000))
    return stream.getvalue()


def pdf(pages):
    document = pypdfium2.PdfDocument.new()
    for _ in range(pages):
        document.new_page(10, 10).close()
    document.save(stream := BytesIO())
    return stream.getvalue()


def test_each_refusal_names_its_limit(write, tmp_path):
    entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "a.md").as_uri()}">]>'
    refused = {
        "big.md": (b"", "limit of 20 MB"),
        "huge.pdf": (b"", "limit of 200 MB"),
        "markup.docx": (padded(docx(p("A")), "word/more.xml", 65), "64 MB of XML"),
        "pictures.docx": (padded(docx(p("A")), "word/a.png", 401), "400 MB in all"),
        "deep.docx": (docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "is damaged"),
        "entity.docx": (docx(p("A").replace(">A<", ">&e;<"), prologue=entity), "XML entities"),
        "long.pdf": (pdf(5001), "limit of 5,000 pages"),
        "standards/packed.xlsx": (padded(workbook("A1"), "xl/more.xml", 51), "limit of 50 MB"),
        "standards/far.xlsx": (workbook(*["A1000000"] * 50), "2,000,000 cells"),
        "index.gz": (gzip.compress(bytes(21_000_000), 1), "limit of 20 MB"),
        "deep.tbx": ("<tbx>" + "<termEntry>" * 50_000 + "</termEntry>" * 50_000 + "</tbx>", "limit of 50 elements"),
        "coherence-waivers.jsonl": ('{"a":' * 100_000, "is not a waiver"),
        "coherence-rules.json": ('{"a":' * 100_000, "is damaged"),
        "p/coherence.toml": ("a = " + "[" * 100_000, "nested too deeply"),
        "q/coherence.toml": ("version = " + "1" * 5000, "not valid TOML"),
        "r/coherence.toml": ('standards = ["law\\u0000"]', "control character"),
        "s/pyproject.toml": ("[[tool]]\n[tool.coherence]", "must be a table"),
    }
    files = {name: content for name, (content, _) in refused.items()}
    root = write(BASE | files | {"coherence.toml": 'glossary = "deep.tbx"\ncatalogues = ["index.gz"]'})
    for name in ("big.md", "huge.pdf"):
        with (root / name).open("wb") as file:
            file.truncate(3_000_000_000)  # sparse
    result = check(root)
    said = dict(line.removeprefix("error: ").split(": ", 1) for line in result.stderr.splitlines())
    assert {name: said.get(name) for name, (_, words) in refused.items() if words not in said.get(name, "")} == {}
    assert (result.returncode, "1.8 m" in result.stdout) == (2, True)


def test_deep_nesting_and_runaway_definitions_are_cut_short(write):
    doubling = [(f"v{'a' * level}", f"v{'a' * (level - 1)}") for level in range(1, 60)]
    files = {
        "deep.md": "> " * 5000 + "a\n\n" + "- " * 5000 + "a\n",
        "deep.html": "<div><ul><li><b>" * 3000,
        "deep.tex": "\\emph{" * 5000 + "}" * 5000 + "\\begin{itemize}\\item " * 2000,
        "deep.rst": "".join(f"{' ' * level}.. note::\n\n" for level in range(400)),
        "deep.adoc": "".join(f"{'=' * level}\n" for level in range(4, 400)),
        "deep.txt": "".join(f"{' ' * level}- a\n\n" for level in range(400)),
        "double.tex": "\\def\\v{1 m}" + "".join(f"\\def\\{a}{{\\{b} \\{b}}}\n\n\\{a}\n\n" for a, b in doubling),
        "double.rst": ".. |v| replace:: 1 m\n"
        + "".join(f".. |{a}| replace:: |{b}| |{b}|\n\n|{a}|\n\n" for a, b in doubling),
        "double.adoc": ":v: 1 m\n" + "".join(f":{a}: {{{b}}} {{{b}}}\n\n{{{a}}}\n\n" for a, b in doubling),
        **{f"chain/{number:02}.adoc": f"include::{number + 1:02}.adoc[]\n" for number in range(20)},
    }
    result = check(write(BASE | files))
    said = [line.split(": ")[1] for line in result.stderr.splitlines() if "nested past the limit" in line]
    assert (result.returncode, said) == (2, ["deep.adoc", "deep.rst", "deep.tex", "double.rst"])
    assert "1.8 m" in result.stdout and "more than 16 includes" in result.stdout


def indented(opener, levels):
    return "".join(f"{'  ' * level}{opener}\n\n" for level in range(levels)) + "  " * levels


def substitutions(levels):
    chain = "".join(f".. |v{level + 1}| replace:: |v{level}|\n" for level in range(1, levels))
    return f".. |v1| replace:: {DEEP}\n{chain}\n|v{levels}|"


@pytest.mark.parametrize(
    ("name", "limit", "nested"),
    [
        ("a.rst", 24, lambda levels: indented(".. note::", levels) + DEEP),
        ("a.rst", 8, substitutions),
        ("a.adoc", 24, lambda levels: "".join("=" * (4 + level) + "\n" for level in range(levels)) + DEEP),
        ("a.tex", 40, lambda levels: "\\emph{" * levels + DEEP + "}" * levels),
    ],
)
def test_text_is_read_down_to_the_limit_and_reported_below_it(tmp_path, name, limit, nested):
    project, path = Project(Config(tmp_path)), str(tmp_path / name)
    project.set_text(path, f"Before.\n\n{nested(limit)}\n")
    assert (project.problems, DEEP in text_of(project.facts(path).document)) == ([], True)
    project.set_text(path, f"Before.\n\n{nested(limit + 1)}\n")
    [problem] = project.problems
    place, why = problem.message.split(": ", 1)
    assert int(place.removeprefix("line ")) >= 3 and why.startswith(f"is nested past the limit of {limit} levels")
    assert "Before." in text_of(project.facts(path).document)


@pytest.mark.parametrize(
    ("name", "nest"),
    [
        ("a.md", "> - " * 200),
        ("a.mdx", indented("<Tab>", 200)),
        ("a.txt", indented("- a", 200) + "- "),
        ("a.html", "<div class=note><ol><li><p>a</p>" * 200),
        ("a.tex", "\\begin{itemize}\\item " * 200),
    ],
    ids=lambda value: value[:6],
)
def test_flattening_loses_no_text(name, nest):
    document = readers.read(name, f"{nest}{DEEP}\n")
    assert (document.unread, DEEP in text_of(document)) == ((), True)


def text_of(document):
    return "\n".join(block.text for block in document.blocks)


def test_nothing_in_a_project_is_executed(write):
    script = "open('ran', 'w')"
    files = {
        **{f"{module}.py": script for module in ("conf", "sitecustomize", "click", "msgspec", "numpy")},
        "b.tex": "\\immediate\\write18{touch ran}\\input{|touch ran}",
        "b.adoc": "{sys:touch ran}\n\nsys::[touch ran]\n",
        "b.md": '---\na: !!python/object/apply:os.mkdir [ran]\n---\n{{ lipsum.__globals__.os.mkdir("ran") }}',
    }
    root = write(BASE | files)
    command = [sys.executable, "-I", "-c", CAPPED]  # like the installed script, not importing from here
    result = subprocess.run([*command, "review", "-o", "r.html"], cwd=root, capture_output=True, text=True)
    assert (root / "r.html").exists(), result.stderr
    assert not (root / "ran").exists()
