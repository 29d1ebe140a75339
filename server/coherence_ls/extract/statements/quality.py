"""Read "no worse than" and "or better", whose side depends on what is measured."""

from coherence_ls.extract.lexicon import Lexicon
from coherence_ls.model.statement import Term
from coherence_ls.model.values import Operator, Quantity


def is_worst_allowed(quantity: Quantity, text: str, words: Lexicon) -> bool:
    quality = words.grammar["quality"]
    before, after = text[: quantity.start].lower().rstrip(), text[quantity.phrase_end :].lower().lstrip()
    is_marked = before.endswith(tuple(quality["before"])) or after.startswith(tuple(quality["after"]))
    return is_marked and quantity.operator is Operator.EQUAL


def better_side(term: Term, words: Lexicon) -> Operator | None:
    """None if it is not known whether more is better."""
    named = words.stem(term.label).split()
    sides = {Operator(sign) for sign, stems in words.better.items() if not stems.isdisjoint(named)}
    return sides.pop() if len(sides) == 1 else None
