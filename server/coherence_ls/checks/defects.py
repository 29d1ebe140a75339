"""Report the faults in a file's markup, which only its reader or the project can see."""

from coherence_ls.model.document import Defect, Span
from coherence_ls.model.finding import Edit, Finding, Fix, Kind, Severity


def finding(path: str, defect: Defect) -> Finding:
    span = Span(path, defect.start, defect.end)
    return Finding(
        span=span,
        kind=Kind.REFERENCE,
        code=defect.code,
        severity=Severity.WARNING,
        confidence=1.0,
        message=defect.message,
        identity=(defect.message,),
        fixes=(Fix(f"Change to {defect.correction}", (Edit(span, defect.correction),)),) if defect.correction else (),
    )
