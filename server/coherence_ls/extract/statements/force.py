"""Tell a requirement from a fact, a default, an example or a former value."""

import re
from collections.abc import Sequence
from functools import cache

from coherence_ls.extract.lexicon import any_of, lexicon
from coherence_ls.model.context import Context
from coherence_ls.model.statement import Force

_DESIGNATION = re.compile(r"\b(?:RFC|ISO|IEC|EN|IEEE|ANSI|ASTM|NIST|CFR|BS|DIN|UNE)(?:\b|(?=\d))")
_OPENING = 12  # characters at the start of a sentence


@cache
def _pattern(language: str, group: str, name: str, suffix: str = "") -> re.Pattern[str]:
    return re.compile(any_of(lexicon(language).grammar[group][name]) + suffix)


def says(text: str, language: str, group: str, name: str) -> bool:
    """Whether a text in lower case holds one of the phrases that `grammar.toml` lists under this name."""
    return _pattern(language, group, name).search(text) is not None


def force_of_place(context: Context, language: str) -> Force | None:
    """The force that a block has from where it stands."""
    headings = " | ".join((*context.headings, context.caption)).lower()
    columns = " ".join(context.column_headers).lower()
    lead_in = " ".join(context.lead_ins).lower()
    for force in (Force.FORMER, Force.EXAMPLE):
        if says(headings, language, "sections", force) or says(columns, language, "columns", force):
            return force
    if context.aside or says(lead_in, language, "sections", Force.EXAMPLE):
        return Force.EXAMPLE
    if context.exception:
        return Force.EXCEPTION
    if says(columns or lead_in, language, "force", Force.DEFAULT):
        return Force.DEFAULT
    bound = (f for f in (Force.REQUIREMENT, Force.RECOMMENDATION) if says(lead_in, language, "force", f))
    return next(bound, None)


def force_of(before: str, clause: str, sentence: str, place: Force | None, language: str) -> Force:
    """The force of a value, given in lower case: its sentence up to it, its clause, and its whole sentence."""

    def holds(text: str, name: str) -> bool:
        return says(text, language, "force", name)

    def follows(name: str) -> bool:
        return _pattern(language, "force", name, r"(?: the| a)?\s*$").search(before[-30:]) is not None

    if place in (Force.FORMER, Force.EXAMPLE, Force.EXCEPTION):
        return place
    if follows("replaced") or (follows("origin") and holds(before, "change")):
        return Force.FORMER
    if holds(clause, Force.FORMER):
        is_current = holds(sentence, "report") or holds(clause, Force.REQUIREMENT)
        is_outcome = follows("outcome") and holds(before, "change")  # "was cut to 5 mm"
        if not is_current and not is_outcome:
            return Force.FORMER
    if holds(before, Force.EXAMPLE) or holds(clause, "supposing") or sentence.rstrip().endswith("?"):
        return Force.EXAMPLE
    if holds(before, "permission") or _excepts(before, language):
        return Force.EXCEPTION
    if holds(sentence, Force.DEFAULT):
        return Force.DEFAULT
    for text in (clause, before):
        for force in (Force.REQUIREMENT, Force.RECOMMENDATION):
            if holds(text, force):
                return force
    return place or Force.FACT


def _excepts(before: str, language: str) -> bool:
    """True of "…shall be 5 m, except that…", but not of "Except as stated below, …shall be 5 m"."""
    found = _pattern(language, "force", Force.EXCEPTION).search(before)
    return found is not None and found.start() > _OPENING


def forbids(text: str, language: str) -> bool:
    """Whether a sentence, in lower case, says what may not be done."""
    denied = text.partition(" ")[0] in lexicon(language).grammar["denying"]
    return says(text, language, "force", "prohibition") or (denied and says(text, language, "force", "licence"))


def quotes(before: str, column_headers: Sequence[str], language: str) -> bool:
    """Whether a value is attributed to a standard, by the words before it or by its column."""
    if any(_DESIGNATION.search(header) for header in column_headers):
        return True
    named = _DESIGNATION.search(before) or says(before.lower(), language, "force", "authority")
    own_voice = says(before.lower(), language, "force", "own_voice")
    return bool(named) and not own_voice and says(before.lower(), language, "force", "quoting")
