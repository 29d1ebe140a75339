"""Turn stored feedback into what this release can use: pairs, synonyms, and examples to learn from."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from coherence_ls.expert.feedback import Feedback, Opinion, Passage
from coherence_ls.extract.lexicon import lexicon
from coherence_ls.matching.disputes import Dispute
from coherence_ls.matching.entry import order
from coherence_ls.matching.index import File
from coherence_ls.matching.judge import Judge
from coherence_ls.matching.lessons import Key
from coherence_ls.model.document import Document
from coherence_ls.model.facts import Facts
from coherence_ls.model.statement import Term

_LONGEST_SYNONYM = 2  # words; where more differ, it is unclear which stands for which


def pairs(feedback: Sequence[Feedback]) -> list[tuple[Key, Key, bool]]:
    return [
        (one, other, each.says_same)
        for each in feedback
        for one in each.stated.topics()
        for other in each.reference.topics()
    ]


def synonyms(feedback: Feedback) -> tuple[str, ...]:
    """The two wordings that "the same thing" shows to mean the same, or none."""
    if feedback.opinion is not Opinion.SAME:
        return ()
    if feedback.is_on_names:
        return feedback.stated.value, feedback.reference.value
    terms = [found.term for side in (feedback.stated, feedback.reference) for found in side.statements()[:1]]
    if len(terms) < 2:
        return ()
    own = [_own_words(one, other, feedback.stated.language) for one, other in (terms, terms[::-1])]
    return tuple(map(" ".join, own)) if all(0 < len(words) <= _LONGEST_SYNONYM for words in own) else ()


def disputes(
    feedback: Sequence[Feedback], files: Mapping[str, File], equivalents: Sequence[Sequence[str]]
) -> Iterator[tuple[Feedback, Dispute]]:
    """Judge the project as it was when the feedback was given, since a real fault is soon put right.

    A pair that this release would not bring before the rule base is left out.
    """
    by_name = {file.name: file for file in files.values()}
    for each in feedback:
        for passage in (each.stated, each.reference):
            by_name[passage.file] = _with_passage(by_name.get(passage.file), passage)
    paths = {file.name: path for path, file in files.items()}
    judge = Judge()
    judge.index.set_synonyms(equivalents)
    for name, file in by_name.items():
        judge.update(paths.get(name, name), file)
    for each in feedback:
        path, stated, reference = paths.get(each.file, each.file), each.stated.topics(), each.reference.topics()
        found = [
            verdict.dispute
            for entry, verdict in judge.verdicts(path, each.reference.is_standard).items()
            if Key.of(entry.name, entry.statement) in stated
            if Key.of((other := verdict.dispute.against.entry).name, other.statement) in reference
        ]
        if found:
            yield each, min(found, key=lambda dispute: order(dispute.stated))


def _with_passage(file: File | None, passage: Passage) -> File:
    """The file with the stored statement in place of the one that it has become, or else at the end."""
    if file is None:
        empty = Facts(Document(passage.file, [], []), passage.language, [])
        file = File(empty, passage.file, 0 if passage.is_standard else None)
    stored = {Key.of(file.name, statement): statement for statement in passage.statements()}
    blocks = [tuple(stored.pop(Key.of(file.name, found), found) for found in block) for block in file.facts.statements]
    return file._replace(facts=replace(file.facts, statements=[*blocks, tuple(stored.values())]))


def _own_words(term: Term, other: Term, language: str) -> list[str]:
    """The words of a term's subject that the other lacks, as they are written."""
    words = lexicon(language)
    known = {*other.owner, *other.qualifiers, *other.sentence}.union(*other.subjects)
    own = {*term.owner}.union(*term.subjects) - known - words.vague
    return [word for word in term.label.lower().split() if words.stem(word) in own]
