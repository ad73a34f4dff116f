# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.classifiers.meta.ada_boost_m1 import AdaBoostM1
from wekalike_plugins.classifiers.meta.approximator import Approximator
from wekalike_plugins.classifiers.meta.bagging import Bagging
from wekalike_plugins.classifiers.lazy.ibk import IBk
from wekalike_plugins.classifiers.functions.multilayer_perceptron import MultilayerPerceptron as MLP
from wekalike_plugins.classifiers.functions.multilayer_perceptron import MultilayerPerceptron
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayes
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial import NaiveBayesMultinomial
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial_updateable import NaiveBayesMultinomialUpdateable
from wekalike_plugins.classifiers.bayes.naive_bayes_updateable import NaiveBayesUpdateable
from wekalike_plugins.classifiers.rules.one_r import OneR
from wekalike_plugins.classifiers.meta.random_committee import RandomCommittee
from wekalike_plugins.classifiers.meta.random_sub_space import RandomSubSpace
from wekalike_plugins.classifiers.misc.scikit_learn import ScikitLearn
from wekalike_plugins.classifiers.functions.two_phase_network import TwoPhaseNetwork
from wekalike_plugins.classifiers.rules.zero_r import ZeroR

__all__ = [
    "AdaBoostM1",
    "Approximator",
    "Bagging",
    "IBk",
    "MLP",
    "MultilayerPerceptron",
    "NaiveBayes",
    "NaiveBayesMultinomial",
    "NaiveBayesMultinomialUpdateable",
    "NaiveBayesUpdateable",
    "OneR",
    "RandomCommittee",
    "RandomSubSpace",
    "ScikitLearn",
    "TwoPhaseNetwork",
    "ZeroR",
]
