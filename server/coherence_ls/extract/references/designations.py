"""Find the designations of documents, such as "ISO 9001:2015", and what a document says that it replaces."""

import re
from collections.abc import Iterator
from itertools import pairwise

from coherence_ls.extract.references.grammar import Grammar
from coherence_ls.model.references import Citation, Form

_ISSUER_BREAK = re.compile(r"[ /-]")
_BARE_NUMBERS = re.compile(r"\d{1,5}(?:, ?\d{1,5}){0,30},?(?= |$)")
_SENTENCE_END = re.compile(r"\. +[A-Z]|;|$")
_LONG_NUMBER = re.compile(r"\d{4}|\d{3}[-A-Z]")
_LEAD = 40  # characters between "replaces" and the designation, as in "the third edition ("
_LONG_NAME = 200


def find_designations(text: str, words: Grammar) -> list[Citation]:
    return [citation for found in words.designation.finditer(text) if (citation := _designation(found, words))]


def _designation(found: re.Match[str], words: Grammar) -> Citation | None:
    if found["code"]:
        name = f"{found['volume']} {found['code'].replace('.', '')} {found['part']}"
        return Citation(Form.DESIGNATION, *found.span(), name, name_start=found.start("part"))
    table = words.words["designations"]
    issuer = found["issuer"]
    for spelling, short in table["spellings"].items():
        issuer = issuer.replace(spelling, short)
    issuers = _ISSUER_BREAK.split(issuer)
    number = found["number"].upper().replace(" ", "").lstrip("0") or "0"
    # An adopted standard keeps its number: "BS EN ISO 9001" is "ISO 9001".
    is_known = issuers[-1] in words.issuers and len(number) > 1
    if is_known and found["issuer"] in table["ambiguous"]:
        is_known = bool(found["gap"] and _LONG_NUMBER.search(number))
    if not is_known and not found["gap"]:
        return None
    name = f"{issuers[-1] if is_known else '-'.join(issuers)} {number}"
    form = Form.DESIGNATION if is_known or (len(issuers) > 1 and issuers[0] in words.issuers) else Form.CODE
    return Citation(form, *found.span(), name, name_start=found.start("number"), edition=int(found["edition"] or 0))


def find_obsoleted(text: str, designations: list[Citation], words: Grammar) -> Iterator[Citation]:
    """After "Obsoletes:", a bare number is in the document's own series, and its name is only that number."""
    for verb in words.replaces.finditer(text.lower()):
        if ":" in verb[0] and (numbers := _BARE_NUMBERS.match(text, verb.end())):
            for number in re.findall(r"\d+", numbers[0]):
                yield Citation(Form.DESIGNATION, *numbers.span(), number.lstrip("0"))
            continue
        stop = _SENTENCE_END.search(text, verb.end())
        end = stop.start() if stop else len(text)
        following = [found for found in designations if verb.end() <= found.start < end]
        if not following or words.partly.search(text, max(verb.start() - _LEAD, 0), following[0].start):
            continue
        between = text[verb.end() : following[0].start]
        if len(between) > (_LONG_NAME if words.enacted.search(between[-_LEAD:]) else _LEAD) or words.part.search(
            between.lower()
        ):
            continue
        yield following[0]
        for before, found in pairwise(following):
            if not words.joiner.fullmatch(text, before.end, found.start):
                break
            yield found
