import numpy as np
import pytest

from wekalike.errors import CapabilityError, OptionError
from wekalike.parallel import set_threads
from wekalike.plugin import Classifier

ENSEMBLES = [
    "Bagging -I 3 -O -W MLP -- -N 5",
    "RandomSubSpace -I 3",
    "RandomCommittee -I 3",
    "AdaBoostM1 -I 3 -W J48",
]


@pytest.mark.parametrize("spec", [*ENSEMBLES, "Vote -B J48 -B OneR", "Stacking -X 2 -B J48 -M J48"])
def test_threads_change_no_bit(load, spec):
    data, results = load("labor"), set()
    for threads in (1, 4):
        set_threads(threads)
        fitted = Classifier.from_spec(spec).fit(data)
        results.add((fitted.describe(), fitted.distribution(data).tobytes()))
    assert len(results) == 1


@pytest.mark.parametrize("spec", ENSEMBLES[:3])
def test_each_member_has_one_vote(load, spec):
    votes = 3 * Classifier.from_spec(spec).fit(load("glass")).model.vote_shares(load("glass"))
    np.testing.assert_allclose(votes, votes.round())
    np.testing.assert_allclose(votes.sum(axis=1), 3)


def test_boosted_members_vote_by_their_weight(load):
    data = load("iris")
    model = Classifier.from_spec("AdaBoostM1 -I 3").fit(data).model
    picks = np.eye(3)[[int(member.predict(data)[70]) for member in model.members]]
    np.testing.assert_allclose(model.vote_shares(data)[70], model.votes @ picks / model.votes.sum())


def test_a_base_without_weights_gets_a_sample_drawn_by_them(load):
    data = load("iris").with_weights(np.repeat([1, 1e-9, 1e-9], 50))
    with pytest.raises(CapabilityError, match="row weights"):
        Classifier.from_spec("Stacking").fit(data)
    assert not Classifier.from_spec("RandomSubSpace -I 2 -W Stacking").fit(data).predict(data).any()


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("RandomCommittee -W J48", "no seed"),
        ("Bagging -represent-copies-using-weights -W LMT", "cannot use weights"),
        ("LogitBoost -W J48", "predicts numbers"),
        ("LogitBoost -Q -P 90", "either"),
        ('CostSensitiveClassifier -cost-matrix "[0 1; 5]"', "square"),
        ('CVParameterSelection -P "M 5 1 3"', "HIGH"),
    ],
)
def test_contradictions_are_refused(spec, message):
    with pytest.raises(OptionError, match=message):
        Classifier.from_spec(spec)


def test_the_median_of_three_is_the_middle_one(load):
    data, specs = load("cpu"), ["ZeroR", "DecisionStump", "REPTree"]
    members = [Classifier.from_spec(spec).fit(data).predict(data) for spec in specs]
    vote = Classifier.from_spec("Vote -R MED").replace(members=specs).fit(data)
    np.testing.assert_array_equal(vote.predict(data), np.median(members, axis=0))


def test_the_diagonal_of_the_costs_is_subtracted_by_row(load):
    data, scheme = load("labor"), Classifier.from_spec("CostSensitiveClassifier")
    given, reduced = (
        scheme.replace(cost_matrix=costs).fit(data).distribution(data)
        for costs in ("[1 5; 2 0]", "[0 4; 2 0]")
    )
    np.testing.assert_array_equal(given, reduced)


@pytest.mark.parametrize(("sweep", "chosen"), [("V 0.01 0.1 10", "0.1"), ("V 0.1 0.1 5", "0.1")])
def test_tuning_tries_its_last_value_and_ends(load, monkeypatch, sweep, chosen):
    scheme = Classifier.from_spec(f'CVParameterSelection -X 2 -P "{sweep}" -W REPTree')
    tried, configure = [], type(scheme)._configured

    def spy(self, words):
        tried.append(words[1])
        return configure(self, words)

    monkeypatch.setattr(type(scheme), "_configured", spy)
    scheme.fit(load("cpu"))
    assert max(tried, key=float) == chosen


@pytest.mark.parametrize("name", ["vote", "glass"])  # On glass, boosting stops after one stump.
def test_the_first_rounds_of_boosting_are_a_shorter_run(load, name):
    data, sizes = load(name), (1, 2, 5)
    runs = [Classifier.from_spec(f"AdaBoostM1 -I {size}").fit(data) for size in sizes]
    by_size = runs[-1].model.distributions_by_size(data.blanked(), sizes)
    for run, distribution in zip(runs, by_size, strict=True):
        assert distribution.tobytes() == run.distribution(data).tobytes()
