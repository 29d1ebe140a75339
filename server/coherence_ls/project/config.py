"""Find and read a project's configuration."""

import os
import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from coherence_ls import knowledge
from coherence_ls.checks.severity import LossOptions, Preset, Scope
from coherence_ls.project.boundary import confine
from coherence_ls.project.ignore import is_pattern
from coherence_ls.project.problem import Problem, RefusalError, cause
from coherence_ls.readers.binary import UnreadableError
from coherence_ls.readers.decoding import read_bytes
from coherence_ls.search.overrides import Overrides

VERSION = 1
Level = Literal["error", "warning", "hint", "off"]

_COHERENCE_TABLE = re.compile(rb"^[ \t]*\[?[ \t]*tool\.coherence[ \t]*[\].]", re.MULTILINE)


class Options(Struct, frozen=True):
    """The keys of the configuration file. Paths are relative to the root."""

    version: Annotated[int, Meta(description="The version of this format.")] = VERSION
    standards: Annotated[
        tuple[str, ...] | None,
        Meta(description="Authoritative files, folders or globs. The first prevails. Default: standards/."),
    ] = None
    catalogues: Annotated[tuple[str, ...], Meta(description="Files that list the editions of standards.")] = ()
    aliases: Annotated[dict[str, str], Meta(description="For a standard's name, its file, folder or glob.")] = {}
    glossary: Annotated[str | None, Meta(description="The file of preferred and forbidden terms.")] = None
    exclude: Annotated[tuple[str, ...], Meta(description="Documents to leave out, in the syntax of .gitignore.")] = ()
    language: Annotated[str, Meta(description="The language of the documents; auto decides for each.")] = "auto"
    ask: Annotated[Overrides, Meta(description="Weights for `coherence ask`, over the derived ones.")] = Overrides()
    severity: Annotated[dict[str, Level], Meta(description="For a code, the level of its findings.")] = {}
    losses: Annotated[LossOptions, Meta(description="For a kind, or all: a preset, or what each action costs.")] = {}


class Config(Struct, frozen=True):
    root: Path
    options: Options = Options()
    file: Path | None = None


class ConfigError(Exception):
    def __init__(self, file: Path, message: str) -> None:
        self.problem = Problem(str(file), message)
        super().__init__(str(self.problem))


def absolute(path: str | Path) -> Path:
    """Without `..`, but with symbolic links kept: editors know a file by the name that it was opened with."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def find_config(path: Path, fallback_root: Path) -> Config:
    """The configuration nearest above a file or folder, or the defaults at `fallback_root`."""
    path = absolute(path)
    for folder in (path, *path.parents):
        if file := config_file(folder):
            return Config(folder, _read_options(file), file)
    return Config(absolute(fallback_root))


def config_file(folder: Path) -> Path | None:
    """The file that makes this folder the root of a project."""
    own, shared = folder / "coherence.toml", folder / "pyproject.toml"
    if os.path.lexists(own):
        return own
    try:
        # Searched, not parsed, so that a broken pyproject.toml matters only if it speaks of us.
        return shared if _COHERENCE_TABLE.search(read_bytes(shared).removeprefix(b"\xef\xbb\xbf")) else None
    except (OSError, UnreadableError):
        return None


def _read_options(file: Path) -> Options:
    try:
        confine(file, file.parent)
        table = _read_table(file)
        _check_table(table)
        options = msgspec.convert(table, Options)
        _check_patterns(options.exclude)
        _check_paths([*(options.standards or ()), *options.catalogues, *options.aliases.values(), options.glossary])
        _check_codes(options.severity)
    except (OSError, UnreadableError) as error:
        raise ConfigError(file, cause(error)) from error
    except RecursionError as error:
        raise ConfigError(file, "holds a value that is nested too deeply") from error
    except msgspec.ValidationError as error:
        raise ConfigError(file, str(error).replace("`$.", "`").replace(" | null", "")) from error
    except ValueError as error:  # also for a number of thousands of digits
        raise ConfigError(file, f"is not valid TOML: {error}") from error
    return options


def _read_table(file: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_bytes(file).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise RefusalError("is not in UTF-8, which TOML requires: save it as UTF-8") from error
    for key in ("tool", "coherence") if file.name == "pyproject.toml" else ():
        if not isinstance(table := table.get(key, {}), dict):
            raise RefusalError(f'"{key}" must be a table: put the keys under [tool.coherence]')
    return table


def _check_table(table: dict[str, Any]) -> None:
    """Catch the usual slips, with more help than a type error gives."""
    if (version := table.get("version", VERSION)) != VERSION:
        raise RefusalError(f"has format version {version!r}, and this release reads version {VERSION}")
    keys = Options.__struct_fields__
    for key in table:
        _check_choice("key", key, keys)
    _check_choice("language", table.get("language", "auto"), ("auto", *knowledge.languages()))
    if isinstance(severity := table.get("severity"), dict):
        for code, level in severity.items():
            if code in keys:
                raise RefusalError(f'"{code}" stands under [severity]: move it above that line')
            _check_choice("severity", level, get_args(Level))
    if isinstance(losses := table.get("losses"), dict):
        for kind, choice in losses.items():
            _check_choice("kind under [losses]", kind, get_args(Scope))
            if isinstance(choice, str):
                _check_choice("preset", choice, get_args(Preset))


def _check_choice(what: str, written: object, choices: tuple[str, ...]) -> None:
    if written not in choices:
        nearest = get_close_matches(str(written).lower(), choices, n=1)
        advice = f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(choices)}"
        raise RefusalError(f'unknown {what} "{written}": {advice}')


def _check_patterns(patterns: Iterable[str]) -> None:
    for pattern in patterns:
        if not is_pattern(pattern):
            raise RefusalError(f'"{pattern}" in exclude is not a valid pattern: the syntax is that of .gitignore')


def _check_paths(paths: Iterable[str | None]) -> None:
    for path in filter(None, paths):
        if min(path) < " ":  # "law\new.md" holds a line break
            raise RefusalError(f"the path {path!r} holds a control character: separate folders with /")


def _check_codes(codes: Iterable[str]) -> None:
    """Refuse a misspelt code. One that resembles none of ours may belong to a colleague's later release."""
    from coherence_ls.checks.registry import CHECKS

    for code in codes:
        if code not in CHECKS and (nearest := get_close_matches(code.lower(), CHECKS, n=1, cutoff=0.85)):
            raise RefusalError(f'unknown code "{code}" under [severity]: did you mean "{nearest[0]}"?')
