"""Whatever is typed in HTML, LaTeX, MyST or MDX, reading succeeds, offsets are exact, and memos change nothing."""

import random

import pytest

from coherence_ls import readers
from coherence_ls.extract.context import contexts
from tests.readers.properties import assert_memos_change_nothing, assert_pieces_cover, edited

WORD = "Zyx"
COMMON = [
    f" {WORD} ",
    f" {WORD} ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "    ",
    "12 mm",
    "é😀",
    "(a) ",
    "{",
    "}",
    "]",
]
FRAGMENTS = {
    "/a.html": """
        <p> </p> <h2> </h2> <table> </table> <tr> <td> <ol> </ol> <li> </li> <nav> </nav> <div␣class=toc> </div>
        <script> </script> <pre> </pre> <!-- --> <a␣id=x> <a␣href='y'> </a> <sup> </sup> m &amp; < > <b> {{ }}
        <caption>
    """,
    "/a.tex": r"""
        \section{ \caption{ \label{a} \ref{a} \cite{a,b} \textbf{ {\bf \footnote{ \item \item[ $ $$ \[ \] % & \\ ~
        \begin{tabular}{l} \end{tabular} \begin{itemize} \end{itemize} \begin{table} \end{table} \begin{equation} ^2
        \le \end{equation} \multicolumn{2}{c}{ \multirow{2}{*}{ \midrule \endhead \SI{3}{\metre} \SIrange{1}{ }{
        \SIlist{1; \newcommand\v{ \v \def\w{5} \w \verb| | \'e \input{ \bibitem{k} \documentclass{a} \iffalse \fi
        \title{ \ \par
    """,
    "/a.md": """
        ```{note} ```{list-table}␣T ```{figure} :::{tab-item}␣T :::{math} ``` ::: /// :name:␣n (t)= {ref}`a` {cite}`
        ` {math}`5\\,m` {sup}` *␣-␣ -␣ #␣ %␣ ===␣"T" {#i} {:␣#j} {{v}} $\\le$ --8<--␣"a" <Tab␣title="T"> </Tab> | **
    """,
    "/a.mdx": """
        <Tabs> </Tabs> <TabItem␣label="T"> </TabItem> <A␣b={ /> <div> </div> {/*␣ */} {v} import␣a␣from␣'./b.md'
        export␣const␣w␣=␣3 {w} ``` ` -␣ #␣ $ ** <
    """,
}


def random_text(generator, path):
    fragments = COMMON * 2 + [fragment.replace("␣", " ") for fragment in FRAGMENTS[path].split()]
    front_matter = "---\nv: 5 m\n---\n" if ".md" in path else ""
    return front_matter + "".join(generator.choices(fragments, k=generator.randrange(60)))


def assert_exact(document, source):
    assert document.starts == sorted(document.starts)
    for block, start in zip(document.blocks, document.starts, strict=True):
        assert_pieces_cover(block, start, source)
        place = block.text.find(WORD)
        if place >= 0 and not block.uses(place, place + 1):
            first, last = block.source_range(place, place + len(WORD))
            assert WORD in source[start + first : start + last]
        for mark in block.marks:
            if mark.target_offset >= 0 and mark.target.isalnum():
                assert source[start + mark.target_offset :].lower().startswith(mark.target.lower())


@pytest.mark.parametrize("path", FRAGMENTS)
def test_any_text_is_read_with_exact_offsets(path):
    generator = random.Random(1)
    for _ in range(1000):
        source = random_text(generator, path)
        document = readers.read(path, source)
        assert_exact(document, source)
        assert len(contexts(document, "en")) == len(document.blocks)


@pytest.mark.parametrize("path", FRAGMENTS)
def test_memos_do_not_change_the_result(path, monkeypatch):
    generator = random.Random(2)
    versions = edited(generator, random_text(generator, path) * 3, lambda: random_text(generator, path)[-9:], 100)
    assert_memos_change_nothing(path, versions, monkeypatch)
