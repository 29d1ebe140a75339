"""Files that can be read, and yet are not documents unless they are named as standards."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePath

from coherence_ls import readers
from coherence_ls.project.pages import is_page
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.decoding import read_bytes

_PACKAGE_LIST = re.compile(r"(?:requirements|constraints)[^/\\]*(?:[/\\][^/\\]+)?\.txt$")  # also requirements/dev.txt
# As pip writes them: "# note", "-r base.txt", "git+https://…", "numpy", "requests[socks] >= 2.0".
_PACKAGE_LINE = re.compile(rb"#|--?[a-z]|[\w+]+://|[\w./-]+(?:\[[\w, -]*\])?\s*(?:$|[=~!]=|[<>;@#])")


def without_built_copies(paths: Iterable[str], standards: Iterable[str]) -> list[str]:
    """A PDF beside another file of the same name was made from that one, and could only repeat its findings."""
    paths = list(paths)
    sources = {_stem(path) for path in (*paths, *standards) if not _is_pdf(path) and not readers.is_spreadsheet(path)}
    return [path for path in paths if not (_is_pdf(path) and _stem(path) in sources)]


def is_package_list(path: str) -> bool:
    """A requirements.txt may be pip's, or a writer's."""
    if not _PACKAGE_LIST.search(path):
        return False
    try:
        lines = read_bytes(Path(path)).splitlines()
    except (OSError, UnreadableError):  # loading will meet it again, and report it
        return False
    return bool(lines) and all(map(_PACKAGE_LINE.match, filter(None, map(bytes.strip, lines))))


def why_skipped(path: PurePath) -> str:
    if readers.is_spreadsheet(str(path)):
        return "a spreadsheet is read only if it is named under `standards`"
    if is_page(str(path)):
        return "it is excluded, ignored by git, hidden, a template, or built from another file"
    built = ", or was made from a file of the same name beside it" if _is_pdf(str(path)) else ""
    return f"it is excluded, ignored by git, hidden, or a licence or build file{built}"


def _is_pdf(path: str) -> bool:
    return path.lower().endswith(".pdf")


def _stem(path: str) -> str:
    return path.rpartition(".")[0]
