"""Fixes keep the markup, and pages that were built from other files are not checked."""

from pathlib import Path

import pytest

from coherence_ls import readers
from coherence_ls.model.finding import Edit, Finding, Fix, Kind, Severity
from coherence_ls.project.config import find_config
from coherence_ls.project.markup import keeping_markup
from coherence_ls.project.project import Project


def applied(source, edits):
    for edit in sorted(edits, key=lambda edit: edit.span.start, reverse=True):
        source = source[: edit.span.start] + edit.text + source[edit.span.end :]
    return source


@pytest.mark.parametrize(
    ("path", "source", "new", "expected"),
    [
        ("a.tex", r"\SI{34}{\milli\metre}", "36 mm", r"\SI{36}{\milli\metre}"),
        ("a.tex", r"\SI{34}{\metre\per\second}", "3.5 m/s", r"\SI{3.5}{\metre\per\second}"),
        ("a.tex", r"\SI{34}{\milli\metre}", "3.4 cm", r"\SI{3.4}{cm}"),
        ("a.tex", r"\SI{5}{\percent}", "8%", r"\SI{8}{\percent}"),
        ("a.tex", r"\SIrange{1}{5}{\volt}", "1 – 4 V", r"\SIrange{1}{4}{\volt}"),
        ("a.tex", r"\ang{30}", "45°", r"\ang{45}"),
        ("a.tex", "34~mm", "36 mm", "36~mm"),
        ("a.tex", r"$1{,}200\,\mathrm{kg}$", "900 kg", r"$900\,\mathrm{kg}$"),
        ("a.tex", "1:12", "8% & up", r"8\% \& up"),
        ("a.html", "34&nbsp;mm", "36 mm", "36&nbsp;mm"),
        ("a.html", "4 m<sup>2</sup>", "5 m²", "5 m<sup>2</sup>"),
        ("a.html", "red", "R&D <1>", "R&amp;D &lt;1&gt;"),
        ("a.md", "**34** mm", "36 mm", "**36** mm"),
        ("a.md", "**1** inch", "2 inches", "**2** inches"),
        ("a.md", "> 34\n> mm", "36 mm", "> 36\n> mm"),
        ("a.md", "red", "a|b max_size", r"a\|b max_size"),
        ("a.md", "`a_`", "b_", "`b_`"),
    ],
)
def test_a_fix_is_written_in_the_format(path, source, new, expected):
    document = readers.read(path, source)
    span = document.span(0, 0, len(document.blocks[0].text))
    details = {"code": "", "confidence": 1, "message": "", "identity": ()}
    finding = Finding(
        span=span, kind=Kind.NUMERICAL, severity=Severity.ERROR, fixes=(Fix("", (Edit(span, new),)),), **details
    )
    (fix,) = keeping_markup(finding, lambda _: source, lambda _: document).fixes
    assert applied(source, fix.edits) == expected


def test_a_macro_is_fixed_where_it_is_defined(write):
    macros = r"\newcommand{\gate}{\SI{820}{\milli\metre}}"
    root = write(
        {
            "standards/s.md": "# Gates\n\nThe clear width of the gate shall be at least 900 mm.",
            "macros.tex": macros,
            "a.tex": "\\input{macros}\n\\section{Gates}\nThe clear width of the gate is \\gate.",
        }
    )
    project = Project(find_config(root, root))
    project.load()
    (finding,) = project.findings(str(root / "a.tex"))
    assert {Path(edit.span.path).name for edit in finding.fixes[0].edits} == {"macros.tex"}
    assert applied(macros, finding.fixes[0].edits) == macros.replace("820", "900")


def test_labels_and_citations_are_found_across_files(write):
    main = r"\input{part} See \eqref{flow}, \ref{lost}, \cite{used} and \cite{unlisted}. \bibliography{books}"
    part = r"\begin{equation}q\label{flow}\end{equation}"
    root = write({"main.tex": main, "part.tex": part, "books.bib": "@book{used,}\n@book{spare,}"})
    project = Project(find_config(root, root))
    project.load()
    findings = [finding for path in project.paths() for finding in project.findings(path)]
    assert [(f.code, main[f.span.start : f.span.end]) for f in findings] == [
        ("missing-target", "lost"),
        ("not-listed", "unlisted"),
    ]


def test_built_pages_are_not_documents(write):
    converted = '<meta name="generator" content="pandoc">'
    built = {
        "docs/spec.html": "",
        "out/spec.html": converted,
        "_build/html/other.html": "",
        "templates/base.html": "",
        "web/guide.html": '<meta name="generator" content="mkdocs-1.6">',
    }
    kept = {"docs/spec.md": "", "old/spec.html": "", "alone.html": converted, "standards/site/s.html": converted}
    root = write(built | kept)
    project = Project(find_config(root, root))
    assert set(project.files.paths) == {str(root / name) for name in kept}
    assert not any(project.owns(str(root / name)) for name in built)
