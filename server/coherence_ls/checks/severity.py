"""Choose how loudly to report a finding: the way with the least expected loss."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from coherence_ls import knowledge
from coherence_ls.model.finding import Finding, Kind, Severity

Preset = Literal["quiet", "balanced", "thorough"]
Action = Literal["silence", "hint", "warning", "error"]
Scope = Literal["all", "numerical", "attribute", "conceptual", "reference"]


class Loss(Struct, frozen=True, forbid_unknown_fields=True):
    """What a way of reporting costs, if the fault is real and if it is not. A missed fault costs 1."""

    if_real: Annotated[float, Meta(ge=0, le=1e6)]
    if_false: Annotated[float, Meta(ge=0, le=1e6)]


LossOptions = dict[Scope, Preset | dict[Action, Loss]]
_DEFAULT: Preset = "balanced"


class Losses:
    """The losses of each kind. A preset replaces those of "all", and a table changes the actions that it names."""

    def __init__(self, options: LossOptions | None = None) -> None:
        chosen = {str(scope): choice for scope, choice in (options or {}).items()}
        common = _preset(_DEFAULT) | _table(chosen.get("all", {}))
        self._tables = {kind: common | _table(chosen.get(kind, {})) for kind in Kind}
        self.severity = lru_cache(maxsize=2048)(self._severity)

    def expected(self, probability: float, kind: Kind) -> dict[Action, float]:
        return _expected(probability, self._tables[kind])

    def _severity(self, probability: float, kind: Kind) -> Severity | None:
        """None if it is best left unsaid."""
        return _least(self.expected(probability, kind))

    def regraded(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Findings that were graded by the default losses. What its check made a hint on purpose stays one."""
        for finding in findings:
            usual, wanted = severity_of(finding.confidence), self.severity(finding.confidence, finding.kind)
            if wanted is usual:
                yield finding
            elif wanted:
                is_held = finding.severity is Severity.HINT and usual not in (None, Severity.HINT)
                # Only a check knows whether its fault is grave enough to be an error.
                yield finding if is_held else replace(finding, severity=_no_error(wanted, finding.severity))


@lru_cache(maxsize=2048)
def severity_of(probability: float) -> Severity | None:
    """By the default losses. None if it is best left unsaid."""
    return _least(_expected(probability, _preset(_DEFAULT)))


@lru_cache(maxsize=2048)
def loss_of(probability: float, is_real: bool) -> float:
    """What the default way of reporting at this probability turns out to cost."""
    losses = _preset(_DEFAULT)
    expected = _expected(probability, losses)
    loss = losses[min(expected, key=expected.__getitem__)]
    return loss.if_real if is_real else loss.if_false


def _no_error(wanted: Severity, given: Severity) -> Severity:
    return Severity.WARNING if wanted is Severity.ERROR and given is not Severity.ERROR else wanted


def _expected(probability: float, losses: Mapping[Action, Loss]) -> dict[Action, float]:
    return {action: probability * loss.if_real + (1 - probability) * loss.if_false for action, loss in losses.items()}


def _least(expected: dict[Action, float]) -> Severity | None:
    best = min(expected, key=expected.__getitem__)
    return None if best == "silence" else Severity(best)


def _table(choice: Preset | dict[Action, Loss]) -> dict[Action, Loss]:
    return _preset(choice) if isinstance(choice, str) else choice


@cache
def _preset(name: Preset) -> dict[Action, Loss]:
    return msgspec.convert(knowledge.table("losses.toml")[name], dict[Action, Loss])
