"""Tell which of the languages under `rules/` a document is written in."""

from collections import Counter
from functools import cache, lru_cache
from itertools import compress, pairwise

from coherence_ls import knowledge
from coherence_ls.model.document import BlockKind, Document

DEFAULT = "en"
_SAMPLE = 4000  # characters from the start, so that typing further down changes nothing
_BLOCK_SAMPLE = 400  # so that one abstract or quotation in another language does not decide
_MOST_BLOCKS = 200
_HEAD_START = 1  # telltale words that the default has in hand: "de facto" makes no note Spanish
_SHORTEST_STEM = 3  # letters before a telltale ending
_PUNCTUATION = '.,:;()¿?¡!"“”«»'


def detect(document: Document) -> str:
    """The language that has the most telltale words in the opening of the document."""
    telltales: list[str] = []
    size = 0
    for block in document.blocks[:_MOST_BLOCKS]:
        if block.kind is not BlockKind.CODE:
            text = block.text[:_BLOCK_SAMPLE]
            telltales += _telltales_in(text)
            size += len(text)
            if size >= _SAMPLE:
                break
    if len(set(telltales)) <= _HEAD_START:  # "et al.", however often
        return DEFAULT
    votes = [DEFAULT] * _HEAD_START + [*map(_language_of, telltales)]
    return Counter(votes).most_common(1)[0][0]


@lru_cache(maxsize=2 * _MOST_BLOCKS)
def _telltales_in(text: str) -> tuple[str, ...]:
    """Without the likes of "EN 81" and the first word of "Las Vegas"."""
    words = [*text.split(), ""]
    return tuple(
        _bare(word)
        for word, following in compress(pairwise(words), map(_is_telltale, words))
        if not (word.isupper() and len(word) <= 3) and not (word.istitle() and word.isalpha() and following.istitle())
    )


def _bare(word: str) -> str:
    return word.strip(_PUNCTUATION).lower()


@lru_cache(maxsize=16_384)
def _is_telltale(written: str) -> bool:
    return bool(_language_of(_bare(written)))


@lru_cache(maxsize=4096)
def _language_of(word: str) -> str:
    known, endings = _telltales(), _endings()
    fitting = [end for end in endings if word.endswith(end, _SHORTEST_STEM)] if word.endswith(endings) else []
    return known.get(word) or (known[f"-{fitting[0]}"] if fitting else "")


@cache
def _endings() -> tuple[str, ...]:
    """The longest first."""
    listed = (word[1:] for word, language in _telltales().items() if language and word.startswith("-"))
    return tuple(sorted(listed, key=len, reverse=True))


@cache
def _telltales() -> dict[str, str]:
    """For each word or ending that only one language lists, that language."""
    found: dict[str, str] = {}
    for language in knowledge.languages():
        for word in knowledge.lines(f"{language}/telltales.txt"):
            found[word] = "" if word in found else language
    return found
