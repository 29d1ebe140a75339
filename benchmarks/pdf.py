"""Time the PDF reader, and compare its words with those of pdftotext.

python benchmarks/pdf.py FOLDER [SOURCES]

If the folder SOURCES holds a Markdown or Word file of the same name as a PDF, their statements are compared too.
"""

import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from unicodedata import normalize

from coherence_ls import readers
from coherence_ls.extract.facts import extract
from coherence_ls.model.document import Document
from coherence_ls.model.statement import Statement
from coherence_ls.readers.decoding import decode

_SHOWN = 12


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", normalize("NFKC", text)))


def compare_words(path: Path, ours: str) -> None:
    pages = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode().split("\f")[:-1]
    theirs, own = words("\n".join(pages)), words(ours)
    # Judged from pdftotext's own output: a line that a third of the pages have, whatever its numbers.
    masked = [[(re.sub(r"\d+", "#", line), line) for line in page.splitlines()] for page in pages]
    seen = Counter(key for page in masked for key in {key for key, _ in page})
    running = words(" ".join(line for page in masked for key, line in page if seen[key] > max(1, len(pages) / 3)))
    missing, extra = theirs - own, own - theirs
    rest = missing - running
    print(f"  {len(pages)} pages; pdftotext has {theirs.total()} words, of which we lack {missing.total()}:")
    print(f"    {missing.total() - rest.total()} in lines that are repeated from page to page")
    print(f"    {rest.total()} others: {_commonest(rest)}")
    print(f"  only we have {extra.total()}: {_commonest(extra)}")


def _commonest(counts: Counter[str]) -> str:
    return ", ".join(f"{word} ×{count}" for word, count in counts.most_common(_SHOWN))


def statements(document: Document) -> list[Statement]:
    return [statement for found in extract(document, "auto").statements for statement in found]


def _value(statement: Statement) -> tuple[object, ...]:
    amounts = [f"{amount.base:.6g}" for amount in statement.quantity.amounts] if statement.quantity else []
    names = statement.attribute.names if statement.attribute else ()
    return statement.value.operator, statement.value.dimension, *amounts, *names


def compare_statements(pdf: Document, source: Path) -> None:
    name, data = str(source), source.read_bytes()
    wanted = statements(
        readers.render(name, data).document if readers.is_binary(name) else readers.read(name, decode(data))
    )
    found = statements(pdf)
    values = Counter(map(_value, wanted)) & Counter(map(_value, found))
    whole = Counter((_value(s), s.term.subjects) for s in wanted) & Counter((_value(s), s.term.subjects) for s in found)
    print(f"  statements: {len(found)} from the PDF, {len(wanted)} from {source.name}. Of the latter, the PDF has")
    for what, same in (("operator and value", values), ("operator, value and subject", whole)):
        print(f"    {same.total()} ({same.total() / max(len(wanted), 1):.1%}) with the same {what}")
    # The page numbers in a converted table of contents are bare numbers, and so are most other misreadings.
    measures = Counter(_value(statement) for statement in wanted if statement.value.dimension)
    print(
        f"    {(measures & values).total()} of the {measures.total()} that are not bare numbers, by operator and value"
    )


def main(folder: Path, sources: Path | None) -> None:
    for path in sorted(folder.glob("*.pdf")):
        start = time.process_time()
        rendition = readers.render(str(path), path.read_bytes())
        print(f"{path.name}: {time.process_time() - start:.2f} CPU seconds")
        compare_words(path, rendition.text)
        for source in sorted(sources.rglob(f"{path.stem}.*")) if sources else ():
            if source.suffix in (".md", ".docx") and source.suffix in readers.KNOWN_SUFFIXES:
                compare_statements(rendition.document, source)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
