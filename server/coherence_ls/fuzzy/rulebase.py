"""A FasArt network, read as a base of fuzzy rules: inference, and its JSON form."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

FORMAT_VERSION = 1
DECIMALS = 4
RISING, FALLING = 1, -1
"""A rising rule holds in full above its centre, and a falling rule below it."""


@dataclass(frozen=True, eq=False)
class RuleBase:
    """Each rule is one row of the arrays from `lower` on."""

    input_names: tuple[str, ...]
    class_names: tuple[str, ...]
    directions: Integers  # classes × inputs: RISING, FALLING, or 0 for a plain triangle
    gamma: float  # a membership reaches 0 at 1/gamma outside the rule's box
    lower: Floats
    centre: Floats
    upper: Floats
    classes: Integers  # what each rule concludes, as an index into class_names
    support: Integers  # how many examples shaped it
    counts: Integers  # rules × classes: the examples for which it was the most active rule once training had ended

    @classmethod
    def empty(
        cls,
        input_names: Sequence[str],
        class_names: Sequence[str],
        directions: Mapping[str, Mapping[str, int]] | None = None,
    ) -> Self:
        """A base to train on. `directions` is such as `{"same": {"subject": RISING}}`."""
        signs = np.zeros((len(class_names), len(input_names)), dtype=np.int64)
        for class_name, by_input in (directions or {}).items():
            for input_name, sign in by_input.items():
                signs[class_names.index(class_name), input_names.index(input_name)] = sign
        corners, none = np.zeros((0, len(input_names))), np.zeros(0, dtype=np.int64)
        counts = np.zeros((0, len(class_names)), dtype=np.int64)
        return cls(tuple(input_names), tuple(class_names), signs, 1.0, corners, corners, corners, none, none, counts)

    def __len__(self) -> int:
        return len(self.classes)

    def widened(self, name: str, signs: Integers) -> Self:
        """With a last input that no rule heeds. `signs` holds RISING or FALLING for each class."""
        heedless = signs[self.classes] == FALLING
        lower, centre, upper = (np.column_stack([each, heedless]) for each in (self.lower, self.centre, self.upper))
        names, directions = (*self.input_names, name), np.column_stack([self.directions, signs])
        return replace(self, input_names=names, directions=directions, lower=lower, centre=centre, upper=upper)

    def batch(self, inputs: ArrayLike) -> Floats:
        """The inputs as an array of one row for each example."""
        rows = np.asarray(inputs, dtype=np.float64)
        if rows.size and rows.shape[-1] != len(self.input_names):
            raise ValueError(f"expected {len(self.input_names)} inputs in each example, not {rows.shape[-1]}")
        return rows.reshape(-1, len(self.input_names))

    def activations(self, inputs: ArrayLike) -> Floats:
        """Examples × rules: the product of each rule's memberships."""
        offsets = self.batch(inputs)[:, np.newaxis, :] - self.centre
        signs, margin = self.directions[self.classes], 1 / self.gamma
        slope_below = (signs != FALLING) / (self.lower - margin - self.centre)
        slope_above = (signs != RISING) / (self.upper + margin - self.centre)
        lost = np.maximum(offsets * slope_below, offsets * slope_above)
        product: Floats = np.maximum(1 - lost, 0).prod(axis=2)
        return product

    def infer(self, inputs: ArrayLike, doubt: float = 0.0) -> tuple[Floats, Floats]:
        """The degree of each class (examples × classes) and the total activation. Where no rule fires, both are 0.

        `doubt` is the activation of an imagined rule that always abstains. It fades weak verdicts and, unlike a
        threshold on the total, keeps the summed degree of the rising classes monotone.
        """
        by_class = self.activations(inputs) @ np.eye(len(self.class_names))[self.classes]
        total = by_class.sum(axis=1)
        divisor = (total + doubt)[:, np.newaxis]
        return np.divide(by_class, divisor, out=np.zeros_like(by_class), where=divisor > 0), total

    def to_json(self) -> str:
        """One rule to a line, so that a change reads well in a diff."""
        head = {
            "version": FORMAT_VERSION,
            "inputs": self.input_names,
            "classes": self.class_names,
            "directions": self.directions.tolist(),
            "gamma": self.gamma,
        }
        fields = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in head.items())
        rules = ",\n".join(f"    {json.dumps(self._rule(index))}" for index in range(len(self)))
        return f'{{\n{fields}  "rules": [\n{rules}\n  ]\n}}\n'

    def _rule(self, index: int) -> dict[str, object]:
        return {
            "class": self.class_names[self.classes[index]],
            "support": int(self.support[index]),
            "counts": self.counts[index].tolist(),
            "lower": self.lower[index].round(DECIMALS).tolist(),
            "centre": self.centre[index].round(DECIMALS).tolist(),
            "upper": self.upper[index].round(DECIMALS).tolist(),
        }

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        if data.get("version") != FORMAT_VERSION:
            raise ValueError(f"the rule base has format {data.get('version')}; this release reads {FORMAT_VERSION}")
        input_names, class_names, rules = tuple(data["inputs"]), tuple(data["classes"]), data["rules"]
        lower, centre, upper = (
            np.array([rule[key] for rule in rules], dtype=np.float64).reshape(-1, len(input_names))
            for key in ("lower", "centre", "upper")
        )
        return cls(
            input_names,
            class_names,
            np.array(data["directions"], dtype=np.int64),
            data["gamma"],
            lower,
            centre,
            upper,
            classes=np.array([class_names.index(rule["class"]) for rule in rules], dtype=np.int64),
            support=np.array([rule["support"] for rule in rules], dtype=np.int64),
            counts=np.array([rule["counts"] for rule in rules], dtype=np.int64).reshape(-1, len(class_names)),
        )
