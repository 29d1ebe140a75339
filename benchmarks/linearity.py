"""Check that no repetitive or nested input takes more than linear time, in any reader, extractor or check.

python -m benchmarks.linearity [--size BYTES] [--readers] [WORD...]   (only the inputs that hold a word)

Each input is judged at one size and at ten times that, in a fresh copy of this process, so that nothing is remembered.
"""

import argparse
import gc
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path

from coherence_ls import readers
from coherence_ls.project.config import Config
from coherence_ls.project.project import Project
from tools.fuzz import containers

WORST_RATIO = 20  # linear is 10 and quadratic is 100
NOISE_SECONDS = 0.1
PATIENCE_SECONDS = 6

Shape = tuple[str, str, str]
"""What comes first, what is repeated, and what is then repeated as often. № is a number and § a word, both running."""

_RUNS = [
    "(",
    "[",
    "{",
    "<",
    "1",
    "1,",
    "1.",
    "1 ",
    " ",
    "\t",
    "\n",
    "a",
    "A",
    "A ",
    "-",
    "*a ",
    "_a ",
    "`a",
    "$a ",
    "\\",
    "|",
]
_NESTS = [("(", ")"), ("[", "]"), ("{", "}")]
PROSE: list[Shape] = [
    *(
        ("The gap is 5 ", run, "")
        for run in [*_RUNS, "not ", "mm/", "one ", "1 + ", "1 x ", "1-", '"a ', "§-", "a.", "Aa "]
    ),
    *(("The gap ", f"{left}5 mm ", right) for left, right in _NESTS),
    ("", "The § gap is № mm. ", ""),
    ("", "the § gap is № mm and ", ""),
    ("The gap is ", "№ mm, ", ""),
    ("The gap is ", "№ mm or ", ""),
    ("The lid is ", "red, green or ", ""),
    ("", "if the load is over № kg, ", ""),
    ("", "The gap is № mm.\n\n", ""),
    ("", "The § gap shall be at least № mm.\n\n", ""),
    ("", "The gap is 5 mm (№ in). ", ""),
    ("", "La holgura § será de № mm y ", ""),
    ("There are three steps:\n\n", "- Cut № mm.\n", ""),
    ("", "# № Gap §\n\nSee Section №.9.\n\n", ""),
    ("", "# Gap\n\n", ""),
    ("", "# § unit\n\nSee [it](#§-unix).\n\n", ""),
    ("", "[it](§.md) and\n\n", ""),
    ("", "# § unit\n\nSee [it](#§) and Table №.\n\nTable №: §\n\n", ""),
    ("| A | B |\n|-|-|\n| ", "№ mm, ", ""),
    ("", "Total: № + № = 1. ", ""),
    ("", "See Table № and [№] in RFC №. ", ""),
    ("See Sections ", "№, ", ""),
    ("See Section 1", "(a)", ""),
    ("# References\n\n", "[№] ISO №, The § book.\n\n", ""),
    ("", "The Main § Unit (M№U) runs. ", ""),
    ("", "The § unit (XU) runs.\n\n", ""),
    ("", '"§ unit" means a § part.\n\n', ""),
    ("", "The § Valve Unit feeds the §-valve.\n\n", ""),
    ("| Part | Gap (mm) |\n|-|-|\n", "| § | № |\n", ""),
    ("| Part | Min | Max |\n|-|-|-|\n", "| Total | № m | 2 m |\n", ""),
    ("", "<!-- coherence: ignore -->\nThe gap is 5 mm (№ in).\n\n", ""),
]
MARKUP: dict[str, list[Shape]] = {
    "md": [
        *(
            ("", run, "")
            for run in ["> ", "- ", "[a](", "![", "<!--", "<a ", "{{ ", "{% a %}", ":::a\n", "```\n", "[^№]"]
        ),
        ("", "[№]: a\n\n[№]\n\n", ""),
        ("", "<div>", "</div>"),
        ("", "!!! note\n    ", ""),
        ("|", " № m |", ""),
    ],
    "mdx": [("", "<A>\n", "</A>\n"), ("", "<A b={", ""), ("", "import a\n", ""), ("", "{/* ", "")],
    "txt": [
        ("", run, "") for run in ["1.1 § gap\n\n", "a  №  b\n", "+--", "| a ", "\f", "(a) ", ". ", "a\n---\n", " o a\n"]
    ],
    "rst": [
        *(("", run, "") for run in ["- ", ".. a:: ", ":a:`", "a\n=\n\n", "|a| ", "== ", "a_ ", ":a: b\n", ".. _№:\n"]),
        ("+---+\n", "| № |\n+---+\n", ""),
        ("", ".. |a№| replace:: |a1| |a1|\n", ""),
    ],
    "adoc": [
        *(("", run, "") for run in ["<<a", "a:b[", "====\n", "ifdef::a[]\n", "* a\n+\n", "[[", ":a: {a}{a}\n", "a:: "]),
        ("|===\n", "|№ m ", ""),
        ("|===\n", "№.№+|a\n", ""),
    ],
    "html": [
        *(("", run, "") for run in ["<p>a", "<a ", "<!--", "</b>", "&a", "<li>", "<table><tr><td>", "<h2>№</h2>"]),
        ("", "<ul><li>a", "</li></ul>"),
        ("", "<b>a", "</i>"),
        ("", "<div><p>a</p>", ""),
        ("<table><tr>", "<td>№ m", ""),
        ("<table>", "<tr><td rowspan=9999>№ m", ""),
    ],
    "tex": [
        *(
            ("", run, "")
            for run in ["\\emph{", "\\item[", "\\begin{a}", "\\verb|", "\\section{№}", "\\[", "\\iffalse "]
        ),
        ("", "\\begin{itemize}\\item a", "\\end{itemize}"),
        ("\\def\\a{1}", "\\def\\a{\\a\\a}\\a ", ""),
        ("\\begin{tabular}{l}", "№ m & ", ""),
        ("\\begin{tabular}{ll}", "§ & № m \\\\\n", ""),
    ],
    "bib": [("", "@book{a№,\n", ""), ("", "@a{", "")],
    "csv": [
        ("term,operator,value,unit\n", "§ gap,>=,№,mm\n", ""),
        ("", "№,", ""),
        ("", '"a', ""),
        ("a,b\n", "§,№ m\n", ""),
    ],
}


_TEXT = "<r><t>The § gap is № mm. </t></r>"
BINARY: dict[str, list[tuple[str, str, str]]] = {  # here the third part comes once
    "docx": [
        ("", f"<p>{_TEXT}</p>", ""),
        ("<p>", _TEXT, "</p>"),
        ("<p>", '<r><fldChar w:fldCharType="begin"/><t>a</t></r>', "</p>"),
        ("", f'<p><bookmarkStart w:id="№" w:name="§"/><fldSimple w:instr="REF §">{_TEXT}</fldSimple></p>', ""),
        ("", f'<p><pPr><pStyle w:val="ListNumber"/></pPr>{_TEXT}</p>', ""),
        ("<tbl>", f"<tr><tc><tcPr><vMerge/></tcPr><p>{_TEXT}</p></tc></tr>", "</tbl>"),
        ("<tbl><tr>", f"<tc><p>{_TEXT}</p></tc>", "</tr></tbl>"),
    ],
    "xlsx": [("term,operator,value,unit\n", "§ gap,>=,№,mm\n", ""), ("", "§,", "")],
    "pdf": [("", "The § gap. ", ""), ("", "The gap is № mm. ", "")],
}
_PACKERS: dict[str, Callable[[str], bytes]] = {
    "docx": containers.word_with,
    "xlsx": lambda text: containers.workbook(text.encode()),
    "pdf": lambda text: containers.pdf(text.encode()),
}


def inputs() -> Iterator[tuple[str, Shape]]:
    yield from (("md", shape) for shape in PROSE)
    for suffix, shapes in MARKUP.items():
        common = [*(("a ", run, "") for run in _RUNS), *(("a ", *nest) for nest in _NESTS), ("", "Gap: № m\n", "")]
        yield from ((suffix, shape) for shape in (shapes if suffix == "md" else shapes + common))
    yield from ((suffix, shape) for suffix, shapes in BINARY.items() for shape in shapes)


def written(suffix: str, shape: Shape, size: int) -> str:
    first, repeated, closing = shape
    times, numbers = size // len(repeated + closing), count(1)
    words = ("".join("bdfgklmnpr"[int(digit)] + "o" for digit in str(number)) for number in count(100))
    parts = (repeated.replace("№", str(next(numbers))).replace("§", next(words)) for _ in range(times))
    return f"{first}{''.join(parts)}{closing * (1 if suffix in BINARY else times)}x\n"


def judge(root: Path, suffix: str, text: str) -> tuple[float, str]:
    """The CPU seconds, and what went wrong. A binary file is only read."""
    if suffix in BINARY:
        return read(root, suffix, text)
    start, project = time.process_time(), Project(Config(root))
    project.set_text(str(root / "standards" / "s.md"), "The gap shall be at least 9000 mm. The lid shall be blue.\n")
    project.set_text(path := str(root / ("standards" if suffix == "csv" else "") / f"a.{suffix}"), text)
    project.findings(path)
    project.coverage(path)
    return time.process_time() - start, "".join(problem.message for problem in project.problems)


def read(root: Path, suffix: str, text: str) -> tuple[float, str]:
    data, start = _PACKERS[suffix](text) if suffix in BINARY else None, time.process_time()
    if data:
        readers.render(f"a.{suffix}", data)
    else:
        readers.read(f"a.{suffix}", text)
    return time.process_time() - start, ""


def apart(task: Callable[[Path, str, str], tuple[float, str]], root: Path, suffix: str, text: str) -> tuple[float, str]:
    def work(pipe: Connection) -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE_SECONDS, PATIENCE_SECONDS))
        pipe.send(task(root, suffix, text))

    receiving, sending = multiprocessing.Pipe(duplex=False)
    (process := multiprocessing.get_context("fork").Process(target=work, args=(sending,))).start()
    process.join()
    return receiving.recv() if receiving.poll() else (PATIENCE_SECONDS, "stopped")


def main(root: Path) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=2000)
    parser.add_argument("--readers", action="store_true", help="only read, which allows a larger size")
    parser.add_argument("words", nargs="*")
    arguments = parser.parse_args()
    gc.disable()  # as the command does
    for suffix in (*MARKUP, *BINARY):  # imports and compiles
        judge(root, suffix, "The gap is 2 mm (1 in), as Table 1 of the Main Unit (MU) says.\n\nThe lid is red.")
    judge(root, "md", "La holgura de la tapa será de 2 mm, y la de los lados es de 3 mm.")
    chosen = [each for each in inputs() if any(word in repr(each) for word in arguments.words or [""])]
    task, failed = read if arguments.readers else judge, 0
    for suffix, shape in chosen:
        large, problem = apart(task, root, suffix, written(suffix, shape, 10 * arguments.size))
        if large > NOISE_SECONDS or problem:
            small, _ = apart(task, root, suffix, written(suffix, shape, arguments.size))
            if large > WORST_RATIO * small or problem:
                failed += 1
                print(f"{suffix} {shape}: {small:.3f} s, then {large:.3f} s {problem}", flush=True)
    print(
        f"{len(chosen) - failed} of {len(chosen)} inputs take at most {WORST_RATIO} times as long at ten times the size"
    )
    return int(failed > 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder)))
