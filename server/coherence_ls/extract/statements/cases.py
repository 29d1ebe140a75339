"""The words that say in which case a statement holds, where no quantity does."""

from itertools import pairwise, takewhile

from coherence_ls.extract.lexicon import Role
from coherence_ls.extract.statements.clauses import chain
from coherence_ls.extract.statements.phrases import stems_of
from coherence_ls.extract.statements.sentence import Sentence
from coherence_ls.model.statement import Stems

_ATTACHED_AFTER = {
    Role.PREPOSITION: (Role.NOUN, Role.OPEN),
    Role.DETERMINER: (Role.ACCOMPANYING, Role.AUXILIARY, Role.OPEN),
}


def occasion(sentence: Sentence) -> Stems:
    """The "pump runs" of "The valve is open while the pump runs"."""
    tokens, openers = sentence.tokens, sentence.words.grammar["occasions"]
    start = next((index + 1 for index, token in enumerate(tokens) if token.lower in openers), len(tokens))
    return stems_of(takewhile(lambda token: token.role not in (Role.COMMA, Role.BREAK), tokens[start:]), sentence.words)


def lacking(sentence: Sentence) -> Stems:
    """The "windows" of "Rooms without windows" and "A room with no windows", but not of "No windows may open"."""
    for tokens in (sentence.around.row_label.tokens, sentence.tokens):
        for end, (before, token) in enumerate(pairwise(tokens), 2):
            if before.role in _ATTACHED_AFTER.get(token.role, ()) and token.lower in sentence.words.grammar["lacking"]:
                return stems_of(chain(tokens, end), sentence.words)
    return ()
