"""Recognise the copies that `coherence review` writes, without loading the Word reader."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

ORIGINAL_VARIABLE = "CoherenceReviewOf"

_ORIGINAL = re.compile(rf'w:name="{ORIGINAL_VARIABLE}" w:val="([^"]*)"'.encode())
_MOST_BYTES = 1_000_000


def reviewed_copies(documents: Iterable[str]) -> dict[str, str]:
    """Those of the documents that are a reviewed copy of another, each with that other."""
    word_files = sorted(path for path in documents if path.lower().endswith(".docx"))
    copies: dict[str, str] = {}
    for path in word_files if len(word_files) > 1 else ():
        original = original_of(Path(path))
        while original in copies:
            original = copies[original]
        if original != path and original in word_files:
            copies[path] = original
    return copies


def original_of(copy: Path) -> str:
    """Empty for a file that is no reviewed copy."""
    if copy.suffix.lower() != ".docx" or not os.path.isfile(copy):  # noqa: PTH113
        return ""
    from html import unescape
    from zipfile import ZipFile

    try:
        with ZipFile(copy) as archive, archive.open("word/settings.xml") as settings:
            found = _ORIGINAL.search(settings.read(_MOST_BYTES))
    except Exception:  # the reader will meet it again, and report it
        return ""
    return os.path.normpath(copy.parent / unescape(found[1].decode(errors="replace"))) if found else ""
