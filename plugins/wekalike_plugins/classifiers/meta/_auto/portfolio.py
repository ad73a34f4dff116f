"""The learners that Auto tries, and the sizes of data that each is affordable on."""

from typing import NamedTuple

from wekalike.plugin import Classifier, Dataset
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayes
from wekalike_plugins.classifiers.functions.linear_regression import LinearRegression
from wekalike_plugins.classifiers.functions.logistic import Logistic
from wekalike_plugins.classifiers.functions.multilayer_perceptron import MultilayerPerceptron
from wekalike_plugins.classifiers.functions.smo import SMO
from wekalike_plugins.classifiers.functions.support_vector.rbf_kernel import RBFKernel
from wekalike_plugins.classifiers.lazy.ibk import IBk
from wekalike_plugins.classifiers.meta.ada_boost_m1 import AdaBoostM1
from wekalike_plugins.classifiers.trees.j48 import J48
from wekalike_plugins.classifiers.trees.random_forest import RandomForest


class Candidate(NamedTuple):
    name: str
    scheme: Classifier
    is_quadratic: bool = False


def portfolio(data: Dataset, seed: int) -> list[Candidate]:
    inputs = max(1, sum(max(1, len(each.labels)) for each in data.header.features))
    found = [
        Candidate("RandomForest", RandomForest(seed=seed)),
        Candidate("MultilayerPerceptron", MultilayerPerceptron(epochs=100, hidden_layers="12")),
        Candidate("IBk", IBk(neighbours=5, inverse_weighting=True), is_quadratic=True),
    ]
    if data.header.classes:
        kernel = RBFKernel(gamma=0.5 / inputs)
        found += [
            Candidate("Logistic", Logistic(ridge=1, max_iterations=50)),
            Candidate("NaiveBayes", NaiveBayes()),
            Candidate("AdaBoostM1", AdaBoostM1(iterations=30, base=J48(), seed=seed)),
            Candidate("SMO", SMO(cost=4, scaling=1, calibrate=True, kernel=kernel), True),
        ]
    else:
        found.append(Candidate("LinearRegression", LinearRegression(selection=1, ridge=1)))
    return [each for each in found if len(data) <= 5000 or not each.is_quadratic]
