"""Move the fix of a value that is held in a variable to where that variable is defined."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from coherence_ls.model.document import Block, Span, Variable
from coherence_ls.model.finding import Edit, Finding, Fix, Related

_DEEPEST_NESTING = 8


class Definitions:
    def __init__(
        self, block: Callable[[str, int], Block], variable: Callable[[str, str], tuple[str, Variable] | None]
    ) -> None:
        """`block` finds a file's block by number; `variable`, the file and definition that a file means by a key."""
        self._block = block
        self._variable = variable

    def applied(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """A wrong definition is one cause: its first use is the finding, and the others mirror that."""
        firsts: dict[tuple[str, tuple[Edit, ...]], Span] = {}
        for finding in findings:
            if not any(edit.span.expansion for fix in finding.fixes for edit in fix.edits):
                yield finding
                continue
            finding = replace(finding, fixes=tuple(filter(None, map(self._fix, finding.fixes))))
            if finding.span.expansion and finding.fixes and not finding.mirror:
                edits = finding.fixes[0].edits
                first = firsts.setdefault((finding.code, edits), finding.span)
                if first != finding.span:
                    finding = replace(finding, mirror=True, related=(Related(first, "First use"), *finding.related))
                finding = replace(finding, related=(*finding.related, Related(edits[0].span, "The value is set here")))
            yield finding

    def _fix(self, fix: Fix) -> Fix | None:
        """None if the change straddles the edge of a variable, where no one edit would do."""
        edits = [self._edit(edit) for edit in fix.edits]
        if None in edits:
            return None
        # A definition has other uses, so its change is never safe.
        return Fix(fix.title, tuple(dict.fromkeys(filter(None, edits))), fix.safe and tuple(edits) == fix.edits)

    def _edit(self, edit: Edit) -> Edit | None:
        if edit.span.expansion is None:
            return edit
        path, (index, start, end), text = edit.span.path, edit.span.expansion, edit.text
        block = self._block(path, index)
        origin = edit.span.start - block.written_range(start, end)[0]
        for _ in range(_DEEPEST_NESTING):
            if not _is_within_one_use(block, start, end):
                start, end, text = _changed_part(block, start, end, text)
            uses = block.uses(start, end)
            if not uses:
                first, last = block.source_range(start, end)
                return Edit(Span(path, origin + first, origin + last), text)
            found = self._variable(path, uses[0].target)
            if not found or not _is_within_one_use(block, start, end):
                return None
            path, (origin, block) = found[0], (found[1].start, found[1].block)
            start, end = start - uses[0].start, end - uses[0].start
        return None


def _is_within_one_use(block: Block, start: int, end: int) -> bool:
    return all(use.start <= start and end <= use.end for use in block.uses(start, end))


def _changed_part(block: Block, start: int, end: int, new: str) -> tuple[int, int, str]:
    """Leave out what stays the same at either end, as far as the edge of a variable: "{width} mm" keeps its "mm"."""
    edges = [edge for use in block.uses(start, end) for edge in (use.start, use.end)]
    first = max((at for at in edges if start <= at < end and new.startswith(block.text[start:at])), default=start)
    new = new[first - start :]
    last = min((at for at in edges if first < at <= end and new.endswith(block.text[at:end])), default=end)
    return first, last, new[: len(new) - (end - last)]
