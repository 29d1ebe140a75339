"""`coherence init`"""

import json
import sys
from pathlib import Path

import click

_USUAL_FOLDERS = ("standards", "normas", "docs/standards", "docs/normas")
_HISTORIES = ("CHANGELOG", "CHANGES", "HISTORY")  # they state what is no longer true
_BORROWED = ("VENDOR", "THIRD_PARTY", "THIRD-PARTY")
_TEMPLATE = """\
version = {version}

# What the documents must comply with: files, folders or globs. Where two disagree, the first prevails.
{standards}

# Documents to leave out, in the syntax of .gitignore. What git ignores is left out already.
exclude = {exclude}

# For each code: "error", "warning", "hint" or "off". `coherence explain` lists the codes.
[severity]
# count-mismatch = "off"
"""


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--standards",
    multiple=True,
    metavar="PATH",
    help="A file, folder or glob of standards, from FOLDER. May be repeated. By default, a folder named standards.",
)
def init(folder: Path, standards: tuple[str, ...]) -> None:
    """Start a project: write coherence.toml, and tell git how to merge waivers."""
    from coherence_ls.cli.terminal import relative, say
    from coherence_ls.project.config import absolute, config_file
    from coherence_ls.project.problem import cause
    from coherence_ls.project.writing import write_atomically
    from coherence_ls.readers.binary import UnreadableError

    root = absolute(folder)
    if existing := config_file(root):
        say(f"error: {relative(str(existing))}: configures this folder already, and is left as it is")
        sys.exit(2)
    for entry in standards:
        if not _holds_standards(root, entry):
            raise click.UsageError(f"{entry!r} matches no file that can be read.")
    standards = standards or tuple(name for name in _USUAL_FOLDERS if _holds_standards(root, name))
    root.mkdir(parents=True, exist_ok=True)
    for file, (old, new) in _files(root, standards).items():
        try:
            write_atomically(file, new, replacing=old)
        except UnreadableError as error:
            say(f"error: {relative(str(file))}: {cause(error)}")
            sys.exit(2)
        click.echo(f"{'Added to' if old else 'Wrote'} {relative(str(file))}")
    first = "" if standards else "Put the standards in a folder named standards, or list them in coherence.toml.\n"
    click.echo(
        f"{first}Run `coherence check`. To accept all that it finds today: `coherence waive --all --reason TEXT`."
    )


def _holds_standards(root: Path, entry: str) -> bool:
    from coherence_ls.project.files import StandardsEntry

    return bool(StandardsEntry(root, entry).files([]))


def _files(root: Path, standards: tuple[str, ...]) -> dict[Path, tuple[bytes, bytes]]:
    """What each file holds, and what it should."""
    from coherence_ls.project import waivers
    from coherence_ls.project.config import VERSION
    from coherence_ls.project.expertise import FEEDBACK
    from coherence_ls.project.writing import bytes_or_nothing, line_end

    left_out = sorted(file.name for file in root.iterdir() if file.stem.upper() in (*_HISTORIES, *_BORROWED))
    configuration = _TEMPLATE.format(
        version=VERSION,
        # An entry that matches nothing would be an error.
        standards=f"standards = {_array(standards)}" if standards else '# standards = ["standards"]',
        exclude=_array(tuple(left_out)),
    )
    files = {root / "coherence.toml": (b"", configuration.encode())}
    attributes = bytes_or_nothing(root / ".gitattributes")
    in_git = any((folder / ".git").exists() for folder in (root, *root.parents))
    wanted = [rule.encode() for rule in (waivers.MERGE_RULE, FEEDBACK.merge_rule)]
    if in_git and (missing := [rule for rule in wanted if rule.split()[0] not in attributes]):
        ending = line_end(attributes.decode(errors="replace")).encode()
        gap = ending if attributes and not attributes.endswith(b"\n") else b""
        files[root / ".gitattributes"] = attributes, attributes + gap + ending.join(missing) + ending
    return files


def _array(items: tuple[str, ...]) -> str:
    return json.dumps(items, ensure_ascii=False)  # which is also TOML
