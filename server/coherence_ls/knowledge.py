"""Open the data files under `rules/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel holds `rules/` inside the package; a checkout has it at the top.
RULES = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parents[1] / "rules"


@cache
def table(name: str) -> dict[str, Any]:
    """A TOML file, such as `en/operators.toml`."""
    return tomllib.loads((RULES / name).read_text(encoding="utf-8"))


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages that have a folder."""
    return tuple(sorted(path.parent.name for path in RULES.glob("*/grammar.toml")))


def lines(name: str) -> list[str]:
    """The lines of a text file, without blank lines and `#` comments."""
    text = (RULES / name).read_text(encoding="utf-8")
    return [line for line in text.split("\n") if line and not line.startswith("#")]
