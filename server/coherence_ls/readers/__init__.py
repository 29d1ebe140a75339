"""A file's text becomes a Document. Nothing outside this package knows a format."""

from importlib import import_module
from pathlib import PurePath

from coherence_ls.model.document import Document

SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".txt": "plain",
    ".text": "plain",
}
"""The module of this package whose `read(path, text)` reads each kind of file. It is imported on first use."""


def read(path: str, text: str) -> Document:
    """Read any text, however unfinished. A file with an unknown suffix is read as plain text."""
    reader = import_module(f"{__name__}.{SUFFIXES.get(PurePath(path).suffix.lower(), 'plain')}")
    document: Document = reader.read(path, text)
    return document
