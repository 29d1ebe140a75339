"""A small project with one clear fault, and ways to look at it."""

from coherence_ls.project.config import find_config
from coherence_ls.project.project import Project

FILES = {
    "standards/hives.md": "# Hives\n\n## 1.1 Screen\n\nThe height of the flight screen shall be at least 2 m.\n",
    "plan.md": "# Plan\n\nThe height of the flight screen is 1.8 m.\n",
}
# The same thing in words that nothing connects.
UNLINKED = {
    "standards/hives.md": "The capacity of the water trough shall be at least 20 litres.\n",
    "plan.md": "The capacity of the quaffer is 12 litres.\n",
}
NAMES = (
    "# Tank\n\nOpen the drain valve.\n\nCheck the drain valve, and grease the drain valve.\n\nClose the drain cock.\n"
)


def loaded(root):
    project = Project(find_config(root, root))
    project.load()
    return project


def findings(project):
    return [finding for path in project.paths() for finding in project.findings(path)]
