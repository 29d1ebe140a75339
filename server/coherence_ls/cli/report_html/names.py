"""Name files for a reader who is elsewhere, and need not see the author's folders."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from coherence_ls.project.project import Project

_FOLDERS = re.compile(r"""(?<![^\s"'(])(?:[A-Za-z]:)?[/\\](?:[^/\\"'\n]+[/\\])+""")  # '/home/me/' in '/home/me/a.md'


class Names:
    """A name counts from the folder that holds all the projects. One outside it keeps only its end: "…/code.md"."""

    def __init__(self, projects: Sequence[Project]) -> None:
        roots = [project.config.root for project in projects]
        shared = next((up for up in (roots[0], *roots[0].parents) if all(r.is_relative_to(up) for r in roots)), None)
        self._base = shared if shared and shared.name else roots[0]
        self.title = self._base.name
        self._names: dict[str, str] = {}
        self._taken: set[str] = set()
        self._ways_out = {
            os.path.relpath(path, project.config.root).replace(os.sep, "/"): self.of(path)
            for project in projects
            for path in project.paths()
            if not Path(path).is_relative_to(project.config.root)
        }

    def of(self, path: str) -> str:
        if path not in self._names:
            file = Path(path)
            is_inside = file.is_relative_to(self._base)
            self._names[path] = file.relative_to(self._base).as_posix() if is_inside else self._outside(file)
        return self._names[path]

    def in_message(self, message: str) -> str:
        """Checks name an outside file by the way to it from the root, which may spell out its whole path."""
        if "../" in message:
            for way, name in self._ways_out.items():
                message = message.replace(way, name)
        return message

    def in_problem(self, message: str) -> str:
        return _FOLDERS.sub("…/", self.in_message(message).replace(f"{self._base}{os.sep}", ""))

    def _outside(self, file: Path) -> str:
        endings = ("/".join(("…", *file.parts[-length:])) for length in range(1, len(file.parts)))
        name = next((ending for ending in endings if ending not in self._taken), f"…/{file.name}")
        self._taken.add(name)
        return name
