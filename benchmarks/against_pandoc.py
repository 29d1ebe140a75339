"""Compare the words that a reader finds with those that pandoc finds, leaving out listings, maths and comments.

python benchmarks/against_pandoc.py PANDOC_FORMAT FILE...
"""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coherence_ls import readers
from coherence_ls.model.document import BlockKind
from coherence_ls.readers.decoding import decode

WORD = re.compile(r"[^\W_]+")
LISTING = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
INLINE = ("Emph", "Strong", "Span", "Link", "SmallCaps", "Underline", "Subscript")


def pandoc_text(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from pandoc_text(child)
    elif isinstance(node, dict) and node.get("t") in ("Str", "Code"):
        yield node["c"] if node["t"] == "Str" else node["c"][1]
    elif isinstance(node, dict) and node.get("t") not in ("Image", "Cite"):
        gap = "" if node.get("t") in INLINE else " "
        yield from (gap, *pandoc_text(node.get("c")), gap)


def main(form: str, paths: list[str]) -> None:
    shared = compared = 0
    missing: Counter[str] = Counter()
    extra: Counter[str] = Counter()
    for path in paths:
        text = decode(Path(path).read_bytes())
        text = LISTING.sub("", text) if form == "html" else text  # pandoc reads a highlighted one as inline code
        run = subprocess.run(
            ["pandoc", "--sandbox", "-f", form, "-t", "json"], input=text.encode(), capture_output=True
        )
        if run.returncode:
            continue
        theirs = Counter(WORD.findall("".join(pandoc_text(json.loads(run.stdout)["blocks"]))))
        blocks = [b for b in readers.read(path, text).blocks if b.kind not in (BlockKind.COMMENT, BlockKind.FIELD)]
        ours = Counter(WORD.findall(" ".join(block.text for block in blocks)))
        shared, compared = shared + (ours & theirs).total(), compared + 1
        missing += theirs - ours
        extra += ours - theirs
    print(f"{compared} of {len(paths)} files read by pandoc")
    print(f"we find {shared / (shared + missing.total()):.1%} of its words; missing: {missing.most_common(25)}")
    print(f"it finds {shared / (shared + extra.total()):.1%} of ours; extra: {extra.most_common(25)}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
