# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.classifiers.meta.ada_boost_m1 import AdaBoostM1
from wekalike_plugins.classifiers.meta.approximator import Approximator
from wekalike_plugins.classifiers.meta.attribute_selected_classifier import AttributeSelectedClassifier
from wekalike_plugins.classifiers.meta.bagging import Bagging
from wekalike_plugins.classifiers.meta.cv_parameter_selection import CVParameterSelection
from wekalike_plugins.classifiers.meta.cost_sensitive_classifier import CostSensitiveClassifier
from wekalike_plugins.classifiers.trees.decision_stump import DecisionStump
from wekalike_plugins.classifiers.meta.ensemble_selector import EnsembleSelector
from wekalike_plugins.classifiers.meta.filtered_classifier import FilteredClassifier
from wekalike_plugins.classifiers.lazy.ibk import IBk
from wekalike_plugins.classifiers.misc.input_mapped_classifier import InputMappedClassifier
from wekalike_plugins.classifiers.trees.j48 import J48
from wekalike_plugins.classifiers.rules.j_rip import JRip
from wekalike_plugins.classifiers.trees.lmt import LMT
from wekalike_plugins.classifiers.functions.linear_regression import LinearRegression
from wekalike_plugins.classifiers.functions.logistic import Logistic
from wekalike_plugins.classifiers.meta.logit_boost import LogitBoost
from wekalike_plugins.classifiers.functions.multilayer_perceptron import MultilayerPerceptron as MLP
from wekalike_plugins.classifiers.functions.multilayer_perceptron import MultilayerPerceptron
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayes
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial import NaiveBayesMultinomial
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial_updateable import NaiveBayesMultinomialUpdateable
from wekalike_plugins.classifiers.bayes.naive_bayes_updateable import NaiveBayesUpdateable
from wekalike_plugins.classifiers.rules.one_r import OneR
from wekalike_plugins.classifiers.rules.part import PART
from wekalike_plugins.classifiers.trees.rep_tree import REPTree
from wekalike_plugins.classifiers.meta.random_committee import RandomCommittee
from wekalike_plugins.classifiers.trees.random_forest import RandomForest
from wekalike_plugins.classifiers.meta.random_sub_space import RandomSubSpace
from wekalike_plugins.classifiers.trees.random_tree import RandomTree
from wekalike_plugins.classifiers.functions.smo import SMO
from wekalike_plugins.classifiers.misc.scikit_learn import ScikitLearn
from wekalike_plugins.classifiers.functions.simple_logistic import SimpleLogistic
from wekalike_plugins.classifiers.meta.stacking import Stacking
from wekalike_plugins.classifiers.functions.two_phase_network import TwoPhaseNetwork
from wekalike_plugins.classifiers.meta.vote import Vote
from wekalike_plugins.classifiers.rules.zero_r import ZeroR

__all__ = [
    "AdaBoostM1",
    "Approximator",
    "AttributeSelectedClassifier",
    "Bagging",
    "CVParameterSelection",
    "CostSensitiveClassifier",
    "DecisionStump",
    "EnsembleSelector",
    "FilteredClassifier",
    "IBk",
    "InputMappedClassifier",
    "J48",
    "JRip",
    "LMT",
    "LinearRegression",
    "Logistic",
    "LogitBoost",
    "MLP",
    "MultilayerPerceptron",
    "NaiveBayes",
    "NaiveBayesMultinomial",
    "NaiveBayesMultinomialUpdateable",
    "NaiveBayesUpdateable",
    "OneR",
    "PART",
    "REPTree",
    "RandomCommittee",
    "RandomForest",
    "RandomSubSpace",
    "RandomTree",
    "SMO",
    "ScikitLearn",
    "SimpleLogistic",
    "Stacking",
    "TwoPhaseNetwork",
    "Vote",
    "ZeroR",
]
