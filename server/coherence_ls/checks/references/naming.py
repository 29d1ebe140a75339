"""Find the document that a citation names in words: "of the design report", "of the standard", "BR Section 4"."""

from bisect import bisect_left

from coherence_ls.checks.references.library import Library
from coherence_ls.checks.references.outline import DESIGNATED, Outline, Use, Volume
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY, SURE
from coherence_ls.model.concepts import Fit
from coherence_ls.model.references import Form

_MEMORY = 8  # designations that "the standard" can reach back over


def named(use: Use, outline: Outline, library: Library) -> tuple[list[Volume], float]:
    """With the confidence that it is the one meant."""
    name, generic = use.citation.document, outline.words.documents
    volumes, confidence = library.named(name, generic), SURE
    if name.lower() in generic:  # "the manual"
        volumes = [volume for volume in volumes if volume.outline is not outline]
        confidence = LIKELY if len(volumes) == 1 else DOUBTFUL
    if not volumes and name.lower() in outline.words.words["cited_before"]:
        return [each for each in _cited_before(use, outline, library) if _goes_by(name.lower(), each)], LIKELY
    if not volumes and name.isupper() and (long := outline.volumes[0].remembered(_expansions).get(name)):
        return [volume for volume in library.named(long, generic) if volume.outline.is_standard], LIKELY
    return volumes, confidence


def _cited_before(use: Use, outline: Outline, library: Library) -> list[Volume]:
    """The supplied standard that was last cited, unless another was cited since. If none was, the only one."""
    designations = outline.volumes[0].remembered(_designations)
    count = bisect_left(designations, _position(use), key=_position)
    for _, other, _ in reversed(designations[max(count - _MEMORY, 0) : count]):
        standards = [volume for volume in library.designated(other.name) if volume.outline.is_standard]
        if standards or other.form is Form.DESIGNATION:
            return standards
    is_alone = len(library.standards) == 1 and not any(entry.designations for entry in outline.listed)
    return library.standards if is_alone and not count else []


def _designations(volume: Volume) -> list[Use]:
    found = (use for use in volume.outline.uses if use.citation.form in DESIGNATED)
    return sorted(found, key=_position)


def _position(use: Use) -> tuple[int, int]:
    return use.block, use.citation.start


def _goes_by(name: str, volume: Volume) -> bool:
    """Only what calls itself a code is "the Code"."""
    return name.split()[-1] in (volume.outline.words.words["cited_before"][0], *volume.identity.title)


def _expansions(volume: Volume) -> dict[str, str]:
    found = (each for concepts in volume.outline.source.facts.concepts for each in concepts.abbreviations)
    return {each.short: each.long for each in found if each.fit is Fit.TIGHT}
