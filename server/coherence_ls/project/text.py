"""From a file to its text."""

import stat
from pathlib import Path

from coherence_ls.project.problem import RefusalError

SIZE_LIMIT = 20_000_000


def check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise RefusalError(f"is larger than the limit of {SIZE_LIMIT // 1_000_000} MB: split it, or exclude it")


def read_bytes(path: Path) -> bytes:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # reading a pipe might never end
        raise RefusalError("is not an ordinary file")
    check_size(status.st_size)
    return path.read_bytes()


def decode(data: bytes) -> str:
    """The text, without a byte order mark and with its line endings as they are."""
    from bs4.dammit import UnicodeDammit  # 60 ms, which a run with a warm cache does not pay

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise RefusalError("is not text, or is UTF-16 without a byte order mark: save it as UTF-8, or exclude it")
    return text
