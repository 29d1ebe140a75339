"""Attributes: values that are words, such as a colour, a material, a state, a rating or a name."""

from coherence_ls.extract.attributes.closed import find_closed
from coherence_ls.extract.attributes.compare import as_requirement, compatible, spell
from coherence_ls.extract.attributes.names import find_names, name_hint
from coherence_ls.extract.attributes.sentence import Sentence
from coherence_ls.extract.attributes.slots import find_slots
from coherence_ls.extract.attributes.vocabulary import LETTERS, vocabulary
from coherence_ls.model.values import Attribute

__all__ = ["as_requirement", "compatible", "find_attributes", "spell"]


def find_attributes(text: str, language: str, start: int = 0, end: int | None = None) -> list[Attribute]:
    """The attributes that the sentence `text[start:end]` states, in order. Offsets count in `text`."""
    end = len(text) if end is None else end
    words = vocabulary(language)
    may_have_value = not words.triggers.isdisjoint(LETTERS.findall(text[start:end].lower()))
    may_have_name = name_hint(language).search(text, start, end)
    if not may_have_value and not may_have_name:
        return []
    sentence = Sentence(text, start, end, words)
    found = list(find_closed(sentence)) if may_have_value else []
    for name in (*find_slots(sentence), *(find_names(sentence) if may_have_name else ())):
        if not any(name.start < other.end and other.start < name.end for other in found):
            found.append(name)
    return sorted(found, key=lambda attribute: attribute.start)
