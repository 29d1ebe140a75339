"""A new name that is written as if known, just after an established one, and takes its place in the prose."""

from collections.abc import Iterator

from coherence_ls.checks.concepts.inventory import Place
from coherence_ls.checks.concepts.strays import Strays
from coherence_ls.extract.lexicon import Role
from coherence_ls.model.concepts import Article, Name
from coherence_ls.model.document import BlockKind

_FREQUENT = 3  # uses
_MOST_COMPARED = 20
_REACH = 40  # characters that hold a verb and a determiner


def echoes(strays: Strays) -> Iterator[tuple[Place, str]]:
    """Each such name, and the core of the one that it echoes. The two have no word in common."""
    own = strays.own
    for core, uses in own.names.items():
        block, name = uses[0]
        if name.article is not Article.DEFINITE or strays.counts[core] > 1 or name.key != core:
            continue
        earlier = own.concepts[block].names
        if earlier[0] is not name and own.blocks[block].kind in (BlockKind.PARAGRAPH, BlockKind.ITEM):
            place = own.place(block, name)
            rivals = (rival for rival in strays.established_before(block, name) if _is_echo(place, name, rival, strays))
            if rival := next(rivals, None):
                yield place, rival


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
