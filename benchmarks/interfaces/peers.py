"""The estimators that do a scheme's job in other libraries."""

import contextlib
import importlib
from collections.abc import Iterator
from typing import Any

LIBRARIES = ("sklearn", "sklearnex")
OPTIONS = {"SMO": "-K RBFKernel", "SMOreg": "-K RBFKernel", "MultilayerPerceptron": "-N 20 -H 12"}
"""Ours, where the peer is compared with other options than the defaults."""
MOST_ROWS = dict.fromkeys(
    ["SMO", "SMOreg", "LibSVM", "GaussianProcesses", "KStar", "LWL", "HierarchicalClusterer"], 3_000
)
"""For the methods whose time grows with the square of the rows."""

_FOREST = {"n_estimators": 100, "random_state": 1}
_NETWORK = {"hidden_layer_sizes": (12,), "max_iter": 20, "activation": "logistic", "solver": "sgd"}
# The classifier or transformer, the regressor, and their settings.
_PEERS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "AdaBoostM1": ("ensemble.AdaBoostClassifier", "", {"n_estimators": 10}),
    "Bagging": ("ensemble.BaggingClassifier", "ensemble.BaggingRegressor", {}),
    "DecisionStump": (
        "tree.DecisionTreeClassifier",
        "tree.DecisionTreeRegressor",
        {"max_depth": 1},
    ),
    "IBk": ("neighbors.KNeighborsClassifier", "neighbors.KNeighborsRegressor", {"n_neighbors": 1}),
    "J48": ("tree.DecisionTreeClassifier", "", {"criterion": "entropy", "min_samples_leaf": 2}),
    "LinearRegression": ("", "linear_model.LinearRegression", {}),
    "Logistic": ("linear_model.LogisticRegression", "", {"C": 1e8, "max_iter": 1000}),
    "MultilayerPerceptron": (
        "neural_network.MLPClassifier",
        "neural_network.MLPRegressor",
        _NETWORK,
    ),
    "NaiveBayes": ("naive_bayes.GaussianNB", "", {}),
    "NaiveBayesMultinomial": ("naive_bayes.MultinomialNB", "", {}),
    "RandomForest": ("ensemble.RandomForestClassifier", "ensemble.RandomForestRegressor", _FOREST),
    "REPTree": (
        "tree.DecisionTreeClassifier",
        "tree.DecisionTreeRegressor",
        {"min_samples_leaf": 2},
    ),
    "SMO": ("svm.SVC", "", {"gamma": 0.01}),
    "SMOreg": ("", "svm.SVR", {"gamma": 0.01, "epsilon": 0.001}),
    "ZeroR": ("dummy.DummyClassifier", "dummy.DummyRegressor", {}),
    "Normalize": ("preprocessing.MinMaxScaler", "preprocessing.MinMaxScaler", {}),
    "ReplaceMissingValues": ("impute.SimpleImputer", "impute.SimpleImputer", {}),
    "Standardize": ("preprocessing.StandardScaler", "preprocessing.StandardScaler", {}),
}


def estimators(scheme: str, *, has_numeric_class: bool) -> Iterator[tuple[str, Any]]:
    """Each installed library's unfitted estimator, with the library's name."""
    *paths, settings = _PEERS.get(scheme, ("", "", {}))
    module, _, name = paths[has_numeric_class].rpartition(".")
    for library in LIBRARIES if name else ():
        with contextlib.suppress(ImportError, AttributeError):
            estimator = getattr(importlib.import_module(f"{library}.{module}"), name)(**settings)
            if "n_jobs" in estimator.get_params():
                estimator.set_params(n_jobs=1)
            yield library, estimator
