"""Keep what was extracted from files in the user's cache folder. No failure here changes a result."""

import hashlib
import os
import zlib
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path

import platformdirs

from coherence_ls import __version__
from coherence_ls.knowledge import RULES

SIZE_LIMIT = 512_000_000
_SHELVES = 64  # folders that share the limit, so that a write has to tidy only one of them
_PACKAGE = Path(__file__).parents[1]


def key(data: bytes, *settings: str) -> str:
    """Changes with the content, the settings, the rules and the code."""
    digest = hashlib.sha256(_fingerprint() + repr(settings).encode())
    digest.update(data)
    return digest.hexdigest()[:40]


def get(key: str) -> bytes | None:
    file = _file(key)
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, payload = stored[:4], stored[4:]
    if checksum != _checksum(key, payload):
        return None
    with suppress(OSError):
        os.utime(file)  # what was used last is dropped last
    return payload


def put(key: str, payload: bytes) -> None:
    file = _file(key)
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the text of private documents
        file.parent.mkdir(exist_ok=True)
        _make_room(file.parent, len(payload))
        try:
            draft.write_bytes(_checksum(key, payload) + payload)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


def _make_room(shelf: Path, size: int) -> None:
    for entry in sorted(os.scandir(shelf), key=lambda entry: -entry.stat().st_mtime_ns):
        size += entry.stat().st_size
        if size > SIZE_LIMIT // _SHELVES:
            Path(entry).unlink()


def folder() -> Path:
    return Path(os.environ.get("COHERENCE_CACHE_DIR") or platformdirs.user_cache_dir("coherence-ls", appauthor=False))


def _file(key: str) -> Path:
    return Path(folder(), "facts", f"{int(key[:4], 16) % _SHELVES:02}", key)


def _checksum(key: str, payload: bytes) -> bytes:
    return zlib.crc32(payload, zlib.crc32(key.encode())).to_bytes(4)


@cache
def _fingerprint() -> bytes:
    digest = hashlib.sha256(__version__.encode())
    for folder, folders, names in chain(os.walk(_PACKAGE), os.walk(RULES)):
        folders[:] = sorted(set(folders) - {"__pycache__", "rules", "training"})
        for file in filter(Path.is_file, (Path(folder, name) for name in sorted(names))):
            digest.update(file.read_bytes())
    return digest.digest()
