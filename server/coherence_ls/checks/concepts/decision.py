"""Let the rule base say how probable it is that a stray name stands for an established one."""

import json
from functools import cache, lru_cache

from coherence_ls.checks.concepts.strays import Evidence
from coherence_ls.fuzzy import calibration
from coherence_ls.fuzzy.rulebase import Floats, RuleBase
from coherence_ls.knowledge import RULES
from coherence_ls.matching.decision import DOUBT

CLASSES = ("unrelated", "conceptual")
RULE_BASE, CALIBRATION = "concept-rulebase.json", "concept-calibration.json"


def degrees(rules: RuleBase, vectors: Floats | Evidence) -> Floats:
    return rules.infer(vectors, DOUBT)[0][:, 1]


@cache
def shipped() -> tuple[RuleBase, list[float]]:
    rules = RuleBase.from_json((RULES / RULE_BASE).read_text(encoding="utf-8"))
    return rules, json.loads((RULES / CALIBRATION).read_bytes())


@lru_cache(maxsize=10_000)
def probability(evidence: Evidence) -> float:
    rules, coefficients = shipped()
    return round(float(calibration.probabilities(coefficients, degrees(rules, evidence))[0]), 3)
