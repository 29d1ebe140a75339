"""Sum up all that a project's findings rest on."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from coherence_ls.project.project import Project
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.decoding import read_bytes


def named(project: Project) -> list[str]:
    """The files that are known to matter before any is read."""
    expert = project.expert
    others = (
        project.config.file,
        project.glossary.path,
        project.silencer.file,
        expert.feedback_file,
        expert.trained_file,
    )
    return [*project.files.paths, *project.catalogues.paths, *map(str, filter(None, others))]


def digest(paths: Iterable[str]) -> str:
    """Changes with the content of these files, and when one comes or goes."""
    summary = hashlib.sha256()
    for path in paths:
        summary.update(os.fsencode(path) + b"\0" + _state(path) + b"\0")
    return summary.hexdigest()


def _state(path: str) -> bytes:
    try:
        content = hashlib.sha256(read_bytes(Path(path))).digest()
    except (OSError, UnreadableError, ValueError) as error:  # a folder, or nothing
        content = repr(error).encode(errors="replace")
    return content + (os.fsencode(os.path.realpath(path)) if os.path.islink(path) else b"")  # noqa: PTH114
