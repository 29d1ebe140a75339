"""Put a rule base in words."""

from coherence_ls import knowledge
from coherence_ls.expert.explanation import Rule
from coherence_ls.fuzzy.rulebase import FALLING, RISING, RuleBase

VALUES, NAMES = "values", "names"  # what the two shipped bases judge

_GRADES = ("very low", "low", "medium", "high", "very high")
_BOUNDS = {RISING: "at least ", FALLING: "at most "}
_VACUOUS = 0.05  # a bound this near to the end of the scale asks next to nothing


def meanings(rules: RuleBase, topic: str) -> dict[str, str]:
    known = knowledge.table("inputs.toml")[topic]
    return {name: known.get(name, "") for name in rules.input_names}


def in_words(rules: RuleBase) -> list[Rule]:
    return [_rule(rules, index) for index in range(len(rules))]


def _rule(rules: RuleBase, index: int) -> Rule:
    own = rules.classes[index]
    conditions = [
        f"{name} is {_BOUNDS.get(sign, '')}{_GRADES[round(centre * (len(_GRADES) - 1))]} ({centre:.2f})"
        for name, sign, centre in zip(
            rules.input_names, rules.directions[own].tolist(), rules.centre[index].tolist(), strict=True
        )
        if not (sign == RISING and centre < _VACUOUS) and not (sign == FALLING and centre > 1 - _VACUOUS)
    ]
    support, conclusion = int(rules.counts[index].sum()), rules.class_names[own]
    precision = round(int(rules.counts[index, own]) / support, 2) if support else None
    text = f"IF {' AND '.join(conditions) or 'anything'} THEN {conclusion}"
    return Rule(index + 1, text, conclusion, support, precision)
