"""From a file to its text."""

import logging
import stat
from pathlib import Path
from unicodedata import normalize

from coherence_ls import readers
from coherence_ls.readers.binary import UnreadableError

SIZE_LIMIT = 20_000_000
BINARY_SIZE_LIMIT = 200_000_000  # most of a large one is pictures; its text is held to the limit above

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # its warning about undecodable bytes names no file


def check_size(size: int, binary: bool = False) -> None:
    limit = BINARY_SIZE_LIMIT if binary else SIZE_LIMIT
    if size > limit:
        raise UnreadableError(f"is larger than the limit of {limit // 1_000_000} MB: split it, or exclude it")


def read_bytes(path: Path) -> bytes:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # reading a pipe might never end
        raise UnreadableError("is not an ordinary file")
    check_size(status.st_size, readers.is_binary(path.name))
    return path.read_bytes()


def decode(data: bytes) -> str:
    """The text, without a byte order mark and with its line endings as they are."""
    from bs4.dammit import UnicodeDammit  # 60 ms, which a run with a warm cache does not pay

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise UnreadableError("is not text, or is UTF-16 without a byte order mark: save it as UTF-8, or exclude it")
    return text


def tidy(name: str) -> str:
    """With plain single spaces, and with accents as they are typed, not split off as macOS may leave them."""
    return " ".join(normalize("NFC", name).split())
