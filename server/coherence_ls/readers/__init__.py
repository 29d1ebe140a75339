"""A file's text becomes a Document. Nothing outside this package knows a format."""

from functools import lru_cache
from importlib import import_module
from pathlib import PurePath

from coherence_ls.model.document import Document, Outer
from coherence_ls.model.finding import Edit
from coherence_ls.readers.binary import Rendition

SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".rst": "rst",
    ".rest": "rst",
    ".adoc": "asciidoc",
    ".asciidoc": "asciidoc",
    ".txt": "plain",
    ".text": "plain",
    ".html": "html_page",
    ".htm": "html_page",
    ".xhtml": "html_page",
    ".tex": "latex",
    ".bib": "bibtex",
    ".csv": "sheets.document",
    ".tsv": "sheets.document",
}
"""The module of this package whose `read(path, text)` reads each kind of file. It is imported on first use."""

BINARY_SUFFIXES: dict[str, str] = {
    ".docx": "word",
    ".doc": "word",  # only to say that it cannot be read
    ".pdf": "pdf",
    ".xlsx": "sheets.document",
}
"""The module whose `render(path, data)` reads each kind of binary file."""

KNOWN_SUFFIXES = (*SUFFIXES, *BINARY_SUFFIXES)


@lru_cache(maxsize=256)  # it is asked for each edit of each fix
def suffix(path: str) -> str:
    return PurePath(path).suffix.lower()


def read(path: str, text: str, outer: Outer = ()) -> Document:
    """Read any text, however unfinished. A file with an unknown suffix is read as plain text.

    `outer` holds values for what an earlier reading listed as undefined, so only formats with variables get it.
    """
    reader = import_module(f"{__name__}.{SUFFIXES.get(suffix(path), 'plain')}")
    document: Document = reader.read(path, text, outer) if outer else reader.read(path, text)
    return document


def fitted(path: str, text: str, edits: list[Edit]) -> list[Edit] | None:
    """The edits of a fix in one file, with any more that its layout needs. None if they would break it."""
    if SUFFIXES.get(suffix(path)) != "rst":
        return edits
    from coherence_ls.readers.rst import fitting

    return fitting.fitted(text, edits)


def is_binary(path: str) -> bool:
    """Whether a file is known to us only through its rendition, so that no edit can be applied to it."""
    return suffix(path) in BINARY_SUFFIXES


def is_spreadsheet(path: str) -> bool:
    return path.lower().endswith((".csv", ".tsv", ".xlsx"))


def render(path: str, data: bytes) -> Rendition:
    """Read a binary file, or raise `UnreadableError`."""
    reader = import_module(f"{__name__}.{BINARY_SUFFIXES[suffix(path)]}")
    rendition: Rendition = reader.render(path, data)
    return rendition
