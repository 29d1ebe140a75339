"""An editor cannot show a Word or PDF file, so it is pointed at the file's text, kept read-only in the cache folder."""

import hashlib
import os
import stat
from contextlib import suppress
from pathlib import Path

from coherence_ls.project import cache
from coherence_ls.project.config import absolute


def save(path: str, text: str) -> str:
    """The path of a text file that holds `text`, or `path` itself if none can be written. There is one per source."""
    file = _folder() / hashlib.sha256(os.fsencode(path)).hexdigest()[:16] / f"{Path(path).name}.txt"
    data = text.encode(errors="replace")
    with suppress(OSError):
        if file.read_bytes() == data:
            return str(file)
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the text of private documents
        file.parent.mkdir(exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_bytes(data)
        with suppress(FileNotFoundError):
            file.chmod(stat.S_IRUSR | stat.S_IWUSR)  # Windows does not replace a read-only file
        draft.replace(file).chmod(stat.S_IRUSR)
    except OSError:
        return path
    return str(file)


def is_rendition(path: str) -> bool:
    return Path(path).is_relative_to(_folder())


def _folder() -> Path:
    return absolute(cache.folder() / "renditions")
