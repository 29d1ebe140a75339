"""Say which way a bare figure bounds, should it stand in a standard: "shall be lit to 300 lx" is met by 450 lx."""

from coherence_ls.extract.lexicon import Lexicon
from coherence_ls.extract.statements.clauses import Clause
from coherence_ls.model.statement import Force, Term
from coherence_ls.model.values import Operator, Quantity

# Of these, more than is provided for does no harm. A higher voltage or temperature may.
_AMOUNTS = frozenset(
    {"", "length", "area", "volume", "time", "working time", "data", "ratio", "force", "mass", "energy"}
)


def implied_operator(quantity: Quantity, term: Term, force: Force, clause: Clause, words: Lexicon) -> Operator | None:
    if quantity.operator is not Operator.EQUAL or quantity.tolerance:
        return None
    natural = words.natural_limits.get(term.property) or words.limits_by_dimension.get(quantity.dimension)
    before = [token.lower for token in clause.tokens if token.end <= quantity.phrase_start]
    is_permitted = not set(words.grammar["permitting"]).isdisjoint(before)
    if is_permitted and force in (Force.FACT, Force.REQUIREMENT):
        # A permitted clearance is the least; a permitted load or storage time is the most.
        return Operator(natural) if natural and quantity.dimension == "length" else Operator.AT_MOST
    if force not in (Force.REQUIREMENT, Force.RECOMMENDATION):
        return Operator(natural) if natural and force is Force.FACT else None
    if not set(words.grammar["forestalling"]).isdisjoint(before[-3:]):
        return Operator.AT_MOST
    if natural and natural != Operator.EQUAL:
        return Operator(natural)
    lasts = quantity.dimension == "time" and any(word in words.grammar["lasting"] for word in before[-1:])
    provides = quantity.dimension in _AMOUNTS and not words.providing.isdisjoint(term.qualifiers)
    if lasts or provides or not words.attaining.isdisjoint(term.qualifiers):
        return Operator.AT_LEAST
    return Operator.EQUAL if natural else None
