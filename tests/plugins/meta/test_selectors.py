import pytest

import wekalike
from wekalike.classifiers import (
    IterativeClassifierOptimizer,
    MultiBoostAB,
    MultiScheme,
    RandomizableFilteredClassifier,
)
from wekalike.plugin import OptionError

IRIS = wekalike.load_dataset("iris")


def test_boosting_that_ends_in_its_first_round_is_still_scored():
    options = "-F 3 -W AdaBoostM1 -- -W J48 -- -U -M 1"
    fitted = IterativeClassifierOptimizer.from_options(options).fit(IRIS)
    assert fitted.measures()["BestNumIts"] >= 1
    assert (fitted.predict(IRIS) == IRIS.targets).mean() > 0.95


def test_a_limit_that_is_never_reached_costs_nothing():
    def measures(limit):
        options = f"-F 2 -L 4 -- -H 0.5 -I {limit}"
        return IterativeClassifierOptimizer.from_options(options).fit(IRIS).measures()

    assert measures(1_000_000) == measures(40)


@pytest.mark.parametrize("options", ["-W J48", "-W Bagging", '-metric "KB information"'])
def test_rounds_are_chosen_only_for_boosting_and_known_metrics(options):
    with pytest.raises(OptionError):
        IterativeClassifierOptimizer.from_options(options)


def test_cross_validation_sees_through_a_member_that_memorises():
    data, members = wekalike.load_dataset("diabetes"), ["NaiveBayes", "IBk"]
    fitted = (MultiScheme(members=members, folds=folds).fit(data) for folds in (0, 3))
    assert [type(each.model.member.scheme).__name__ for each in fitted] == ["IBk", "NaiveBayes"]


def test_multi_boosting_that_stops_early_prints_what_it_kept():
    text = MultiBoostAB(base="J48 -U -M 1").fit(IRIS).describe()
    assert text.startswith("MultiBoostAB: No boosting possible")


def test_there_cannot_be_more_committees_than_members():
    with pytest.raises(OptionError, match="lower -C"):
        MultiBoostAB(iterations=2)


def test_a_randomizable_chain_needs_something_to_seed():
    with pytest.raises(OptionError, match="nothing to seed"):
        RandomizableFilteredClassifier(filter="Normalize").fit(IRIS)
