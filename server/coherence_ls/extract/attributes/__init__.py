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
    known, words = vocabulary(language), set(LETTERS.findall(text[start:end].lower()))
    openers, may_have_slot = known.openers(words), not known.slots.isdisjoint(words)
    may_have_name = name_hint(language).search(text, start, end)
    if not (openers or may_have_slot or may_have_name):
        return []
    sentence = Sentence(text, start, end, known)
    found = list(find_closed(sentence, openers)) if openers else []
    for name in (*(find_slots(sentence) if may_have_slot else ()), *(find_names(sentence) if may_have_name else ())):
        if not any(name.start < other.end and other.start < name.end for other in found):
            found.append(name)
    return sorted(found, key=lambda attribute: attribute.start)
