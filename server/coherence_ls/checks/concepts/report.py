"""Put a conceptual finding together."""

from collections.abc import Iterable

from coherence_ls.checks.base import Check
from coherence_ls.checks.concepts.inventory import Place
from coherence_ls.checks.severity import severity_of
from coherence_ls.model.finding import Finding, Fix, Related, Severity

# How far the checks that follow a fixed rule are trusted. These are judgements, not calibrated figures.
CERTAIN, LIKELY, DOUBTFUL = 0.97, 0.85, 0.5


def finding(
    check: Check,
    place: Place,
    confidence: float,
    message: str,
    *,
    other: Place | None = None,
    fixes: Iterable[Fix] = (),
    mirror: bool = False,
) -> Finding:
    """A wrong name breaks no limit, so it is a warning at most."""
    doubtful = severity_of(confidence) in (None, Severity.HINT)
    return Finding(
        span=place.span,
        kind=check.kind,
        code=check.code,
        severity=Severity.HINT if doubtful else Severity.WARNING,
        confidence=confidence,
        message=message,
        identity=(place.text.lower(),),
        related=(Related(other.span, other.text),) if other else (),
        fixes=tuple(fixes),
        mirror=mirror,
    )


def where(other: Place | None, own: Place) -> str:
    if other is None:
        return "in the glossary"
    return "elsewhere in this document" if other.file is own.file else f"in {other.file.source.name}"
