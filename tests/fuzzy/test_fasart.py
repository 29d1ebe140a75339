import numpy as np
import pytest

from coherence_ls.fuzzy.fasart import FALLING, RISING, RuleBase, train

SETTINGS = {"vigilance": 0.7, "gamma": 10, "beta": 1, "centre_beta": 0.1}


def circle_in_the_square(seed, count):
    points = np.random.default_rng(seed).random((count, 2))
    inside = ((points - 0.5) ** 2).sum(axis=1) < 0.5 / np.pi
    return points, np.where(inside, "inside", "outside").tolist()


def test_learns_the_circle_in_the_square():
    rules = train(*circle_in_the_square(0, 1000), **SETTINGS)
    points, labels = circle_in_the_square(1, 2000)
    degrees, total = rules.infer(points)
    accuracy = np.mean((np.array(rules.class_names)[degrees.argmax(axis=1)] == labels) & (total > 0))
    print(f"accuracy {accuracy:.3f} with {len(rules)} rules")
    assert accuracy > 0.94
    assert len(rules) < 100
    assert rules.support.sum() == rules.counts.sum() == 1000


def test_membership_is_a_triangle_with_its_feet_outside_the_box():
    rules = train([[0.4], [0.48]], ["a", "a"], **SETTINGS | {"centre_beta": 0.5})
    assert rules.activations([[0.3], [0.37], [0.44], [0.51], [0.58]])[:, 0] == pytest.approx([0, 0.5, 1, 0.5, 0])


def test_a_wrong_prediction_raises_the_vigilance():
    examples = [[0.40], [0.50], [0.47]]
    assert train(examples, ["a", "b", "a"], **SETTINGS).classes.tolist() == [0, 1, 0]
    assert train(examples[::2], ["a", "a"], **SETTINGS).classes.tolist() == [0]


def test_abstains_where_no_rule_fires():
    for rules in (train([[0.1]], ["a"], **SETTINGS), RuleBase.empty(["x"], ["a"])):
        degrees, total = rules.infer([[0.9]])
        assert (degrees.tolist(), total.tolist()) == ([[0]], [0])
        assert rules.infer([])[0].shape == (0, 1)


def test_training_on_a_base_continues_it_and_leaves_it_alone():
    points, labels = circle_in_the_square(0, 200)
    base = train(points[:100], labels[:100], **SETTINGS)
    saved = base.to_json()
    continued = train(points[100:], labels[100:], **SETTINGS, base=base)
    assert base.to_json() == saved
    assert continued.centre == pytest.approx(train(points, labels, **SETTINGS).centre, abs=2e-4)


def test_a_saved_base_decides_as_the_trained_one():
    points, labels = circle_in_the_square(0, 200)
    empty = RuleBase.empty(["x", "y"], ["outside", "inside"], {"inside": {"y": RISING}})
    rules = train(points, labels, **SETTINGS, base=empty)
    loaded = RuleBase.from_json(rules.to_json())
    assert loaded.to_json() == train(points, labels, **SETTINGS, base=empty).to_json()
    assert np.array_equal(loaded.infer(points)[0], rules.infer(points)[0])
    assert len(RuleBase.from_json(empty.to_json())) == 0


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("doubt", [0, 0.05])
def test_more_similarity_never_lowers_confidence_whatever_the_labels(seed, doubt):
    random = np.random.default_rng(seed)
    rising, falling = {"a": RISING, "b": RISING}, {"a": FALLING, "b": FALLING}
    directions = {"unrelated": falling, "coherent": rising, "fault": rising}
    empty = RuleBase.empty(["a", "b", "conflict"], list(directions), directions)
    labels = random.choice(list(directions), 40).tolist()
    rules = train(random.random((40, 3)), labels, **SETTINGS | {"beta": 0.5}, base=empty)
    before = random.random((500, 3))
    after = np.minimum(before + random.random((500, 3)) * [0.3, 0.3, 0], 1)
    gain = rules.infer(after, doubt)[0][:, 1:].sum(axis=1) - rules.infer(before, doubt)[0][:, 1:].sum(axis=1)
    assert gain.min() > -1e-12
    assert gain.max() > 0.1


def test_bad_input_is_named():
    base = RuleBase.empty(["x"], ["a"])
    with pytest.raises(ValueError, match="between 0 and 1"):
        train([[float("nan")]], ["a"], **SETTINGS)
    with pytest.raises(ValueError, match="no class 'b'"):
        train([[0.5]], ["b"], **SETTINGS, base=base)
    with pytest.raises(ValueError, match="expected 1 inputs"):
        base.infer([[0.5, 0.5]])
    with pytest.raises(ValueError, match="format 2"):
        RuleBase.from_json('{"version": 2}')
