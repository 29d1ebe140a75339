"""Why a statement was flagged, or was not: plain data, for any format to draw."""

from msgspec import Struct

from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding


class Reading(Struct, frozen=True):
    """A statement as it was understood."""

    span: Span
    place: str  # "design.md (3.2 Ramp)"
    quotation: str
    tuple: str  # "<clear width of ramp; >=; 36 inches; in> requirement"


class Input(Struct, frozen=True):
    """One input of the rule base."""

    name: str
    meaning: str
    value: float
    curve: tuple[float, ...]  # the confidence as this input alone goes from 0 to 1, in equal steps


class Rule(Struct, frozen=True):
    number: int  # from 1, as `coherence rules` lists them
    text: str  # "IF likeness is at least high (0.70) AND … THEN incoherent"
    conclusion: str
    support: int  # the training pairs for which it is the most active rule
    precision: float | None  # the share of those in its class; None if there are none


class Firing(Struct, frozen=True):
    rule: Rule
    share: float  # of the activation of all rules


class Case(Struct, frozen=True):
    """A model-labelled training pair near the one explained."""

    stated: str
    reference: str
    is_fault: bool
    distance: float  # between the two vectors of inputs
    x: float  # on a map whose origin is the pair explained; both axes have one scale, and reach at most 1 either way
    y: float


class Weighing(Struct, frozen=True):
    """What a rule base made of a pair."""

    confidence: float  # its calibrated answer, before inexact values and the team's feedback are counted
    inputs: tuple[Input, ...]
    fired: tuple[Firing, ...]  # the strongest first
    neighbours: tuple[Case, ...] = ()  # the nearest first


class Rival(Struct, frozen=True):
    """Another statement that was considered."""

    reading: Reading
    outcome: str  # "agrees; likeness 0.93", "set aside: they name different items"


class Explanation(Struct, frozen=True, kw_only=True):
    span: Span
    summary: str
    finding: Finding | None = None
    stated: Reading | None = None  # None unless two values were to be compared
    reference: Reading | None = None
    weighing: Weighing | None = None  # None if no rule base was asked
    reasons: tuple[str, ...] = ()  # whole sentences
    rivals: tuple[Rival, ...] = ()
