import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import wekalike
from wekalike.classifiers import J48, Bagging
from wekalike.sklearn import WekaClassifier, WekaRegressor

BY_ROW = "LMT and REPTree draw inner folds by row, so shuffled copies of the rows change them."


def expected_failures(estimator):
    if estimator.scheme in ("J48", "NaiveBayesMultinomial"):
        return {}
    return {
        f"check_sample_weight_equivalence_on_{form}_data": BY_ROW for form in ("dense", "sparse")
    }


@parametrize_with_checks(
    [
        WekaClassifier(),
        WekaClassifier("LMT"),
        WekaClassifier("NaiveBayesMultinomial"),
        WekaRegressor(),
    ],
    expected_failed_checks=expected_failures,
)
def test_estimator_checks(estimator, check):
    check(estimator)


def split(data):
    frame = wekalike.to_pandas(data)
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@pytest.mark.parametrize("scheme", ["J48", "LMT", "Bagging -I 3"])
def test_a_frame_gives_the_librarys_model(load, scheme):
    data = load("labor")
    x, y = split(data)
    fitted = wekalike.Classifier.from_spec(scheme).fit(data)
    estimator = WekaClassifier(scheme).fit(x, y)
    assert str(estimator.fitted_) == str(fitted)
    assert np.array_equal(estimator.predict_proba(x), fitted.distribution(data))
    assert estimator.predict(x).tolist() == fitted.predict_labels(data).tolist()


def test_probabilities_follow_classes_whatever_the_order_of_categories():
    x = pd.DataFrame({"class": [0.0, 0, 0, 1, 1, 1]})
    y = pd.Series(pd.Categorical(list("zzzaaa"), ["z", "unused", "a"]))
    estimator = WekaClassifier("J48 -A").fit(x, y)
    assert estimator.classes_.tolist() == ["a", "z"]
    np.testing.assert_allclose(estimator.predict_proba(x)[0], [0.2, 0.8])
    assert WekaClassifier("ZeroR").fit(x, y).predict(x)[0] == "z"


def test_text_columns_are_labels_and_an_unseen_one_is_missing():
    x = pd.DataFrame({"town": ["Oslo", "Oslo", "Oslo", "Rome", "Rome", None]})
    estimator = WekaClassifier().fit(x, ["cold"] * 3 + ["warm"] * 3)
    chances = estimator.predict_proba(pd.DataFrame({"town": ["Lima", None, "Rome"]}))
    assert chances[0].tolist() == chances[1].tolist() != chances[2].tolist()


def test_text_columns_are_documents_for_a_word_vector():
    x = pd.DataFrame({"review": ["good fun", "very good", "bad plot", "so bad"]})
    scheme = "FilteredClassifier -F StringToWordVector -W NaiveBayesMultinomial"
    estimator = WekaClassifier(scheme).fit(x, [1, 1, 0, 0])
    assert estimator.predict(pd.DataFrame({"review": ["bad fun bad", "good"]})).tolist() == [0, 1]


def test_probabilities_stay_between_0_and_1(load):
    x, y = split(load("soybean").take(slice(0, None, 4)))
    chances = WekaClassifier("RandomTree").fit(x, y).predict_proba(x)
    assert 0 <= chances.min() <= chances.max() <= 1


def test_sample_weights_reach_the_scheme():
    x, weights = np.zeros((3, 1)), [1, 1, 6]
    assert WekaRegressor("ZeroR").fit(x, [0, 0, 8], weights).predict(x)[0] == 6
    assert WekaClassifier().fit(x, list("aab"), sample_weight=weights).predict(x)[0] == "b"


@pytest.mark.parametrize(
    ("weights", "copies"),
    [([2, 0, 1, 3], [2, 0, 1, 3]), ([0.1] * 4, [1] * 4), ([4e9, 1, 2e9, 2e9], [2, 0, 1, 1])],
)
def test_a_scheme_without_weights_gets_repeated_rows(load, weights, copies):
    x, y = wekalike.to_numpy(load("iris").take(slice(30, 70)))
    weighted = WekaClassifier("LMT").fit(x, y, weights * 10)
    repeated = WekaClassifier("LMT").fit(x.repeat(copies * 10, axis=0), y.repeat(copies * 10))
    assert np.array_equal(weighted.predict_proba(x), repeated.predict_proba(x))


def test_weights_that_add_up_to_one_are_shares(load):
    x, y = wekalike.to_numpy(load("iris"))
    assert AdaBoostClassifier(WekaClassifier(), n_estimators=5).fit(x, y).score(x, y) == 1


def test_grid_search_over_nested_options_in_a_pipeline(load):
    x, y = split(load("credit-g").take(slice(150)))
    scaler = make_column_transformer((StandardScaler(), ["age"]), remainder="passthrough")
    pipeline = make_pipeline(scaler, WekaClassifier(Bagging(iterations=2)))
    grid = {"wekaclassifier__scheme__base": ["J48"]}
    grid["wekaclassifier__scheme__base__min_weight"] = np.array([7, 9])
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(x, y)
    fitted = search.best_estimator_[-1].fitted_
    assert fitted.scheme.base in (J48(min_weight=7), J48(min_weight=9))
    assert {feature.kind.value for feature in fitted.header.features} == {"numeric", "nominal"}


def test_options_are_parameters():
    estimator = WekaClassifier("Bagging -W J48 -- -M 4")
    assert estimator.get_params()["scheme__base__min_weight"] == 4
    assert clone(estimator).scheme == "Bagging -W J48 -- -M 4"
    assert estimator.set_params(scheme="J48", scheme__min_weight=3).scheme == J48(min_weight=3)
    with pytest.raises(ValueError, match=r"scheme__min_wieght: .*Did you mean min_weight"):
        estimator.set_params(scheme__min_wieght=3)


@pytest.mark.parametrize(
    ("estimator", "x", "y", "message"),
    [
        (WekaClassifier("J49"), [[1], [2]], [0, 1], "Did you mean J48"),
        (WekaClassifier(J48), [[1], [2]], [0, 1], "neither a classifier nor"),
        (WekaRegressor("J48"), [[1], [2]], [0, 1], "cannot handle the numeric class"),
        (WekaClassifier(), [[1], [2]], ["a", None], "no class"),
        (WekaClassifier(), pd.DataFrame({"a": [1, np.inf]}), [0, 1], "'a' contains infinity"),
    ],
)
def test_bad_input_is_explained(estimator, x, y, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(x, y)


@pytest.mark.parametrize("weight", [1 / 300, 0.02, 1e-200])
def test_small_weights_count_by_their_ratios(load, weight):
    x, y = wekalike.to_numpy(load("iris"))
    weighted = WekaClassifier().fit(x, y, np.full(len(y), weight))
    assert str(weighted.fitted_) == str(WekaClassifier().fit(x, y).fitted_)


@pytest.mark.parametrize("scheme", ["RandomForest -I 2", "Vote -B RandomTree"])
def test_random_state_replaces_the_seeds(load, scheme):
    x, y = wekalike.to_numpy(load("iris"))

    def chances(state):
        return WekaClassifier(scheme, random_state=state).fit(x, y).predict_proba(x + 0.3).tolist()

    assert chances(None) == chances(1) != chances(7)
    assert chances(np.random.RandomState(3)) == chances(np.random.RandomState(3))


def test_numpys_strings_are_labels():
    texts = np.array(["a", "b"] * 4, dtype=np.dtypes.StringDType())
    assert WekaClassifier().fit(texts[:, None], texts).score(texts[:, None], list(texts)) == 1


def test_dummies_that_are_filled_in_with_0_match():
    towns = pd.Series(["Bern", "Graz", "Lund"] * 4)
    x = pd.get_dummies(towns)
    new = pd.get_dummies(towns[2:3]).reindex(columns=x.columns, fill_value=0)
    assert WekaClassifier().fit(x, towns).predict(new).tolist() == ["Lund"]
