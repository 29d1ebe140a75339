"""Choose how loudly to report a finding: the way with the least expected loss."""

from functools import lru_cache

from coherence_ls import knowledge
from coherence_ls.model.finding import Severity


@lru_cache(maxsize=2048)
def severity_of(probability: float) -> Severity | None:
    """None if it is best left unsaid."""
    losses = knowledge.table("losses.toml")

    def expected(action: str) -> float:
        return float(probability * losses[action]["if_real"] + (1 - probability) * losses[action]["if_false"])

    best = min(losses, key=expected)
    return None if best == "silence" else Severity(best)
