"""A new name that is written as if known, just after an established one, and takes its place in the prose."""

from collections.abc import Iterator
from functools import partial

from coherence_ls.checks.concepts.inventory import Inventory, Place
from coherence_ls.checks.concepts.rivals import Rivalry
from coherence_ls.checks.concepts.strays import Strays
from coherence_ls.checks.concepts.stretch import Stretch, core_of
from coherence_ls.extract.lexicon import Role
from coherence_ls.model.concepts import Article, Name
from coherence_ls.model.document import PARAGRAPHS

_FREQUENT = 3  # uses
_MOST_COMPARED = 20
_REACH = 40  # characters that hold a verb and a determiner


def echoes(strays: Strays) -> Iterator[tuple[Place, str]]:
    """Each such name, and the core of the one that it echoes. The two have no word in common."""
    own, given = strays.own, (strays.defined, strays.repeated)
    for block, (name, earlier) in own.gather("echoes", partial(_followers, own, *given), given=given):
        place = own.place(block, name)
        if rival := next((rival for rival in earlier if _is_echo(place, name, rival, strays)), None):
            yield place, rival


def _followers(file: Inventory, defined: set[str], repeated: set[str], stretch: Stretch) -> Iterator[Rivalry]:
    """New, definite names of two words, with the established ones that come earlier in the paragraph, nearest first."""
    for block, name in stretch.names:
        if name.key in repeated or name.article is not Article.DEFINITE or name.key != core_of(name.key):
            continue
        if file.blocks[block].kind in PARAGRAPHS:
            before = (core_of(other.key) for other in reversed(file.concepts[block].names) if other.end < name.start)
            if earlier := [core for core in before if core in defined or core in repeated]:
                yield block, (name, earlier)


def _is_echo(place: Place, name: Name, rival: str, strays: Strays) -> bool:
    stems, others = name.key.split(), rival.split()
    if not set(stems).isdisjoint(others):
        return False
    is_frequent = strays.counts[rival] >= _FREQUENT
    if others[1] in strays.words.near.get(stems[1], ()):
        is_tied = (rival in strays.defined or (is_frequent and strays.is_fixed(rival))) and strays.is_new(
            stems[1], place
        )
    else:
        is_new = is_frequent and all(strays.is_new(stem, place) for stem in stems)
        is_tied = is_new and _shares_a_verb(place, rival, strays)
    return is_tied and not strays.is_vetoed(place, name, rival)


def _shares_a_verb(place: Place, rival: str, strays: Strays) -> bool:
    """Whether the same thing is done to both: "sign the permit", "signing the chit"."""
    verb = _verb_before(place)
    return bool(verb) and any(_verb_before(use) == verb for use, _ in strays.uses(rival)[:_MOST_COMPARED])


def _verb_before(place: Place) -> str:
    lexicon = place.file.words.lexicon
    before = place.paragraph[max(place.start - _REACH, 0) : place.start].lower().split()[-2:]
    if len(before) < 2 or not before[0].isalpha():
        return ""
    verb, determiner = map(lexicon.word, before)
    is_telling = verb.role in (Role.NOUN, Role.VERB) and verb.stem not in lexicon.generic
    return verb.stem if is_telling and determiner.role is Role.DETERMINER else ""
