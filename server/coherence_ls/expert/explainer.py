"""Say why a finding was made, or why a statement got none."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp

from msgspec.structs import replace

from coherence_ls.checks.concepts import decision as concept_decision
from coherence_ls.checks.concepts import term_variant
from coherence_ls.checks.concepts.strays import Strays
from coherence_ls.checks.engine import Engine
from coherence_ls.checks.matched import MODULES, kind_of
from coherence_ls.checks.registry import CHECKS
from coherence_ls.expert import cases, pairs, wording
from coherence_ls.expert.explanation import Explanation, Reading, Rival, Weighing
from coherence_ls.expert.weighing import weigh
from coherence_ls.matching.decision import Decider
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.judge import Judge, Verdict
from coherence_ls.matching.uncertainty import certainty
from coherence_ls.matching.vetoes import veto
from coherence_ls.model.finding import Finding, Kind
from coherence_ls.model.tuples import as_tuple

_MOST_RIVALS = 4
_NOTICEABLE = 0.005


@dataclass(frozen=True)
class Explainer:
    engine: Engine
    decider: Decider

    @property
    def _judge(self) -> Judge:
        return self.engine.matched.judge

    def finding(self, finding: Finding) -> Explanation:
        plain = Explanation(span=finding.span, summary=finding.message, finding=finding)
        if finding.code in MODULES and (verdict := pairs.verdict_behind(finding, self._judge)):
            return self._with_verdict(plain, verdict)
        purpose = " ".join((CHECKS[finding.code].documentation or "").partition("\n\n")[0].split())
        reasons = [f"The check {finding.code}: {purpose}"]
        if weighing := self._weighing_of_names(finding):
            reasons.append(self._choice(finding.confidence, finding.kind))
        else:
            reasons.append("A fixed rule found this, so its confidence is set, not learnt.")
        reasons.append(f"`coherence explain {finding.code}` has an example, and says how to put it right.")
        return replace(plain, weighing=weighing, reasons=tuple(reasons))

    def silence(self, stated: Entry) -> Explanation:
        """For a statement that has no finding."""
        judge, reading = self._judge, self._reading(stated)
        verdicts = filter(None, (judge.verdicts(stated.path, binding).get(stated) for binding in (True, False)))
        verdict = max(verdicts, key=lambda verdict: verdict.confidence, default=None)
        plain = Explanation(span=reading.span, summary="", stated=reading)
        if verdict and self.engine.matched.losses.severity(verdict.confidence, kind_of(stated)):
            summary = "Not flagged here: the conflict is reported on the other statement, or its code is turned off."
            return self._with_verdict(replace(plain, summary=summary), verdict)
        if agreed := judge.agreement(stated):
            other = self._reading(agreed.entry)
            summary = f"Not flagged: it agrees with {other.place}."
            return replace(plain, summary=summary, reference=other, rivals=self._rivals(stated, agreed.entry))
        if verdict:
            summary = "Not flagged: the values conflict, but a fault is too unlikely."
            return self._with_verdict(replace(plain, summary=summary), verdict)
        rivals = self._rivals(stated, None)
        why = "none that it could contradict is alike enough" if rivals else "none of this dimension shares its words"
        return replace(plain, summary=f"Not checked: of the other statements, {why}.", rivals=rivals)

    def _with_verdict(self, plain: Explanation, verdict: Verdict) -> Explanation:
        stated, against, vector, _ = verdict.dispute
        weighing = weigh(self.decider, wording.VALUES, vector, cases.shipped(cases.PROTOTYPES))
        return replace(
            plain,
            stated=self._reading(stated),
            reference=self._reading(against.entry),
            weighing=weighing,
            reasons=(*self._adjustments(verdict, weighing), self._choice(verdict.confidence, kind_of(stated))),
            rivals=self._rivals(stated, against.entry),
        )

    def _adjustments(self, verdict: Verdict, weighing: Weighing) -> Iterator[str]:
        stated, against, _, is_case = verdict.dispute
        yield f"The rule base gives a fault a probability of {weighing.confidence:.2f}."
        if self._judge.lessons.said(stated, against.entry):
            yield "Your feedback says that the two are about the same thing."
            return
        if is_case:
            yield "The two sections give several other values in the same words, so each is about its own thing."
            return
        sure = certainty(stated.statement, against.entry.statement, against.comparison)
        if abs(weighing.confidence * sure - verdict.confidence) > _NOTICEABLE:
            yield f"What `coherence train` learnt about these words makes it {verdict.confidence / sure:.2f}."
        if sure < 1 - _NOTICEABLE:
            yield f"A value is approximate, rounded or has a tolerance: the breach is real with probability {sure:.2f}."

    def _choice(self, confidence: float, kind: Kind) -> str:
        expected = self.engine.matched.losses.expected(confidence, kind)
        costs = ", ".join(f"{action} {loss:.2f}" for action, loss in sorted(expected.items(), key=lambda item: item[1]))
        return f"At a confidence of {confidence:.2f} the expected losses are, least first: {costs}."

    def _weighing_of_names(self, finding: Finding) -> Weighing | None:
        if finding.code != term_variant.CHECK.code:
            return None
        found = [
            stray.evidence
            for stray in Strays(self.engine.concepts.circle(finding.span.path))
            if stray.place.span.start < finding.span.end and finding.span.start < stray.place.span.end
            if concept_decision.probability(stray.evidence) == finding.confidence
        ]
        return weigh(Decider(*concept_decision.shipped()), wording.NAMES, found[0]) if found else None

    def _rivals(self, stated: Entry, chosen: Entry | None) -> tuple[Rival, ...]:
        """The other candidates, and the like statements that were set aside."""
        judge = self._judge
        weighed = [candidate for binding in (True, False) for candidate in judge.candidates(stated, binding)]
        outcomes = {
            c.entry: f"{'conflicts' if c.comparison.conflicts else 'agrees'}; likeness {1 / (1 + exp(-c.likeness)):.2f}"
            for c in sorted(weighed, key=lambda c: -c.likeness)[:_MOST_RIVALS]
        }
        for pool in (judge.index.standards, judge.index.documents):
            for hit in pool.search(stated, _MOST_RIVALS, lambda other: other is not stated):
                refused = judge.lessons.said(stated, hit.entry) is False
                if why := "your feedback says that they are different" if refused else veto(stated, hit.entry):
                    outcomes.setdefault(hit.entry, f"set aside: {why}")
        return tuple(Rival(self._reading(entry), how) for entry, how in outcomes.items() if entry is not chosen)

    def _reading(self, entry: Entry) -> Reading:
        side = pairs.side_of(entry, self._judge)
        return Reading(side.value_span, side.place, side.quotation, as_tuple(entry.statement))
