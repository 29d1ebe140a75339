import json
from itertools import pairwise

import pytest

from coherence_ls.matching.disputes import Vector
from tests.cli.running import ids, run
from tests.expert.sample import NAMES, findings, loaded


def test_both_bases_are_short_and_in_words(root):
    listing = json.loads(run("rules", "--format", "json").stdout)
    assert tuple(listing["inputs"]["values"]) == Vector._fields
    for base, meanings in listing["inputs"].items():
        rules = [rule for rule in listing["rules"] if rule["base"] == base]
        assert 0 < len(rules) <= 40
        assert all(meanings.values()), "rules/inputs.toml lacks an input"
        assert all(rule["text"].endswith(f" THEN {rule['conclusion']}") for rule in rules)
        assert all(0 <= rule["precision"] <= 1 for rule in rules if rule["support"])
    assert listing["rules"][0]["text"] in run("rules").stdout


def test_an_explanation_accounts_for_the_confidence(root):
    project = loaded(root)
    [finding] = findings(project)
    explanation = project.expert.explain(finding)
    weighing = explanation.weighing
    assert weighing.confidence == finding.confidence
    assert "; =; 1.8; m>" in explanation.stated.tuple
    assert "; >=; 2; m>" in explanation.reference.tuple
    assert tuple(each.name for each in weighing.inputs) == Vector._fields
    for each in weighing.inputs:
        assert all(one <= other for one, other in pairwise(each.curve))
        assert each.curve[0] <= finding.confidence <= each.curve[-1]
    assert weighing.fired[0].rule.conclusion == "incoherent"
    assert all(one.distance <= other.distance for one, other in pairwise(weighing.neighbours))
    assert max(max(abs(case.x), abs(case.y)) for case in weighing.neighbours) == 1


def test_an_id_and_its_line_give_the_same_explanation(root):
    text = run("explain", ids()[0][:5]).stdout
    assert "Nearest model-labelled example" in text
    assert run("explain", "plan.md:3").stdout == text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("The height of the flight screen is 2.4 m.", "it agrees with hives.md (1.1 Screen)"),
        ("The smoker weighs 2 kg.", "Not checked: of the other statements"),
        ("The width of the flight screen is 1.8 m.", "set aside: they measure in different directions"),
        ("For example, the height of the flight screen is 1.8 m.", "was read as an example"),
        ("Bees fly.", "no statement of a value was read"),
        ("The lid is 50 mm (3 in) deep.", "A fixed rule found this"),
    ],
)
def test_a_line_is_accounted_for(root, line, words):
    (root / "plan.md").write_text(line)
    assert words in run("explain", "plan.md:1").stdout


def test_a_waiver_and_a_standard_are_named_as_the_cause(root):
    run("waive", "--all", "--reason", "agreed on site")
    assert "it is waived (agreed on site)" in run("explain", "plan.md:3").stdout
    assert "this file is a standard" in run("explain", "standards/hives.md:5").stdout


def test_every_finding_has_an_explanation_mirrors_too(root, write):
    rounds = "The inspection interval is {} days.\n"
    write({"a.md": rounds.format(7), "b.md": rounds.format(10), "tank.md": NAMES + "\nSee [the log](gone.md).\n"})
    project = loaded(root)
    found = findings(project)
    assert {"numerical", "conceptual", "reference"} <= {finding.kind for finding in found}
    assert all(project.expert.explain(finding).reasons for finding in found)
    assert [bool(project.expert.explain(finding).weighing) for finding in found if finding.mirror] == [True]
    [variant] = (project.expert.explain(finding) for finding in found if finding.code == "term-variant")
    assert variant.weighing.fired[0].rule.conclusion == "conceptual"


@pytest.mark.parametrize(
    ("subject", "words"),
    [("abcdef", "No finding has the id"), ("plan.md:99", "has 4 lines"), ("gone.md:1", "There is no file")],
)
def test_a_wrong_subject_is_refused(root, subject, words):
    result = run("explain", subject)
    assert (result.exit_code, words in result.stderr) == (2, True)
