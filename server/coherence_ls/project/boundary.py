"""A repository may come from a stranger, so neither its configuration nor its links may lead out of it."""

import os
from pathlib import Path

from coherence_ls.project.problem import RefusalError

VARIABLE = "COHERENCE_ALLOW"  # folders, as in PATH. It is the user's word, which no repository can give


def confine(path: str | Path, start: Path) -> None:
    """Raises RefusalError if `start` lies in a git repository, and the path really lies outside it or in its .git."""
    top = next((folder for folder in (start, *start.parents) if os.path.lexists(folder / ".git")), None)
    if top is None:
        return
    real, top = Path(os.path.realpath(path)), Path(os.path.realpath(top))
    if real.is_relative_to(top) and ".git" not in map(str.lower, real.relative_to(top).parts):
        return
    allowed = filter(os.path.isabs, os.environ.get(VARIABLE, "").split(os.pathsep))
    if not any(real.is_relative_to(os.path.realpath(folder)) for folder in allowed):
        raise RefusalError(f"lies outside the repository: to use it, name its folder in the variable {VARIABLE}")
