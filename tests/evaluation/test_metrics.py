import functools
import math

import numpy as np
import pytest
from sklearn import metrics as sk

import wekalike
from wekalike import Attribute, Dataset, Header, OptionError
from wekalike.evaluation.metrics import METRICS, choose_scorer, find_metric


def classes(targets, labels="ab", weights=None):
    attribute = Attribute.nominal("class", labels) if labels else Attribute("class")
    return Dataset(Header("made", (attribute,), 0), np.array(targets, float)[:, None], weights)


def sample(size):
    random = np.random.default_rng(size)
    chances = random.integers(1, 9, (300, size)) * np.linspace(2, 1, size)  # many ties
    chances /= chances.sum(axis=1, keepdims=True)
    targets = np.array([random.choice(size, p=row) for row in chances])
    return classes(targets, "abc"[:size], random.uniform(0.5, 3, 300)), chances


OF_LABELS = {
    "accuracy": sk.accuracy_score,
    "error": sk.zero_one_loss,
    "balanced-accuracy": sk.balanced_accuracy_score,
    "kappa": sk.cohen_kappa_score,
}
OF_ONE_LABEL = {
    "precision": sk.precision_score,
    "recall": sk.recall_score,
    "f1": sk.f1_score,
    "mcc": sk.matthews_corrcoef,
    "auc": sk.roc_auc_score,
    "pr-auc": sk.average_precision_score,
}


def brier_by_label(actual, chances, **weights):
    """Before version 1.7, scikit-learn scores only one label at a time."""
    scores = [
        sk.brier_score_loss(actual == at, each, **weights) for at, each in enumerate(chances.T)
    ]
    return scores[1] if len(scores) == 2 else sum(scores)


@pytest.mark.parametrize("size", [2, 3])
def test_metrics_of_all_labels_agree_with_scikit_learn(size):
    data, chances = sample(size)
    cases = [(name, peer, chances.argmax(axis=1)) for name, peer in OF_LABELS.items()]
    cases += [("log-loss", sk.log_loss, chances), ("brier", brier_by_label, chances)]
    for name, peer, output in cases:
        ours = choose_scorer(data, name)(data.targets, data.weights, chances)
        assert ours == pytest.approx(peer(data.y, output, sample_weight=data.weights)), name


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("name", OF_ONE_LABEL)
def test_metrics_of_one_label_agree_with_scikit_learn(name, size):
    data, chances = sample(size)
    peer = functools.partial(OF_ONE_LABEL[name], sample_weight=data.weights)
    theirs = [
        peer(data.y == at, chances[:, at] if "auc" in name else chances.argmax(axis=1) == at)
        for at in range(size)
    ]
    scorers = [choose_scorer(data, name, label) for label in (*data.header.classes, None)]
    *ours, by_default = (scorer(data.targets, data.weights, chances) for scorer in scorers)
    assert ours == pytest.approx(theirs)
    mean = np.average(theirs, weights=np.bincount(data.y, data.weights))
    assert by_default == pytest.approx(theirs[1] if size == 2 else mean)


def test_metrics_of_numbers_agree_with_scikit_learn():
    actual, noise, weights = np.random.default_rng(1).uniform(1, 2, (3, 50))
    data, predicted = classes(actual, None, weights), actual + noise
    covariance = np.cov(actual, predicted, aweights=weights)
    expected = {
        "mae": sk.mean_absolute_error(actual, predicted, sample_weight=weights),
        "rmse": sk.root_mean_squared_error(actual, predicted, sample_weight=weights),
        "correlation": covariance[0, 1] / math.sqrt(covariance[0, 0] * covariance[1, 1]),
    }
    ours = {n: choose_scorer(data, n)(actual, weights, predicted[:, None]) for n in expected}
    assert ours == pytest.approx(expected)


def test_metrics_agree_with_the_report():
    result = wekalike.cross_validate("NaiveBayes", wekalike.load_dataset("iris"), 3)
    assert result.score("accuracy") == result.accuracy
    assert result.score("kappa") == pytest.approx(result.kappa)
    assert result.score("rmse") == pytest.approx(result.root_mean_squared_error)
    assert result.score("pr-auc", result.header.classes[1]) == result.prc_areas[1]


def test_rows_without_a_class_are_ignored_and_unclassified_rows_are_wrong():
    data = classes([0, 1, 1, np.nan])
    chances = np.array([[1, 0], [0, 1], [0, 0], [1, 0]], float)
    assert choose_scorer(data, "accuracy")(data.targets, data.weights, chances) == 2 / 3
    assert choose_scorer(data, "recall", "b")(data.targets, data.weights, chances) == 0.5


def test_a_label_that_is_never_predicted_scores_zero():
    data, chances = classes([0, 0, 1]), np.array([[1.0, 0]] * 3)
    for name in ("precision", "recall", "f1", "mcc", "kappa"):
        assert choose_scorer(data, name)(data.targets, data.weights, chances) == 0


@pytest.mark.parametrize(
    ("targets", "labels", "shown"),
    [
        ([0, 0, 1], "ab", "accuracy"),
        ([0, 1, 1, 1, 1], "ab", "ROC area of a"),
        ([0] * 9 + [1] * 9 + [2], "abc", "balanced accuracy"),
        ([0, 1, 0, 1], "abc", "accuracy"),
        ([0.5, 2], None, "root mean squared error"),
    ],
)
def test_the_default_metric_fits_the_class(targets, labels, shown):
    assert str(choose_scorer(classes(targets, labels))) == shown


def test_names_are_found_in_any_spelling():
    assert find_metric("Log_Loss") is METRICS["log-loss"]
    assert find_metric("roc_auc") is METRICS["auc"]


@pytest.mark.parametrize(
    ("labels", "metric", "positive", "message"),
    [
        ("ab", "acuracy", None, "Did you mean accuracy"),
        ("ab", "correlation", None, "does not suit the nominal class"),
        (None, "f1", None, "Use one of: mae, rmse, correlation"),
        ("ab", "f1", "c", "Use one of: a, b"),
        (None, "mae", "a", "no label is positive"),
    ],
)
def test_a_metric_or_label_that_does_not_fit_is_refused(labels, metric, positive, message):
    with pytest.raises(OptionError, match=message):
        choose_scorer(classes([0, 1], labels), metric, positive)
