"""Write rules/units.json from rules/units.toml, so that the product has pint's factors without pint's start-up time."""

import json
from collections.abc import Iterator
from typing import Any

import pint

from coherence_ls import knowledge

Row = tuple[str, str, float, float, bool, str, list[str]]
"""Symbol, dimension, factor, offset, whether it is metric, what else it may mean, other spellings."""


def build() -> str:
    source = knowledge.table("units.toml")
    registry: Any = pint.UnitRegistry()
    powers: dict[str, dict[str, int]] = {}
    rows: list[Row] = []
    for dimension, entries in source["units"].items():
        base = _quantity(registry, next(iter(entries.values())).split(";")[0], 1)
        powers[dimension] = {dimension: 1} if dimension in source["separate"] else _powers(base)
        for symbol, entry in entries.items():
            rows += _rows(registry, source, dimension, base, symbol, entry)
    for row in rows:
        row[-1].extend(_split(source["misspelt"].get(row[0], "")))
    for code, signs in source["currencies"].items():
        powers[f"money in {code}"] = {code: 1}
        rows.append((code, f"money in {code}", 1.0, 0.0, True, "", _split(signs)))
    dimensions = ",\n".join(f"{_json(name)}: {_json(value)}" for name, value in powers.items())
    units = ",\n".join(map(_json, rows))
    return f'{{"dimensions": {{\n{dimensions}\n}}, "units": [\n{units}\n]}}\n'


def _rows(registry: Any, source: dict[str, Any], dimension: str, base: Any, symbol: str, entry: str) -> Iterator[Row]:
    expression, *rest = entry.split("; ")
    options = {name: value for name, _, value in (option.partition(" ") for option in rest)}
    offset = float(_quantity(registry, expression, 0).to(base.units).magnitude)
    factor = float(_quantity(registry, expression, 1).to(base.units).magnitude) - offset
    metric = "us" not in options
    spellings = _split(options.get("also", ""))
    yield symbol, dimension, _tidy(factor), _tidy(offset), metric, options.get("or", ""), spellings
    for prefix in options.get("prefixes", "").split():
        signs = [prefix, *source["prefix_spellings"].get(prefix, [])]
        others = [sign + spelling for sign in signs for spelling in [symbol, *spellings]][1:]
        yield prefix + symbol, dimension, _tidy(factor * source["prefixes"][prefix]), 0.0, metric, "", others


def _quantity(registry: Any, expression: str, number: int) -> Any:
    one = registry.Quantity(registry.parse_expression(expression))
    return registry.Quantity(one.magnitude * number, one.units)


def _powers(base: Any) -> dict[str, int]:
    powers = {name.strip("[]"): int(power) for name, power in base.dimensionality.items()}
    if "bit" in str(base.units):  # pint gives information no dimension
        powers["data"] = 1
    return dict(sorted(powers.items()))


def _tidy(number: float) -> float:
    """Drop the noise in the last digits, which differs between releases of pint."""
    return number if number.is_integer() else float(f"{number:.12g}")


def _split(spellings: str) -> list[str]:
    return spellings.split(", ") if spellings else []


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


if __name__ == "__main__":
    (knowledge.RULES / "units.json").write_bytes(build().encode())
