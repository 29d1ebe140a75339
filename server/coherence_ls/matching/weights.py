"""How much a word says about which thing is meant."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from math import log

from coherence_ls.extract.lexicon import Lexicon
from coherence_ls.knowledge import RULES
from coherence_ls.model.statement import Term

_GENERIC = 0.25
_PRIOR = 300  # as if this many more statements had been seen, so that a short standard does not make a word common
_UNSEEN = 0.9


class WordWeights:
    """Never taken from the documents: that would shift every verdict at each keystroke."""

    def __init__(self, standards: Iterable[Term]) -> None:
        counts: Counter[str] = Counter()
        total = _PRIOR
        for term in standards:
            counts.update({*term.owner, *term.qualifiers, *term.sentence, *term.heading}.union(*term.subjects))
            total += 1
        self._rarity = {stem: log(total / count) / log(total) for stem, count in counts.items()}
        self.of = lru_cache(maxsize=8192)(self._weighed)  # so that profiles share the pairs

    def _weighed(self, stem: str, lexicon: Lexicon) -> tuple[str, float]:
        general = _GENERIC if stem in lexicon.generic else 1.0
        return stem, self._rarity.get(stem, _UNSEEN) * min(general, _common_words(lexicon.language).get(stem, 1.0))


@cache
def _common_words(language: str) -> dict[str, float]:
    """Lower weights for the words that turn up in every field."""
    weights: dict[str, dict[str, float]] = json.loads((RULES / "common-words.json").read_bytes())
    return weights.get(language, {})
