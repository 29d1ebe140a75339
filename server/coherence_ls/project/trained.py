"""The file in which `coherence train` keeps a project's own rule base. Feedback can always make it again."""

import json
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from coherence_ls.expert.learning import Trained
from coherence_ls.fuzzy.rulebase import RuleBase
from coherence_ls.matching.decision import Decider, shipped_decider
from coherence_ls.project.problem import RefusalError
from coherence_ls.project.writing import bytes_or_nothing, write_atomically

VERSION = 1


class _Head(Struct):
    version: int


class _Body(Struct):
    weights: dict[str, float]
    calibration: list[float]
    base: Raw


def read(path: Path) -> Trained | None:
    """None if it has a format or inputs that this release does not know. Raises UnreadableError or OSError."""
    data, shipped = bytes_or_nothing(path).removeprefix(b"\xef\xbb\xbf"), shipped_decider()
    try:
        if msgspec.json.decode(data, type=_Head) != _Head(VERSION):
            return None
        body = msgspec.json.decode(data, type=_Body)
        rules = RuleBase.from_json(bytes(body.base).decode())
        for newer in range(len(rules.input_names), len(shipped.rules.input_names)):  # inputs are only ever appended
            rules = rules.widened(shipped.rules.input_names[newer], shipped.rules.directions[:, newer])
        if (rules.input_names, rules.class_names) != (shipped.rules.input_names, shipped.rules.class_names):
            return None
        decider = Decider(rules, body.calibration)
        decider.confidences(rules.centre)  # arrays of the wrong shape fail here, and not in every file
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise RefusalError(f"is damaged ({error}): `coherence train` writes it afresh") from error
    return Trained(decider, body.weights)


def write(path: Path, trained: Trained) -> None:
    weights = json.dumps(trained.weights, indent=2, ensure_ascii=False)
    calibration = json.dumps(trained.decider.calibration)
    head = f'"version": {VERSION},\n"weights": {weights},\n"calibration": {calibration}'
    write_atomically(path, f'{{\n{head},\n"base": {trained.decider.rules.to_json()}}}\n'.encode())
