"""Tell which of the languages under `rules/` a document is written in."""

from collections import Counter
from functools import cache, lru_cache

from coherence_ls import knowledge
from coherence_ls.model.document import BlockKind, Document

DEFAULT = "en"
_SAMPLE = 4000  # characters from the start, so that typing further down changes nothing
_BLOCK_SAMPLE = 400  # so that one abstract or quotation in another language does not decide
_MOST_BLOCKS = 200
_HEAD_START = 2  # telltale words that the default has in hand: a place name makes no note Spanish


def detect(document: Document) -> str:
    """The language that has the most telltale words in the opening of the document."""
    votes = [DEFAULT] * _HEAD_START
    size = 0
    for block in document.blocks[:_MOST_BLOCKS]:
        if block.kind is not BlockKind.CODE:
            text = block.text[:_BLOCK_SAMPLE]
            votes += _votes(text)
            size += len(text)
            if size >= _SAMPLE:
                break
    return Counter(votes).most_common(1)[0][0]


@lru_cache(maxsize=4096)
def _votes(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_telltales().get, text.lower().split())))


@cache
def _telltales() -> dict[str, str]:
    """For each word that only one language lists, that language."""
    found: dict[str, str] = {}
    for language in knowledge.languages():
        for word in knowledge.lines(f"{language}/telltales.txt"):
            found[word] = "" if word in found else language
    return found
