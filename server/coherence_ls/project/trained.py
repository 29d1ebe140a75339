"""The file in which `coherence train` keeps a project's own rule base. Feedback can always make it again."""

import hashlib
import json
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from coherence_ls.expert.learning import Trained
from coherence_ls.fuzzy.rulebase import RuleBase
from coherence_ls.knowledge import RULES
from coherence_ls.matching.decision import Decider, shipped_decider
from coherence_ls.project.problem import RefusalError
from coherence_ls.project.writing import bytes_or_nothing, write_atomically

VERSION = 1
_SHIPPED = ("rulebase.json", "calibration.json", "likeness.json")


class _Head(Struct):
    version: int
    shipped: str = ""  # a digest of the base that it was trained on


class _Body(Struct):
    weights: dict[str, float]
    base: Raw


def read(path: Path) -> Trained | None:
    """None if another release trained it. Raises UnreadableError or OSError."""
    data, shipped = bytes_or_nothing(path).removeprefix(b"\xef\xbb\xbf"), shipped_decider()
    try:
        if msgspec.json.decode(data, type=_Head) != _Head(VERSION, _digest()):
            return None
        body = msgspec.json.decode(data, type=_Body)
        rules = RuleBase.from_json(bytes(body.base).decode())
        if (rules.input_names, rules.class_names) != (shipped.rules.input_names, shipped.rules.class_names):
            return None
        decider = Decider(rules, shipped.calibration)
        decider.confidences(rules.centre)  # arrays of the wrong shape fail here, and not in every file
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise RefusalError(f"is damaged ({error}): `coherence train` writes it afresh") from error
    return Trained(decider, body.weights)


def write(path: Path, trained: Trained) -> None:
    weights = json.dumps(trained.weights, indent=2, ensure_ascii=False)
    head = f'"version": {VERSION},\n"shipped": "{_digest()}",\n"weights": {weights}'
    write_atomically(path, f'{{\n{head},\n"base": {trained.decider.rules.to_json()}}}\n'.encode())


def _digest() -> str:
    text = "".join((RULES / name).read_text(encoding="utf-8") for name in _SHIPPED)
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()
