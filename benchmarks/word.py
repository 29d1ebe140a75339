"""Read every Word file in a folder: time it, and compare its text with pandoc's and its numbers with LibreOffice's.

    python benchmarks/word.py FOLDER [--differences]

Needs `pandoc` and `soffice` on the PATH. docs/word.md explains the differences.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any
from unicodedata import normalize

from coherence_ls.model.document import BlockKind
from coherence_ls.readers.word import render
from coherence_ls.readers.word.body import Body
from coherence_ls.readers.word.numbering import BULLET
from coherence_ls.readers.word.package import open_package

INLINE = ("Emph", "Strong", "Underline", "Strikeout", "Superscript", "Subscript", "SmallCaps", "Span", "Link")
CONTENTS_ENTRY = re.compile(r"\t\d+$")  # its number is stored text, not computed by LibreOffice
OPENING = 40  # a paragraph is recognised in LibreOffice's text by this many characters


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", normalize("NFKC", text)))


def our_words(body: Body) -> Counter[str]:
    """Without automatic numbers and stand-ins such as "[picture]": pandoc's text has neither."""
    lines = []
    for paragraph in body.paragraphs:
        parts = ((paragraph.text[part.start : part.end], part) for part in paragraph.segments)
        lines.append("".join(text for text, part in parts if part.is_prose or not text.startswith("[")))
    return words("\n".join(lines))


def pandoc_text(node: Any) -> Iterator[str]:
    """From its syntax tree, because its plain text wraps cells and invents list numbers."""
    if isinstance(node, list):
        for part in node:
            yield from pandoc_text(part)
    elif isinstance(node, dict) and "t" not in node:
        yield from pandoc_text(list(node.values()))
    elif isinstance(node, dict) and node["t"] == "Str":
        yield node["c"]
    elif isinstance(node, dict) and node["t"] in ("Code", "CodeBlock", "Math"):
        yield node["c"][1] if node["t"] == "Code" else f" {node['c'][1]} "
    elif isinstance(node, dict):
        gap = "" if node["t"] in INLINE else " "
        yield from (gap, *pandoc_text(node.get("c")), gap)


def pandoc_words(file: Path) -> Counter[str]:
    output = subprocess.run(["pandoc", "--track-changes=accept", "-t", "json", file], capture_output=True, check=True)
    return words("".join(pandoc_text(json.loads(output.stdout))))


def libreoffice_lines(file: Path, folder: Path) -> list[str]:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "txt:Text (encoded):UTF8", "--outdir", str(folder)]
    subprocess.run([*command, file], capture_output=True, check=True)
    lines = (folder / f"{file.stem}.txt").read_text("utf-8-sig").split("\n")
    return [line for line in lines if not CONTENTS_ENTRY.search(line)]


def opening(line: str) -> str:
    return "".join(line.split())[:OPENING]


def numbers_not_in(body: Body, lines: list[str], only_headings: bool) -> tuple[int, list[str]]:
    """How many paragraphs are numbered, and those that LibreOffice does not begin with the same number and words."""
    numbered = [
        paragraph.text
        for paragraph in body.paragraphs
        if paragraph.number.text not in ("", BULLET) and (paragraph.kind is BlockKind.HEADING) == only_headings
    ]
    matcher = SequenceMatcher(None, list(map(opening, numbered)), list(map(opening, lines)), autojunk=False)
    same = {first + step for first, _, size in matcher.get_matching_blocks() for step in range(size)}
    return len(numbered), [text for index, text in enumerate(numbered) if index not in same]


def compare(file: Path, folder: Path, differences: bool) -> None:
    data, start = file.read_bytes(), time.process_time()
    rendition = render(str(file), data)
    seconds = time.process_time() - start
    body = Body(open_package(data))
    ours, theirs, lines = our_words(body), pandoc_words(file), libreoffice_lines(file, folder)
    contents = words("\n".join(each.text for each in body.paragraphs if each.kind is BlockKind.CONTENTS))
    lost, extra = theirs - ours, ours - theirs
    headings, other_headings = numbers_not_in(body, lines, only_headings=True)
    items, other_items = numbers_not_in(body, lines, only_headings=False)
    print(
        f"{file.name}: {len(rendition.text):,} characters in {seconds:.2f} CPU s; "
        f"pandoc has {theirs.total():,} words, {lost.total()} only there, {extra.total()} only here "
        f"({(extra & contents).total()} in the contents); as in LibreOffice: "
        f"{headings - len(other_headings)} of {headings} section numbers, "
        f"{items - len(other_items)} of {items} others; "
        f"{len(rendition.document.defects)} faulty fields"
    )
    if differences:
        print("  only pandoc:", *lost.most_common(30))
        print("  only here:", *(extra - contents).most_common(30))
        for text in (other_headings + other_items)[:30]:
            print("  not in LibreOffice:", text[:80])
        for defect in rendition.document.defects:
            print(f"  {rendition.document.where(defect.start)}: {defect.message}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--differences", action="store_true", help="list them")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for file in sorted(options.folder.glob("*.docx")):
            compare(file, Path(folder), options.differences)


if __name__ == "__main__":
    main()
