import pytest

from coherence_ls import readers
from coherence_ls.model.document import PLACEHOLDER, BlockKind, Cell, MarkKind


def blocks(text):
    return readers.read("/doc.tex", text).blocks


def texts(text):
    return [block.text.replace(PLACEHOLDER, "§") for block in blocks(text)]


def whole(body, kind="article"):
    return (
        f"\\documentclass{{{kind}}}\n\\foo{{a preamble of words}}\n\n\\begin{{document}}\n{body}\n\\end{{document}} x"
    )


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\SI{34}{\milli\metre}, \qty[mode=text]{5}{\percent}, \ang{30}", "34 mm, 5 %, 30°"),
        (r"\SI{3}{\kilo\gram\per\cubic\metre} \si{m.s^{-1}} \SI{2}{\kWh}", "3 kg/m³ m·s⁻¹ 2 kWh"),
        (r"\SIrange{-5}{40}{\degreeCelsius} \SIlist{1;2}{\volt} \num{5 +- 1}", "-5 – 40 °C 1, 2 V 5 ± 1"),
        (r"34~mm, 1\,200\,kg, 5--8\%, ``caf\'e'' \& 9 \textmu m", "34 mm, 1 200 kg, 5–8%, “café” & 9 µm"),
        (r"$\le$ 4 m$^2$, $20^\circ$C, \(5\,\mathrm{mm}\), $3 \times 10^{-4}$", "≤ 4 m², 20°C, 5 mm, 3 × 10⁻⁴"),
        (r"$V_{in} \geq 5\,V$ but $i = 1$, $2m$, $\frac{a}{3}$, 40$^2$", "§ ≥ 5 V but §, §, §, 40§"),
        (r"A {\bf big} \textcolor{red}{4 m} \hspace{3mm}\index{9 m}gap", "A big 4 m gap"),
        (r"Set \reg[2]{3} or \req{the hose is 4 m}", "Set § or § the hose is 4 m"),
        (r"\verb|5%| \url{a%20b} \href{x}{4 m} \sout{3} m", "5% a%20b 4 m § m"),
        ("\\newcommand{\\bore}{12}\\def\\b{\\bore~mm}\nIt is \\b{}, $\\bore\\,mm$.", "It is 12 mm, 12 mm."),
        ("\\newcommand{\\f}[1]{9 m #1}\\DeclareSIUnit\\inch{in}\n\\SI{3}{\\inch}", "3 in"),
    ],
)
def test_text(source, expected):
    assert texts(source) == [expected]


def test_comments_footnotes_and_displays():
    source = "One\\footnote{Of 3 m.} two % why\nthree.\n\\iffalse\n9 m\n\n\\fi\n\\begin{verbatim}\n{\n\n\\end{verbatim}"
    assert texts(source) == ["One§ two three.", "Of 3 m.", "why", "§"]
    assert blocks(source)[2].kind is BlockKind.COMMENT


@pytest.mark.parametrize(
    "opener", ["\\textbf{", "\\SI{3}{", "$", "\\[", "\\begin{tabular}{ll}", "\\begin{verbatim}", "\\item[", "\\iffalse"]
)
def test_what_is_left_open_does_not_hide_the_rest(opener):
    source = f"One {opener} two.\n\nIt is \\emph{{4 m}}.\n\n\\begin{{tabular}}{{l}}Cell\\end{{tabular}}"
    assert texts(source)[-2:] == ["It is 4 m.", "Cell"]


def test_numbers():
    body = r"""\chapter{A} \section{B} \section*{C} \section{D} \subsection{E} \subsubsection{F}
        \begin{figure}\begin{subfigure}{3cm}\caption{G}\end{subfigure}\caption{H}\end{figure}
        \begin{align}a\\b\nonumber\\c\end{align} \begin{equation*}x\end{equation*} \begin{equation}d\end{equation}
        \appendix \chapter{I} \section{J} \begin{table}\caption{K}\end{table}"""
    assert [block.label for block in blocks(whole(body, "report"))] == [
        *("1", "1.1", "", "1.2", "1.2.1", ""),
        *("", "Figure 1.1", "Equation 1.1", "", "Equation 1.3"),
        *("A", "A.1", "Table A.1"),
    ]


def test_numbers_that_depend_on_another_file_are_not_guessed():
    assert [block.label for block in blocks(whole(r"\section{A}\input{b}\section{C}"))] == ["1", ""]
    assert [block.label for block in blocks(r"\section{A}")] == [""]


def test_lists():
    source = "\\begin{enumerate}\\item A\n\n\\item B\\begin{enumerate}[label=(\\roman*)]\\item C\\end{enumerate}"
    source += "\\item[Bore] D\n\nE\\end{enumerate}F"
    assert [(block.label, block.level, block.text) for block in blocks(source)] == [
        *(("1", 1, "A"), ("2", 1, "B"), ("(i)", 2, "C")),
        *(("-", 1, "Bore: D"), ("", 1, "E"), ("", 0, "F")),
    ]


def test_merged_cells_under_two_header_rows():
    source = r"""\begin{tabularx}{\linewidth}{@{}lXp{3cm}@{}} \toprule
        \multirow{2}{*}{Hose} & \multicolumn{2}{c}{Bore} \\ \cmidrule(lr){2-3}
        & \makecell{in\\ side} & out \\ \midrule

        Feed & & 12 \\[2pt] \bottomrule \end{tabularx}"""
    assert [(block.text, block.cell) for block in blocks(source)] == [
        *(("Hose", Cell(0, 0, True, 2)), ("Bore", Cell(0, 1, True, 1, 2))),
        *(("in side", Cell(1, 1, True)), ("out", Cell(1, 2, True))),
        *(("Feed", Cell(2, 0)), ("", Cell(2, 1)), ("12", Cell(2, 2))),
    ]


def test_a_longtable_has_its_header_once():
    body = r"""\begin{longtable}{ll}\caption{Hoses}\label{t}\\ Hose & Bore \\ \endfirsthead
        Hose & Bore \\ \endhead \multicolumn{2}{r}{More} \\ \endfoot Feed & 12 \end{longtable}"""
    assert texts(whole(body)) == ["Hoses", "Hose", "Bore", "Feed", "12"]
    assert blocks(whole(body))[0].label == "Table 1"


def test_a_first_row_with_a_value_is_no_header():
    assert not any(block.cell.header for block in blocks(r"\begin{tabular}{ll}Bore & 12 mm\\Span & 3 m\end{tabular}"))


def test_labels_references_and_citations():
    source = r"""\section{A}\label{a} See \cref{a, b} \cite[p.~3]{k}.
        \begin{thebibliography}{9}\bibitem[K]{k} A book.\end{thebibliography}"""
    document = readers.read("/doc.tex", source)
    marks = [
        (start, mark) for start, block in zip(document.starts, document.blocks, strict=True) for mark in block.marks
    ]
    assert [(mark.kind, mark.target) for _, mark in marks] == [
        *((MarkKind.ANCHOR, "a"), (MarkKind.REFERENCE, "a"), (MarkKind.REFERENCE, "b")),
        *((MarkKind.CITATION, "k"), (MarkKind.ENTRY, "k")),
    ]
    assert all(source.startswith(mark.target, start + mark.target_offset) for start, mark in marks)


def test_macros_from_other_files_and_redefinitions():
    source = "$\\bore$ \\newcommand\\n{1}\\n\n\n\\renewcommand\\n{2}\n\n\\n \\input{parts/b}"
    alone, told = readers.read("/doc.tex", source), readers.read("/doc.tex", source, (("bore", "12"),))
    assert alone.undefined == told.undefined == ("bore",)
    assert [(block.text, block.marks[-1].target) for block in told.blocks] == [("12 1", "n"), ("2", "n#2")]
    assert alone.includes[0].names == ("parts/b", "parts/b.tex")


def test_a_bibliography_file_gives_its_keys():
    source = '@string{a = "b"}\n@Book{ hose:1,\n title = {9 m}}\n% @misc{old,\n@misc(two,\n'
    document = readers.read("/refs.bib", source)
    marks = [block.marks[0] for block in document.blocks]
    assert [mark.target for mark in marks if mark.kind is MarkKind.ENTRY] == ["hose:1", "two"]
    span = document.span(0, 0, 1)
    assert source[span.start : span.end] == "hose:1"
