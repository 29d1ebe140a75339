"""What a reader of a binary format returns, and how it refuses."""

from msgspec import Struct

from coherence_ls.model.document import Document


class Rendition(Struct, frozen=True):
    """A binary file as text that a person can read, one paragraph a line. The document's offsets are in that text."""

    text: str
    document: Document  # with a place for each block


class UnreadableError(Exception):
    """The message follows the file's name, and gives the cause and the remedy: "is encrypted: save a copy…"."""
