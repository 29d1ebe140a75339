"""The weight of each key word for each node of the tree: document, section and passage."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from coherence_ls.search.overrides import Overrides
from coherence_ls.search.question import Keyword
from coherence_ls.search.tree import Passage, Postings, Tree
from coherence_ls.search.words import stems_of

# How far a word belongs to a passage, by where it stands.
_OWN, _NEAR, _FAR, _PARAGRAPH, _SECTION = 0.95, 0.75, 0.5, 0.5, 0.3
_OWN_USE = 4  # a power of a form's credit, so that a common synonym does not make a rare word common
_FLATTENING = 0.75  # many common words in a passage are worth more than one rare one

Node = tuple[int, ...]
"""The number of a document, and of a section or a passage in it."""


class Weights:
    """Of one key word. A weight is how much the word tells, times how far it belongs to the node."""

    def __init__(self, keyword: Keyword, trees: Sequence[Tree], overrides: Overrides) -> None:
        self.passages: dict[Node, float] = {}
        self.sections: dict[Node, float] = {}
        self.documents: dict[Node, float] = {}
        uses = 0.0
        for number, tree in enumerate(trees):
            own = _holders(keyword, tree.own) | _rows_for(keyword, tree)
            uses += sum(credit**_OWN_USE for credit in own.values())
            belonging = _belonging(keyword, own, tree) | dict(_declared(keyword, tree, overrides))
            for index, degree in belonging.items():
                self.passages[number, index] = degree
                _raise(self.sections, (number, tree.passages[index].section), degree)
                _raise(self.documents, (number,), degree)
        self.is_known = bool(self.passages)
        self.telling = keyword.importance * _rarity(uses, sum(len(tree.passages) for tree in trees))
        for word, weight in overrides.words.items():
            if keyword.stem in stems_of(word, trees[0].language):
                self.telling = weight


def _rarity(uses: float, passages: int) -> float:
    """BM25's inverse frequency, scaled to 1 for an unused word. A small project counts as a part of a larger one."""
    total = max(passages, 200)
    return (math.log((total + 1) / (uses + 2)) / math.log((total + 1) / 2)) ** _FLATTENING if uses + 1 < total else 0.0


def _raise(degrees: dict[Node, float], node: Node, degree: float) -> None:
    if degree > degrees.get(node, 0.0):
        degrees[node] = degree


def _holders(keyword: Keyword, postings: Postings) -> dict[int, float]:
    """The passages that have a form of the word, each with what its best form counts for."""
    found: dict[int, float] = {}
    for form, credit in sorted(keyword.forms.items(), key=lambda item: item[1]):
        first, *others = (postings.get(stem, ()) for stem in form.split(" "))
        found.update(dict.fromkeys(set(first).intersection(*others), credit))
    return found


def _rows_for(keyword: Keyword, tree: Tree) -> dict[int, float]:
    """A number in the question picks the rows whose range holds it."""
    if not keyword.stem.isdecimal():
        return {}
    return {index: 1.0 for low, high, index in tree.ranges if low <= float(keyword.stem) <= high}


def _belonging(keyword: Keyword, own: dict[int, float], tree: Tree) -> dict[int, float]:
    near, far = _holders(keyword, tree.near), _holders(keyword, tree.far)
    if not (own or near or far):
        return {}
    paragraphs = {tree.passages[index].block: credit for index, credit in sorted(own.items(), key=lambda item: item[1])}
    sections = Counter(tree.passages[index].section for index in own)
    sizes = Counter(passage.section for passage in tree.passages)
    found = {}
    for index, passage in enumerate(tree.passages):
        if passage.section in sections or index in near or index in far:
            around = max(
                _FAR * far.get(index, 0),
                _PARAGRAPH * paragraphs.get(passage.block, 0),
                _SECTION * min(1, 4 * sections[passage.section] / sizes[passage.section]),
            )
            beside = max(_NEAR * near.get(index, 0), around if index not in own else _FAR * far.get(index, 0))
            found[index] = 1 - (1 - _OWN * own.get(index, 0)) * (1 - beside)
    return found


def _declared(keyword: Keyword, tree: Tree, overrides: Overrides) -> Iterator[tuple[int, float]]:
    for clause, words in overrides.clauses.items():
        for word, degree in words.items():
            if keyword.stem in stems_of(word, tree.language):
                for index, passage in enumerate(tree.passages):
                    if _is_under(passage, clause):
                        yield index, degree


def _is_under(passage: Passage, clause: str) -> bool:
    return clause in (passage.clause, passage.title) or passage.clause.startswith((f"{clause}.", f"{clause}("))
