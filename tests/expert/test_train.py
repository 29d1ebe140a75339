import json
from dataclasses import replace

import pytest

from coherence_ls.expert import learning
from coherence_ls.expert.cases import Labelled
from coherence_ls.matching.decision import shipped_decider
from coherence_ls.matching.disputes import Dispute, Vector
from coherence_ls.project import trained
from tests.cli.running import ids, run
from tests.expert.sample import FILES, findings, loaded

TRAINED = "coherence-rules.json"


def test_training_reaches_a_like_pair_and_no_other_project(root, write):
    write({"yard.md": FILES["plan.md"].replace("Plan", "Yard"), "other/coherence.toml": ""})
    write({f"other/{name}": text for name, text in FILES.items()})
    first, second = findings(loaded(root))
    elsewhere = findings(loaded(root / "other"))
    run("feedback", first.id, "different")
    assert "Saved" not in run("train", "--dry-run").stdout
    assert findings(loaded(root)) == [second]
    assert "Learning from 1 of 1" in run("train").stdout
    assert max((finding.confidence for finding in findings(loaded(root))), default=0) < second.confidence
    assert findings(loaded(root / "other")) == elsewhere
    assert "trained" in {rule["base"] for rule in json.loads(run("rules", "--format", "json").stdout)["rules"]}


@pytest.mark.parametrize("since", [FILES["plan.md"].replace("1.8", "2"), "Reworded.\n"])
def test_a_fault_still_teaches_once_it_is_put_right(root, write, since):
    run("feedback", ids()[0], "fault")
    write({"plan.md": since})
    assert "Learning from 1 of 1" in run("train").stdout


def test_a_mistake_gets_a_rule_unless_that_spoils_like_pairs():
    base, inputs = shipped_decider(), len(Vector._fields)
    diagonal = [Vector(*[step / 100] * inputs) for step in range(101)]
    barely_warned = diagonal[learning.warns(base.confidences(diagonal)).index(True)]
    mistake = [learning.Taught(Dispute(None, None, barely_warned), is_fault=False)]
    learnt = learning.learn_rules(base, mistake, [Labelled(False, barely_warned)])
    assert learnt.confidences([barely_warned]) < base.confidences([barely_warned])
    assert learning.learn_rules(base, mistake, [Labelled(True, barely_warned)]) is base


def test_a_base_that_is_worse_is_refused(root, monkeypatch):
    def never_warns(base, taught):
        return learning.Trained(replace(base, calibration=[0.0]))

    run("feedback", ids()[0], "different")
    monkeypatch.setattr(learning, "learn_traits", never_warns)
    result = run("train")
    assert (result.exit_code, "Refused" in result.stdout, (root / TRAINED).exists()) == (1, True, False)


@pytest.mark.parametrize(("old", "new"), [(f'"{Vector._fields[0]}"', '"retired"'), (": 1,", ": 2,")])
def test_a_base_with_unknown_inputs_or_format_is_set_aside_until_it_is_trained_again(root, old, new):
    run("feedback", ids()[0], "different")
    run("train")
    (root / TRAINED).write_text((root / TRAINED).read_text().replace(old, new, 1))
    result = run("check")
    assert (result.exit_code, "until you run `coherence train`" in result.stderr) == (0, True)
    assert run("train").exit_code == 0
    assert loaded(root).expert.trained


def test_a_trained_base_outlasts_a_change_of_the_shipped_one(root, monkeypatch):
    run("feedback", ids()[0], "different")
    run("train")
    before = trained.read(root / TRAINED)
    monkeypatch.setattr(trained, "shipped_decider", lambda: replace(before.decider, calibration=[0.0, 1.0]))
    after = trained.read(root / TRAINED)
    assert (after.weights, after.decider.calibration) == (before.weights, before.decider.calibration)


def test_a_damaged_base_is_reported_and_can_be_trained_again(root):
    (root / TRAINED).write_text("{")
    result = run("check")
    assert (result.exit_code, "is damaged" in result.stderr, "limit-violated" in result.stdout) == (2, True, True)
    assert (run("train").exit_code, run("check").exit_code) == (0, 1)


def test_a_base_with_fewer_inputs_decides_as_it_did(root):
    shipped = shipped_decider()
    fields = {name: getattr(shipped.rules, name)[:, :-1] for name in ("directions", "lower", "centre", "upper")}
    older = replace(shipped, rules=replace(shipped.rules, input_names=Vector._fields[:-1], **fields))
    trained.write(root / TRAINED, learning.Trained(older, {"dimension: length": 0.5}))
    opened, points = trained.read(root / TRAINED), older.rules.centre.tolist()
    assert opened.weights == {"dimension: length": 0.5}
    for last in (0, 1):
        assert opened.decider.confidences([[*point, last] for point in points]) == older.confidences(points)
