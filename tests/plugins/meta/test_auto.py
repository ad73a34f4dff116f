import re
import time

import numpy as np
import pandas as pd
import pytest

from wekalike import WekalikeWarning, load_model, save_model, set_threads
from wekalike.classifiers import J48, Auto, IBk, Logistic, NaiveBayes, REPTree, ZeroR
from wekalike.data import Attribute, Dataset, Header
from wekalike.errors import DataError, OptionError
from wekalike.evaluation.metrics import choose_scorer
from wekalike.plugin import Classifier, Model
from wekalike_plugins.classifiers.meta._auto.calibration import SquaredError, sharpened
from wekalike_plugins.classifiers.meta._auto.portfolio import portfolio
from wekalike_plugins.classifiers.meta._auto.selection import Objective, greedy_weights


def table(cells, targets, labels=None):
    target = Attribute("y") if labels is None else Attribute.nominal("y", labels)
    features = (Attribute(f"x{column}") for column in range(cells.shape[1]))
    return Dataset(Header("t", (*features, target)), np.column_stack([cells, targets])).with_class(
        -1
    )


def noisy(rows, seed=0, width=3, offset=0.0):
    random = np.random.default_rng(seed)
    cells = random.normal(size=(rows, width))
    return table(cells, cells[:, 0] + cells[:, 1] + random.normal(size=rows) > offset, "ab")


def among(*candidates, **options):
    return Auto(candidates=candidates, only_given=True, **options)


def weights_of(fitted):
    return {member.name: member.weight for member in fitted.model.members}


class Faulty(Classifier):
    def train(self, data):
        raise ZeroDivisionError("a bug\nin two lines")


class FaultyOnAllRows(Classifier):
    def train(self, data):
        if len(data) == 200:
            raise MemoryError
        return Logistic().train(data)


class Silence(Model):
    def distribution(self, data):
        return np.zeros((len(data), data.header.outputs))


class Silent(Classifier):
    def train(self, data):
        return Silence()


class Slow(Classifier):
    def train(self, data):
        time.sleep(len(data) / 2500)
        return ZeroR().train(data)


def test_the_seed_fixes_the_blend_on_any_threads_and_it_survives_saving(load, tmp_path):
    data, results = load("labor"), []
    for threads in (1, 3):
        set_threads(threads)
        fitted = Auto(folds=2).fit(data)
        results.append(fitted.distribution(data))
    save_model(fitted, tmp_path / "m.model")
    loaded = load_model(tmp_path / "m.model")
    assert np.array_equal(*results)
    assert np.array_equal(loaded.distribution(data), results[0])
    assert str(loaded) == str(fitted)
    assert [entry.left_out for entry in fitted.model.leaderboard.entries if entry.left_out] == []


def test_a_numeric_class_is_predicted_better_than_by_a_forest():
    cells = np.random.default_rng(0).uniform(-1, 1, (400, 3))
    data = table(cells, np.sin(3 * cells[:, 0]) + cells[:, 1] * cells[:, 2])
    training, test = data.take(slice(120)), data.take(slice(120, None))
    fitted = Auto(folds=2).fit(training)
    blend, forest = (
        np.square(each.predict(test) - test.targets).mean()
        for each in (fitted, Classifier.from_spec("RandomForest").fit(training))
    )
    assert blend < 0.7 * forest
    assert [entry.left_out for entry in fitted.model.leaderboard.entries if entry.left_out] == []


def test_a_member_that_memorises_gets_little_weight():
    fitted = among(IBk(), Logistic()).fit(noisy(300))
    assert weights_of(fitted)["Logistic"] >= 0.8
    scores = {entry.name: entry.score for entry in fitted.model.leaderboard.entries}
    assert scores["IBk"] < 0.8


def test_the_leaderboard_has_every_candidate_and_the_model_only_those_with_weight():
    fitted = among(ZeroR(), Logistic(), ZeroR()).fit(noisy(200))
    assert "ZeroR 2" not in weights_of(fitted)
    assert re.search(
        r"Accuracy +Brier score +Weight +Seconds\n  Blend .*\n  Logistic ", str(fitted)
    )
    assert re.search(r"ZeroR 2 +0\.\d+ +0\.\d+ +- +\d\.\d\d\n  ZeroR \(baseline\)", str(fitted))


@pytest.mark.parametrize("labels", ["ab", "abc"])
def test_the_leaderboards_brier_score_is_the_metric_and_stands_once(labels):
    cells = np.random.default_rng(0).random((60, 2))
    data = table(cells, (cells[:, 0] * len(labels)).astype(int), labels)
    fitted = Auto(candidates=(NaiveBayes(),), only_given=True, metric="brier").fit(data)
    board = fitted.model.leaderboard
    for result in (board, *board.entries):
        assert result.squared_error == pytest.approx(result.score)
    assert str(fitted).count("Brier score") == 1


def test_greedy_selection_finds_the_mixture_that_cancels_errors():
    truth = np.arange(10.0)
    data = table(np.zeros((10, 1)), truth)
    objective = Objective(data, choose_scorer(data), is_asked_for=False)
    predictions = [(truth + bias)[:, None] for bias in (1, -3, 50)]
    assert greedy_weights(predictions, objective).tolist() == [0.75, 0.25, 0]


def test_timid_probabilities_are_sharpened():
    data = table(np.zeros((10, 1)), [0] * 9 + [1], "ab")
    timid = np.tile([0.75, 0.25], (10, 1))
    assert SquaredError(data).best_power(timid) == 2
    assert sharpened(timid, 2)[0].tolist() == [0.9, 0.1]
    assert sharpened(np.full((1, 500), 0.002), 4).sum() == pytest.approx(1)


def test_a_metric_of_labels_gets_its_threshold():
    training, test = noisy(600, offset=2.5), noisy(3000, seed=1, offset=2.5)
    plain, tuned = (among(Logistic(), NaiveBayes(), metric=m).fit(training) for m in (None, "f1"))
    assert "F1 of b" in str(tuned)
    assert "Predicts b from a probability of 0." in str(tuned)
    assert tuned.predict(test).sum() > plain.predict(test).sum()


@pytest.mark.parametrize(
    ("scheme", "cause"), [(Faulty(), "failed: a bug$"), (FaultyOnAllRows(), "failed: MemoryError")]
)
def test_a_member_that_fails_costs_only_itself(scheme, cause):
    data = noisy(200)
    with pytest.warns(WekalikeWarning, match=cause):
        fitted = among(scheme, J48()).fit(data)
    assert np.array_equal(fitted.distribution(data), among(J48()).fit(data).distribution(data))
    assert f"{type(scheme).__name__} failed" in str(fitted)


def test_it_is_an_error_if_every_candidate_fails():
    with pytest.raises(DataError, match=r"No candidate could learn\. Faulty failed: a bug"):
        among(Faulty()).fit(noisy(50))


def test_unclassified_rows_get_the_baselines_answer():
    data = noisy(50)
    assert among(Silent()).fit(data).distribution(data) == pytest.approx(
        ZeroR().fit(data).distribution(data)
    )


def test_a_budget_skips_what_would_not_fit():
    with pytest.warns(WekalikeWarning, match="Slow, which did not fit into the budget"):
        fitted = among(Logistic(), Slow(), budget=0.5).fit(noisy(1000))
    assert "Logistic" in weights_of(fitted)


@pytest.mark.parametrize("labels", [None, "ab"])
def test_nothing_quadratic_is_tried_on_large_data(labels):
    data = noisy(25_000)
    large = table(data.x, data.targets, labels)
    tried = {type(each.scheme).__name__ for each in portfolio(large, 1)}
    assert {"RandomForest", "GradientBoostedTrees", "MultilayerPerceptron"} <= tried
    assert not tried & {"IBk", "SMO", "SMOreg"}
    assert any(each.is_quadratic for each in portfolio(large.take(slice(500)), 1))


def test_large_data_runs_fewer_folds_unless_they_are_asked_for():
    data = noisy(8000)
    assert "from 2 of 5 folds" in str(among(NaiveBayes()).fit(data))
    assert "from 5 folds" in str(among(NaiveBayes(), folds=5).fit(data))


def test_boosting_runs_on_all_rows_for_the_rounds_that_the_folds_chose():
    fitted = Auto(folds=2).fit(noisy(2100, width=2))
    specs = [each.spec for each in fitted.model.leaderboard.entries if "Boosted" in each.name]
    boosters = [Classifier.from_spec(spec) for spec in specs]
    assert len(boosters) == 3
    assert all(each.validation_percent == 0 and each.iterations < 400 for each in boosters)


def test_a_handful_of_rows_gets_a_forest(load):
    fitted = Auto().fit(load("iris").take(slice(None, None, 20)))
    assert weights_of(fitted) == {"RandomForest": 1}
    assert "Nothing was compared" in str(fitted)


def test_rows_without_weight_have_no_say():
    data = noisy(120)
    scheme = among(REPTree(), Logistic())
    padded = data.with_weights((np.arange(120) < 80).astype(float))
    assert np.array_equal(
        scheme.fit(padded).distribution(data), scheme.fit(data.take(slice(80))).distribution(data)
    )


def test_weights_that_add_up_to_one_are_scaled():
    data, scheme = noisy(128), among(REPTree(), Logistic())
    shares = scheme.fit(data.with_weights(np.full(128, 1 / 128)))
    assert np.array_equal(shares.distribution(data), scheme.fit(data).distribution(data))


def test_only_needs_a_candidate():
    with pytest.raises(OptionError, match="Name a candidate with -B"):
        Auto(only_given=True)


def customers(rows, seed):
    random = np.random.default_rng(seed)
    left = random.random(rows) < 0.4
    return pd.DataFrame(
        {
            "Customer ID": [f"C{seed}{number:04}" for number in range(rows)],
            "Charge": [f"${value:,.2f}" for value in random.normal(1500 + 600 * left, 150)],
            "Joined": [f"2024-03-{day:02}" for day in random.integers(1, 29, rows)],
            "Churned": np.where(left, "yes", "no"),
        }
    )


def test_roles_are_inferred():
    fitted, new = among(Logistic(), J48()).fit(customers(100, 1)), customers(100, 2)
    assert "Roles: --id 'Customer ID'" in str(fitted)
    labels = fitted.predict_labels(new[["Charge", "Joined"]])
    assert (labels == new["Churned"]).mean() > 0.9
