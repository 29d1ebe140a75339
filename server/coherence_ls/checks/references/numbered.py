"""Resolve "Section 4.2": which document it means, and whether that has no such part or was only supplied in part."""

import re
from collections.abc import Sequence

from coherence_ls.checks.references.library import Library
from coherence_ls.checks.references.outline import Outline, Place, Use, Volume
from coherence_ls.checks.references.resolution import DOUBTFUL, LIKELY, SURE, Resolution, documents_of
from coherence_ls.checks.references.topics import is_about
from coherence_ls.model.document import BlockKind
from coherence_ls.model.references import Form, Part, Scope, Status

_NAMING = (Form.KEY, Form.MARKED_KEY, Form.DESIGNATION, Form.LINK)
_OVERSHOOT = 3  # how far beyond a document's last number a bare one still looks like its own
_SHORT_EXTRACT = 3


def resolve_number(use: Use, outline: Outline, library: Library) -> Resolution:
    citation = use.citation
    if citation.scope is Scope.BARE:
        return _bare(use, outline, library)
    if citation.scope is Scope.HERE:
        found = _among(use, outline.volumes, SURE)
        return found if found.places else _in_same_book(use, outline, library) or found
    volumes, confidence = [], SURE
    if citation.scope is Scope.CITED:
        volumes = documents_of(Use(use.block, use.fellows[citation.cited], use.fellows), outline, library)
    if not volumes and citation.document and not (citation.cited >= 0 and use.fellows[citation.cited].form in _NAMING):
        volumes = library.named(citation.document, outline.words.documents)
        if citation.document.lower() in outline.words.documents:  # "the manual"
            volumes = [volume for volume in volumes if volume.outline is not outline]
            confidence = LIKELY if len(volumes) == 1 else DOUBTFUL
    return _among(use, volumes, confidence)


def _among(use: Use, volumes: Sequence[Volume], confidence: float) -> Resolution:
    places = [place for volume in volumes for place in _find(volume, use)]
    if places:
        return Resolution(use, Status.RESOLVED, tuple(volumes), tuple(places), confidence=confidence)
    is_missing = not use.citation.is_loose and any(_lacks(volume, use) for volume in volumes)
    return Resolution(use, Status.MISSING if is_missing else Status.NOT_CHECKED, tuple(volumes), confidence=confidence)


def _find(volume: Volume, use: Use) -> list[Place]:
    part, name = use.citation.part, use.citation.name
    if found := volume.find(part, name):
        return found
    # "(b)" may be a point in the running text of its parent, or a panel of a figure.
    stem = name.rstrip("abcdefgh") if name[0].isdigit() and "." not in name[-2:] else name
    parent, _, step = name.rpartition(".") if stem == name else (stem, "", "")
    for place in volume.find(part, parent):
        blocks = volume.outline.blocks[place.block : place.end]
        if part is not Part.SECTION and not step.isdecimal():
            return [place]
        if any(f"({step})" in block.text or block.label.strip("()").lower() == step for block in blocks[1:]):
            return [place] if not _children(volume, part, parent) or not step.isdecimal() else []
        if f"({step})" in blocks[0].text:
            return [place]
    return []


def _children(volume: Volume, part: Part, parent: str) -> list[str]:
    prefix = f"{parent}." if parent else ""
    steps = (name[len(prefix) :] for name in volume.names(part) if name.startswith(prefix))
    return list(dict.fromkeys(step.partition(".")[0] for step in steps))


def _lacks(volume: Volume, use: Use) -> bool:
    """Whether the part would have been found if it existed."""
    part, name, outline = use.citation.part, use.citation.name, volume.outline
    if _is_unread(volume, use):
        return False
    if not outline.is_standard:
        return bool(volume.names(part)) or (part is Part.ANNEX and use.citation.scope is Scope.HERE)
    parent, _, step = name.rpartition(".")
    while parent and not (volume.find(part, parent) or _children(volume, part, parent)):
        parent, _, step = parent.rpartition(".")
    siblings = _children(volume, part, parent)
    if not parent:
        return bool(siblings) and _follows(step, siblings) and _is_whole(volume)
    if part is not Part.SECTION:
        return _follows(step, siblings)
    last = max((place.end for place in volume.places if f"{place.target.name}.".startswith(f"{parent}.")), default=0)
    is_cut = last == len(outline.blocks) and len(volume.names(part)) <= _SHORT_EXTRACT
    return not is_cut and (_follows(step, siblings) if siblings else step.isdecimal() and last < len(outline.blocks))


def _follows(step: str, siblings: list[str]) -> bool:
    """Whether the siblings run from the first with few gaps, and this step would come after them."""
    if step.isdecimal():
        numbers = {int(sibling) for sibling in siblings if sibling.isdecimal()}
        return bool(numbers) and int(step) > max(numbers) and len(numbers) >= 0.9 * max(numbers)
    return all(sibling.isalpha() for sibling in siblings) and bool({"a", "i"} & set(siblings))


def _is_whole(volume: Volume) -> bool:
    """It has a table of contents, all of which is there."""
    listed = [block.label for block in volume.outline.blocks if block.kind is BlockKind.CONTENTS]
    numbers = [label for label in listed if label.isdecimal()]
    return bool(numbers) and all(volume.find(Part.SECTION, number) for number in numbers)


def _is_unread(volume: Volume, use: Use) -> bool:
    """Whether a line of the file begins with this label, though no reader took it for one."""
    citation, words = use.citation, volume.outline.words
    number = r"[-.–( ]{1,2}".join(map(re.escape, citation.name.split(".")))
    kinds = "|".join(re.escape(word) for word, part in words.parts.items() if part is citation.part)
    label = rf"(?:(?:{kinds})[ \xa0]?){'?' if citation.part is Part.SECTION else ''}{number}"
    title = r"(?:\.?[*_]*[ \t]*\r?$|[.:)*_]*[ \t]+[-–—*_ ]*(?-i:[A-Z])|:)"
    lead = r"(?:\A|\n[ \t]*\r?\n|\n(?=[ \t]{8}|\S))" if citation.part is Part.SECTION else r"(?:^|\[|>|  )"
    pattern = re.compile(rf"{lead}[ \t#*_|>]*+{label}{title}", re.IGNORECASE | re.MULTILINE)
    own = {found.block for found in volume.outline.uses if found.citation.name == citation.name}
    spans = [volume.outline.whole(block) for block in own if volume.outline.blocks[block].kind is not BlockKind.HEADING]
    found = pattern.finditer(volume.outline.source.text) if len(volume.outline.volumes) == 1 else ()
    return any(not any(span.start < match.end() - len(citation.name) - 12 < span.end for span in spans) for match in found)


def _bare(use: Use, outline: Outline, library: Library) -> Resolution:
    own = _among(use, outline.volumes, SURE)
    others = _mentioned(use, outline)
    nearby = [volume for other in others for volume in documents_of(other, outline, library)]
    is_elsewhere = any(not documents_of(other, outline, library) for other in others)
    abroad = _among(use, list(dict.fromkeys([*nearby, *library.standards])), SURE)
    volumes = (*own.volumes, *abroad.volumes)
    if own.places:
        confidence = DOUBTFUL if is_elsewhere else SURE
        return Resolution(use, Status.RESOLVED, volumes, own.places + abroad.places, confidence=confidence)
    looks_own = own.status is Status.MISSING and _looks_own(use, outline.volumes[0])
    if abroad.places and (not looks_own or nearby or is_about(use, outline, abroad.places)):
        is_plain = use.citation.name.count(".") == 0 and len(use.citation.name) < 3
        return abroad._replace(confidence=DOUBTFUL if is_plain or is_elsewhere else SURE)
    if in_book := _in_same_book(use, outline, library):
        return in_book
    if looks_own:
        is_clear = not others and not _is_cited_abroad(use, outline)
        confidence = LIKELY if abroad.places else SURE
        return Resolution(use, Status.MISSING, volumes, confidence=confidence if is_clear else DOUBTFUL)
    if abroad.status is Status.MISSING and "." in use.citation.name and not is_elsewhere:
        lacking = tuple(volume for volume in abroad.volumes if _lacks(volume, use))
        return abroad._replace(volumes=(*lacking, *volumes), confidence=LIKELY)
    return Resolution(use, Status.NOT_CHECKED, volumes)


def _mentioned(use: Use, outline: Outline) -> list[Use]:
    """The documents that are cited before it in its block, or in the rest of its sentence."""
    own = outline.volumes[0].identity.designations
    return [
        Use(use.block, other, use.fellows)
        for other in use.fellows
        if other.form in _NAMING and other.start < use.citation.topic[1] and other.name not in own
        if not other.name.startswith("#")
    ]


def _is_cited_abroad(use: Use, outline: Outline) -> bool:
    """Whether the same number, or another in its block, is given as another document's."""
    return any(
        other.citation.form is Form.NUMBER
        and other.citation.scope not in (Scope.BARE, Scope.HERE)
        and (other.block == use.block or (other.citation.part, other.citation.name) == (use.citation.part, use.citation.name))
        for other in outline.uses
    )


def _looks_own(use: Use, volume: Volume) -> bool:
    """Whether the number is of the sort that the document has."""
    part, name = use.citation.part, use.citation.name
    names, top = volume.names(part), name.partition(".")[0]
    if part is not Part.SECTION and not any(own.count(".") == name.count(".") for own in names):
        return False
    tops = [own.partition(".")[0] for own in names]
    if not top.isdecimal():
        return top in tops or (part is Part.ANNEX and any(own.isalpha() for own in tops))
    numbers = {int(own) for own in tops if own.isdecimal()}
    is_numbered = len(names) > 1 or part is not Part.SECTION
    return is_numbered and bool(numbers) and min(numbers) <= int(top) <= max(numbers) + _OVERSHOOT


def _in_same_book(use: Use, outline: Outline, library: Library) -> Resolution | None:
    """In a work of several files the numbers run on from file to file, so the files have none in common."""
    part = use.citation.part
    own = set(outline.volumes[0].names(part))
    others = [other.volumes[0] for other in library.numbering(part, use.citation.name) if not other.is_standard]
    volumes = [volume for volume in others if own.isdisjoint(volume.names(part))]
    return _among(use, volumes, DOUBTFUL) if volumes else None
