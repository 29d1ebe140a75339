"""In a work of several files, a number that could not be counted is not reported as missing."""

import pytest

from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project

TABLE = "\\begin{table}\\caption{Slings}\\begin{tabular}{ll}A & B\\end{tabular}\\end{table}"
MAIN = (
    "\\documentclass{article}\n\\title{Lifting Code}\n\\begin{document}\n\\section{Scope}\n%s\n\n"
    f"\\section{{Slings}}\n{TABLE}\n\n%s\n\\end{{document}}\n"
)
HOOKS = f"\\section{{Hooks}}\n\\subsection{{Sizes}}\n{TABLE}\n"
CITING = "Hooks are described in Section 3, and listed in Table 2."
STANDARD = "# 1 Scope\n\nText.\n\n# 2 Ropes\n\n## 2.1 Wire\n\nText.\n\n## 2.2 Fibre\n\nText.\n\n# 3 Tests\n\nText.\n"


@pytest.fixture
def missing(write):
    def missing(files):
        root = write(files)
        project = Project(find_config(root, root))
        project.load()
        found = (each for name in files if "standards" not in name for each in project.findings(str(root / name)))
        return sum(each.code == "missing-target" for each in found)

    return missing


@pytest.mark.parametrize(("rest", "count"), [("\\input{hooks}", 0), ("\\include{hooks}", 0), ("", 2)])
def test_latex(missing, rest, count):
    assert missing({"main.tex": MAIN % (CITING, rest), "hooks.tex": HOOKS}) == count


def test_an_input_in_the_preamble_hides_nothing(missing):
    main = (MAIN % (CITING, "")).replace("\\title", "\\input{macros}\\title")
    assert missing({"main.tex": main, "macros.tex": ""}) == 2


@pytest.mark.parametrize(("rest", "count"), [("\\input{hooks}", 0), ("", 1)])
def test_a_standard_in_several_files(missing, rest, count):
    files = {"standards/code.tex": MAIN % ("Text.", rest + "\\section*{Thanks}\nText."), "standards/hooks.tex": HOOKS}
    assert missing({**files, "a.md": "Hooks follow Section 3 of the Lifting Code.\n"}) == count


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("hooks.tex", f"{HOOKS}\nThe sizes are in Section 2.3.\n", 0),
        ("hooks.tex", f"{HOOKS}\nThe sizes are in Section 2.3 of the Rope Code.\n", 1),
        ("hooks.md", "# Hooks\n\nThe sizes are in Section 2.3.\n", 1),
    ],
)
def test_a_bare_number_in_a_part_is_not_taken_for_the_standards(missing, name, text, count):
    assert missing({"standards/rope.md": f"# Rope Code\n\n{STANDARD}", name: text}) == count


@pytest.mark.parametrize(("rest", "count"), [("include::hooks.adoc[]\n", 0), ("", 1)])
def test_asciidoc(missing, rest, count):
    main = f"= Code\n:sectnums:\n\n== Scope\n\nSee Section 3.\n\n== Slings\n\n{rest}"
    assert missing({"main.adoc": main, "hooks.adoc": "== Hooks\n"}) == count
