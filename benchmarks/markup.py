"""Compare the readers of reStructuredText and AsciiDoc with docutils and Asciidoctor, and time them.

    python benchmarks/markup.py FILE_OR_FOLDER... [--every N] [-v]

It needs the `docutils` package and the `asciidoctor` command. `--every N` takes every Nth file, and `-v` lists the
differences. Sphinx's published sources (`*.rst.txt`) count as reStructuredText.
"""

import argparse
import re
import subprocess
import time
from collections import Counter
from pathlib import Path
from statistics import median

from bs4 import BeautifulSoup, Tag

from coherence_ls import readers
from coherence_ls.model.document import BlockKind, Document

_WORD = re.compile(r"[^\W_]+")
_KEYSTROKE_FILE = 20_000
# What only Sphinx knows, docutils would show as an error.
_ROLE = re.compile(r"(?<![\w`]):(?!sup|sub|math|rfc|pep)[\w:+.-]+:(?=`)")

Features = dict[str, Counter[str]]


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def ours(document: Document) -> Features:
    blocks = [block for block in document.blocks if block.kind is not BlockKind.COMMENT]
    return {
        "words": Counter(word for block in blocks for word in words(f"{block.label} {block.text}")),
        "headings": Counter(
            " ".join(words(f"{block.label} {block.text}")) for block in blocks if block.kind is BlockKind.HEADING
        ),
        "cells": Counter(
            f"row {cell.row} {cell.rows}x{cell.columns} {cell.header}" for block in blocks if (cell := block.cell)
        ),
    }


def theirs(path: Path, text: str, suffix: str) -> Features:
    page = BeautifulSoup(_asciidoctor(path) if suffix == ".adoc" else _docutils(text), "html.parser")
    for unwanted in page.select("pre, .math, .docinfo, .footnote, .contents, #toc, .admonition-title, .icon"):
        unwanted.extract()
    for inline in page.select("span, em, strong, code, a, cite, sub"):
        inline.unwrap()
    page.smooth()
    tables = page.select("table.tableblock" if suffix == ".adoc" else "table")
    return {
        "words": Counter(words(page.get_text(" "))),
        "headings": Counter(" ".join(words(each.get_text())) for each in page.select("h1, h2, h3, h4, h5, h6")),
        "cells": Counter(cell for table in tables for cell in _cells(table)),
    }


def _cells(table: Tag) -> list[str]:
    return [
        f"row {index} {cell.get('rowspan', '1')}x{cell.get('colspan', '1')} {cell.find_parent('thead') is not None}"
        for index, row in enumerate(table.select("tr"))
        for cell in row.select("td, th")
    ]


def _asciidoctor(path: Path) -> str:
    command = ["asciidoctor", "--embedded", "--quiet", "-S", "secure", "-a", "showtitle", "-o", "-", str(path)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def _docutils(text: str) -> str:
    from docutils.core import publish_parts

    settings = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False, "strip_comments": True}
    plain = "".join(line if "|" in line else _ROLE.sub("", line) for line in text.splitlines(keepends=True))
    return str(publish_parts(plain, writer="html5", settings_overrides=settings)["html_body"])


def compare(paths: list[Path], suffix: str, verbose: bool) -> None:
    agreed: Counter[str] = Counter()
    total: Counter[str] = Counter()
    texts = [path.read_text(encoding="utf-8", errors="replace") for path in paths]
    readers.read(f"/warm{suffix}", "")
    began = time.process_time()
    documents = [readers.read(f"/document{suffix}", text) for text in texts]
    speed = sum(map(len, texts)) / (time.process_time() - began) / 1e6
    for path, text, document in zip(paths, texts, documents, strict=True):
        found = ours(document)
        for name, expected in theirs(path, text, suffix).items():
            total[name] += expected.total()
            agreed[name] += (expected & found[name]).total()
            if verbose and (missed := expected - found[name]):
                print(f"{path}: {missed.total()} {name} missed: {list(missed)[:6]}")
    print(f"{suffix}: {len(paths)} files, {speed:.1f} MB/s, {keystroke(texts, suffix):.2f} ms a keystroke in 20 kB")
    for name, count in total.items():
        print(f"  {name}: {agreed[name]} of {count}")


def keystroke(texts: list[str], suffix: str) -> float:
    """The median time to read again after a letter is typed, in milliseconds."""
    text = "\n\n".join(texts)[:_KEYSTROKE_FILE]
    times = []
    for place in range(0, len(text), 100):
        began = time.process_time()
        readers.read(f"/document{suffix}", f"{text[:place]}x{text[place:]}")
        times.append(time.process_time() - began)
    return median(times) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("-v", "--verbose", action="store_true")
    arguments = parser.parse_args()
    files = sorted(file for path in arguments.paths for file in (path, *path.rglob("*")))
    for suffix in (".rst", ".adoc"):
        if paths := [file for file in files if file.name.endswith((suffix, f"{suffix}.txt"))]:
            compare(paths[:: arguments.every], suffix, arguments.verbose)


if __name__ == "__main__":
    main()
