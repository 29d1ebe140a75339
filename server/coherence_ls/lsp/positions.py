"""Between our offsets and paths, and the protocol's positions and URIs."""

import os
import re
import sys
from urllib.parse import unquote, urlsplit

from lsprotocol import types

from coherence_ls.model.lines import LineIndex
from coherence_ls.project.config import absolute

# The codec of each position encoding, and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_DRIVE = re.compile(r"/[a-zA-Z]:")


def path_of(uri: str) -> str | None:
    """One path however the client spells it (`C:`, `c%3A`). None for what is not a file.

    pygls's `to_fs_path` takes `localhost` for a share, and loses the bytes of a name that is not UTF-8.
    """
    try:
        scheme, host, escaped, _, _ = urlsplit(uri)
        path = unquote(escaped, errors=sys.getfilesystemencodeerrors())
        os.fsencode(path)  # fails for what cannot be the name of a file
    except ValueError:
        return None
    if scheme != "file" or not path or "\0" in path:
        return None
    if host.lower() not in ("", "localhost"):
        path = f"//{unquote(host)}{path}"
    elif _DRIVE.match(path):
        path = path[1].lower() + path[2:]
    return str(absolute(path))


def position_at(lines: LineIndex, offset: int, encoding: str) -> types.Position:
    line, column = lines.position(offset)
    start = lines.starts[line]
    return types.Position(line, _units(lines.text[start : start + column], encoding))


def offset_at(lines: LineIndex, position: types.Position, encoding: str) -> int:
    """A position inside a character means the start of that character."""
    if position.line >= len(lines):
        return len(lines.text)
    before = lines.line(position.line)[: position.character]  # no character is shorter than one unit
    column, excess = len(before), _units(before, encoding) - position.character
    while excess > 0:
        column -= 1
        excess -= _units(before[column], encoding)
    return lines.starts[position.line] + column


def _units(text: str, encoding: str) -> int:
    codec, size = _CODECS[encoding]
    return len(text.encode(codec, "surrogatepass")) // size
