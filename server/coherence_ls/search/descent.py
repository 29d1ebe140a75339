"""Go down the tree, and at each level cut the branches whose certainty is under a threshold."""

from collections.abc import Iterable, Mapping, Sequence

from coherence_ls.search.engines import infer
from coherence_ls.search.tree import Tree
from coherence_ls.search.weights import Node, Weights

THRESHOLDS = (0.5, 0.4, 0.3, 0.2, 0.1)  # tried in turn; the last is the floor
_ENOUGH = 40  # passages, for the ranking to choose from


def descend(trees: Sequence[Tree], weights: Sequence[Weights]) -> dict[Node, float]:
    """The passages that are left, with the engine's certainty of each."""
    telling = [each.telling for each in weights]

    def certainties(level: Sequence[Mapping[Node, float]], nodes: Iterable[Node]) -> dict[Node, float]:
        pairs = list(zip(telling, level, strict=True))
        found = {node: infer([weight * degrees.get(node, 0) for weight, degrees in pairs]) for node in nodes}
        return {node: certainty for node, certainty in found.items() if certainty >= THRESHOLDS[-1]}

    def section_of(passage: Node) -> Node:
        return passage[0], trees[passage[0]].passages[passage[1]].section

    documents = certainties([each.documents for each in weights], ((number,) for number in range(len(trees))))
    level = [each.sections for each in weights]
    sections = certainties(level, (node for node in set().union(*level) if node[:1] in documents))
    level = [each.passages for each in weights]
    passages = certainties(level, (node for node in set().union(*level) if section_of(node) in sections))
    # A node weighs at least as much as any below it, so a passage over a threshold has its whole branch over it.
    for threshold in THRESHOLDS:
        if len(left := {node: found for node, found in passages.items() if found >= threshold}) >= _ENOUGH:
            break
    return left
