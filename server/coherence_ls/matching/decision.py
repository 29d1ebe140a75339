"""Let the rule base say how probable it is that a dispute is a fault."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from coherence_ls.fuzzy import calibration
from coherence_ls.fuzzy.rulebase import Floats, RuleBase
from coherence_ls.knowledge import RULES

UNRELATED, INCOHERENT = "unrelated", "incoherent"
DOUBT = 0.3  # the activation of an imagined rule that always abstains, so that weak rules decide nothing


@dataclass(frozen=True)
class Decider:
    """The second of the rule base's two classes is the fault."""

    rules: RuleBase
    calibration: Sequence[float]

    def degrees(self, vectors: Sequence[Sequence[float]] | Floats) -> Floats:
        return self.rules.infer(vectors, DOUBT)[0][:, 1]

    def confidences(self, vectors: Sequence[Sequence[float]] | Floats) -> list[float]:
        found: list[float] = calibration.probabilities(self.calibration, self.degrees(vectors)).round(3).tolist()
        return found


@cache
def shipped_decider() -> Decider:
    rules = RuleBase.from_json((RULES / "rulebase.json").read_text(encoding="utf-8"))
    return Decider(rules, json.loads((RULES / "calibration.json").read_bytes()))
