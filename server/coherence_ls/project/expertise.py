"""A project's own expert: it keeps the judge in step with the team's feedback and trained base, and explains."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from coherence_ls.checks.concepts import term_variant
from coherence_ls.checks.engine import Engine
from coherence_ls.checks.matched import MODULES
from coherence_ls.expert import pairs, recall
from coherence_ls.expert.explanation import Explanation
from coherence_ls.expert.feedback import Feedback, Opinion, Passage
from coherence_ls.matching.entry import Entry
from coherence_ls.matching.lessons import CONFIRMED, Lessons
from coherence_ls.model.document import Span
from coherence_ls.model.finding import Finding, Severity
from coherence_ls.project.journal import Journal
from coherence_ls.project.loading import Stamp, stamp
from coherence_ls.project.problem import Problem, RefusalError, cause
from coherence_ls.readers.binary import UnreadableError

if TYPE_CHECKING:  # these need numpy, which is slow to import
    from coherence_ls.expert.explainer import Explainer
    from coherence_ls.expert.learning import Trained, Trial

FEEDBACK = Journal("coherence-feedback.jsonl", 1, Feedback, "feedback")
TRAINED_FILE = "coherence-rules.json"
TEACHABLE = frozenset({*MODULES, term_variant.CHECK.code})

_OUTDATED = "was trained by another release, and is not used until you run `coherence train`. Your feedback still holds"


class Expert:
    def __init__(self, root: Path, engine: Engine, on_change: Callable[[], None]) -> None:
        self.feedback_file, self.trained_file = root / FEEDBACK.name, root / TRAINED_FILE
        self.feedback: list[Feedback] = []
        self.trained: Trained | None = None
        self.problems: list[Problem] = []
        self.notices: list[Problem] = []  # worth saying, though the job is done in full
        self._engine, self._judge, self._on_change = engine, engine.matched.judge, on_change
        self._stamps: list[Stamp] = [None, None]
        self._names: dict[frozenset[str], bool] = {}
        self.reload()

    def reload(self) -> None:
        """Read the two files if either has changed. A damaged one teaches nothing."""
        if self._stamps != [stamp(str(file)) for file in (self.feedback_file, self.trained_file)]:
            self._read()

    def corrected(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """With the team's word on pairs of names. The judge has had that on values already."""
        for finding in findings:
            names = finding.names
            said = self._names.get(_pair(names.stray, names.established)) if names else None
            if said is None:
                yield finding
            elif said:
                yield replace(finding, severity=Severity.WARNING, confidence=CONFIRMED)

    def on_finding(self, finding: Finding, opinion: Opinion) -> Feedback:
        """Raises RefusalError if the finding rests on no judgement."""
        if names := finding.names:
            file = self._judge.index.files[finding.span.path].name
            return Feedback.on(Passage(file, names.stray), Passage(file, names.established), opinion)
        if finding.code in MODULES and (verdict := pairs.verdict_behind(finding, self._judge)):
            return self.on_pair(verdict.dispute.stated, verdict.dispute.against.entry, opinion)
        raise RefusalError(f"{finding.code} follows a fixed rule, which feedback cannot change: waive the finding")

    def on_pair(self, one: Entry, other: Entry, opinion: Opinion) -> Feedback:
        in_order = sorted((one, other), key=lambda entry: entry.standard is not None)
        stated, reference = (Passage.of(entry, self._judge.index.files[entry.path].facts) for entry in in_order)
        return Feedback.on(stated, reference, opinion)

    def tell(self, feedback: Feedback) -> None:
        """It replaces any earlier word on the pair. Raises UnreadableError or OSError, and then nothing has changed."""
        FEEDBACK.add(self.feedback_file, [feedback], overrule=True)
        self._read()

    def try_training(self) -> tuple[int, "Trial"]:
        """How many pieces of feedback the rule base can learn from, and the result. Nothing is saved."""
        from coherence_ls.expert import cases, learning
        from coherence_ls.matching.decision import shipped_decider

        on_values = sorted((each for each in self.feedback if not each.is_on_names), key=lambda each: each.id)
        found = recall.disputes(on_values, self._judge.index.files, self._engine.synonyms)
        taught = [learning.Taught(dispute, each.says_same) for each, dispute in found]
        return len(taught), learning.try_out(shipped_decider(), taught, cases.shipped(cases.HELD_BACK))

    def adopt(self, result: "Trained") -> None:
        from coherence_ls.project import trained

        trained.write(self.trained_file, result)
        self._read()

    def entries_in(self, span: Span) -> list[Entry]:
        return pairs.entries_in(span, self._judge)

    def explain(self, finding: Finding) -> Explanation:
        return self._explainer().finding(finding)

    def explain_silence(self, stated: Entry) -> Explanation:
        return self._explainer().silence(stated)

    def _explainer(self) -> "Explainer":
        from coherence_ls.expert.explainer import Explainer
        from coherence_ls.matching.decision import shipped_decider

        return Explainer(self._engine, self.trained.decider if self.trained else shipped_decider())

    def _read(self) -> None:
        self._stamps = [stamp(str(file)) for file in (self.feedback_file, self.trained_file)]
        self.problems, self.notices = [], []
        self.feedback, self.trained = self._read_feedback(), self._read_trained() if self._stamps[1] else None
        self._names = {
            _pair(each.stated.value, each.reference.value): each.says_same
            for each in sorted(self.feedback, key=lambda each: not each.says_same)
            if each.is_on_names
        }
        self._engine.set_taught_synonyms(sorted({*filter(None, map(recall.synonyms, self.feedback))}))
        self._judge.teach(Lessons(recall.pairs(self.feedback), self.trained.confidences if self.trained else None))
        self._on_change()

    def _read_feedback(self) -> list[Feedback]:
        try:
            return FEEDBACK.read(self.feedback_file)
        except (OSError, UnreadableError) as error:
            self.problems.append(Problem(str(self.feedback_file), cause(error)))
            return []

    def _read_trained(self) -> "Trained | None":
        from coherence_ls.project import trained

        try:
            found = trained.read(self.trained_file)
        except (OSError, UnreadableError) as error:
            self.problems.append(Problem(str(self.trained_file), cause(error)))
            return None
        if found is None:
            self.notices.append(Problem(str(self.trained_file), _OUTDATED))
        return found


def _pair(one: str, other: str) -> frozenset[str]:
    """Two names, in either order and any letter case."""
    return frozenset((one.lower(), other.lower()))
