"""Find where else a parameter or a term occurs, and rename a term."""

from collections.abc import Callable
from typing import NamedTuple

from coherence_ls import readers
from coherence_ls.model.concepts import Concept
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Edit, Finding, Fix, Kind, Severity
from coherence_ls.project.lookup.values import same_parameter, value_at
from coherence_ls.project.project import Project


class Renaming(NamedTuple):
    edits: list[Edit]
    left: list[str]  # the files that keep the old name, and that a person may want to change


def occurrences(project: Project, path: str, offset: int, with_definition: bool) -> list[Span]:
    """The definition of a value is its clause in a standard."""
    if side := value_at(project, path, offset):
        sides = same_parameter(project, side.entry)
        return list(dict.fromkeys(each.value_span for each in sides if with_definition or each.entry.standard is None))
    if not (found := project.terms.at(path, offset)):
        return []
    concept = found[0]
    uses = [span for span in project.terms.uses(concept.name) if not _is_definition(span, concept)]
    return [concept.defined_at, *uses] if with_definition and concept.defined_at else uses


def renaming(project: Project, name: str, new: str, is_protected: Callable[[str], bool]) -> Renaming:
    """Keeps case, number, article and markup. Changes no standard, binary file or protected file."""
    edits = project.terms.renaming(name, new)
    left = {edit.span.path for edit in edits if readers.is_binary(edit.span.path)}
    written: list[Edit] = []
    for path in sorted({edit.span.path for edit in edits} - left):
        fitted = _as_written(project, [edit for edit in edits if edit.span.path == path])
        written += [edit for edit in fitted if not is_protected(edit.span.path)]
        left.update([] if fitted else [path])
    names = {each.lower() for entry in project.glossary.entries for each in (entry.term, *entry.synonyms)}
    if project.glossary.path and name.lower() in names:
        left.add(project.glossary.path)
    return Renaming(list(dict.fromkeys(written)), sorted(left))


def _as_written(project: Project, edits: list[Edit]) -> list[Edit]:
    """One file's edits take the way of a fix. None is left if they would break its markup."""
    carrier = Finding(
        span=edits[0].span,
        kind=Kind.CONCEPTUAL,
        code="",
        severity=Severity.HINT,
        confidence=1.0,
        message="",
        identity=(),
        fixes=(Fix("", tuple(edits)),),
    )
    return [edit for finding in project.as_written([carrier]) for fix in finding.fixes for edit in fix.edits]


def _is_definition(span: Span, concept: Concept) -> bool:
    there = concept.defined_at
    return there is not None and (span.path, span.start) == (there.path, there.start)
