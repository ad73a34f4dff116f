import tracemalloc

import numpy as np
import pytest

import wekalike
from wekalike import Attribute, Classifier, Dataset, Header, OptionError
from wekalike.classifiers import CVParameterSelection, Tune, TuneThreshold


@pytest.fixture(scope="module")
def skewed():
    random = np.random.default_rng(3)
    size = random.normal(size=400)
    labels = random.random(400) < 1 / (1 + np.exp(2.8 - 1.2 * size))
    attributes = (Attribute("size"), Attribute.nominal("leaves", ["no", "yes"]))
    return Dataset(Header("skewed", attributes, 1), np.column_stack([size, labels]))


def tried(load, **options):
    return Tune(folds=2, **options).fit(load("iris")).model.settings


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("M=2, 5,10", {"2", "5", "10"}),
        ("C=0.1..0.4:4", {"0.1", "0.2", "0.3", "0.4"}),
        ("C=0.001..0.1:3:log", {"0.001", "0.01", "0.1"}),
        ("M=1..3", {"1", "2", "3"}),
        ("U=true,false", {"true", "false"}),
    ],
)
def test_lists_and_ranges_give_their_values(load, text, values):
    assert sorted(tried(load, parameters=[text])) == sorted((value,) for value in values)


def test_the_choice_is_what_cross_validating_each_setting_finds(load):
    iris = load("iris")
    tune = Tune(
        base="SMO -K RBFKernel", parameters=["C=0.1,10", "K.G=0.01..1:2:log"], metric="kappa"
    )
    fitted = tune.fit(iris)
    specs = {
        words: 'SMO -C {} -K "RBFKernel -G {}"'.format(*words) for words in fitted.model.settings
    }
    scores = [wekalike.cross_validate(spec, iris, 5).kappa for spec in specs.values()]
    assert list(fitted.model.scores) == pytest.approx(sorted(scores, reverse=True))
    assert fitted.model.member.scheme == Classifier.from_spec(next(iter(specs.values())))
    assert fitted.measures() == {"Chosen_C": 10, "Chosen_K.G": 1}


def test_a_metric_for_which_less_is_better_picks_the_least(load):
    model = Tune(base="IBk", parameters=["K=100,2"], folds=2).fit(load("cpu")).model
    assert (model.criterion, model.settings[0]) == ("root mean squared error", ("2",))


def test_a_sample_follows_its_seed_and_stays_in_range(load):
    options = {"parameters": ["C=0.01..0.4:log", "M=1..20"], "samples": 4}
    first = tried(load, **options)
    assert first == tried(load, **options) != tried(load, seed=2, **options)
    assert len(set(first)) == 4
    assert all(0.01 <= float(c) <= 0.4 and 1 <= int(m) <= 20 for c, m in first)
    assert len(tried(load, parameters=["M=1,2"], samples=9)) == 2


def test_paths_reach_members_and_words_count_by_their_place(load):
    tune = Tune(base="Vote -B ZeroR -B IBk", parameters=["B.2.K=3", "B.1=ZeroR,J48"], folds=2)
    fitted = tune.replace(metric="brier").fit(load("iris"))
    assert fitted.measures() == {"Chosen_B.2.K": 3, "Chosen_B.1": 2}


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        (["gamma=1,2"], "Did you mean kernel.gamma"),
        (["C.x=1"], "no options of its own"),
        (["C=0..1"], "must be above 0"),
        (["C=1,big"], "'big' is not a number"),
        (["C=0..1:log"], "must start above 0"),
        (["C=2..1"], "the lower first"),
        (["C=1..2:lin"], "cannot be read"),
        (["C 1 2 3"], "cannot be read"),
        (["C=1", "cost=2"], "cost twice"),
        (["C=1..2:2000", "K.G=1..2:2000"], "at most 1,000,000"),
    ],
)
def test_a_wrong_path_or_value_is_refused_before_any_training(parameters, message):
    with pytest.raises(OptionError, match=message):
        Tune(base="SMO -K RBFKernel", parameters=parameters)


def test_a_threshold_changes_the_labels_and_keeps_the_probabilities(skewed):
    fitted, plain = TuneThreshold().fit(skewed), Classifier.from_spec("Logistic").fit(skewed)
    chances, threshold = fitted.distribution(skewed), fitted.measures()["Chosen_threshold"]
    assert np.array_equal(chances, plain.distribution(skewed))
    assert threshold < 0.4
    assert np.array_equal(fitted.predict(skewed), chances[:, 1] >= threshold)
    result = wekalike.evaluate(fitted, skewed)
    assert np.array_equal(result.predicted, fitted.predict(skewed))
    assert result.score("f1") > wekalike.evaluate(plain, skewed).score("f1")


def test_wrappers_pass_on_the_threshold_and_the_chosen_values(skewed):
    inner = TuneThreshold(base=Tune(base="Logistic", parameters=["R=1,10"], folds=2), folds=2)
    outer = Classifier.from_spec("FilteredClassifier -F AllFilter").replace(base=inner)
    fitted = outer.fit(skewed)
    assert list(fitted.measures()) == ["Chosen_R", "Chosen_threshold"]
    reached = fitted.distribution(skewed)[:, 1] >= fitted.measures()["Chosen_threshold"]
    assert np.array_equal(fitted.predict(skewed), reached)


def test_a_metric_that_no_threshold_changes_is_refused():
    with pytest.raises(OptionError, match="No threshold changes the metric auc"):
        TuneThreshold(metric="auc")


def test_the_general_metric_and_label_reach_a_scheme_that_tunes(cli):
    out = cli("TuneThreshold -t labor.arff -no-cv --metric mcc --positive good -W NaiveBayes").out
    assert "Predicts good where" in out
    assert "cross-validated MCC of good" in out


def test_parameter_selection_does_not_store_its_folds(skewed):
    data = skewed.take(np.arange(2000) % len(skewed))
    scheme = CVParameterSelection(folds=len(data))
    tracemalloc.start()
    scheme.fit(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(data) ** 2  # an eighth of what the folds would take


def test_the_scikit_learn_adapter_obeys_the_threshold(skewed):
    from wekalike.sklearn import WekaClassifier

    estimator = WekaClassifier("TuneThreshold").fit(skewed.x, skewed.y)
    threshold = estimator.fitted_.measures()["Chosen_threshold"]
    reached = estimator.predict_proba(skewed.x)[:, 1] >= threshold
    assert np.array_equal(estimator.predict(skewed.x), reached)
