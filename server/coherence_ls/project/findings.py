"""Give a file's findings their order, their ids and the severities that the user chose."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from coherence_ls import readers
from coherence_ls.model.finding import Finding, Fix, Severity
from coherence_ls.project.config import Level


def finish(findings: Iterable[Finding], name: str, levels: Mapping[str, Level]) -> list[Finding]:
    """`name` is the file's path from the root. Findings that are alike in all but place are told apart by order."""
    finished = []
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in sorted(findings, key=lambda finding: (finding.span.start, finding.span.end, finding.code)):
        level = levels.get(finding.code, finding.severity)
        if level == "off":
            continue
        # A doubtful case stays a hint, however grave its kind would be if it were certain.
        severity = Severity.HINT if finding.severity is Severity.HINT else Severity(level)
        content = (name, finding.code, *finding.identity)
        seen[content] += 1
        fixes = tuple(replace(fix, safe=False) if fix.safe and not can_apply(fix) else fix for fix in finding.fixes)
        finished.append(replace(finding, severity=severity, fixes=fixes, id=_digest(*content, str(seen[content]))))
    return finished


def can_apply(fix: Fix) -> bool:
    """A fix in a binary file is only shown: its offsets are those of the rendition."""
    return not any(readers.is_binary(edit.span.path) for edit in fix.edits)


def _digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=6).hexdigest()
