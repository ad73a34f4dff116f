# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.classifiers.meta.ada_boost_m1 import AdaBoostM1
from wekalike_plugins.classifiers.meta.additive_regression import AdditiveRegression
from wekalike_plugins.classifiers.meta.approximator import Approximator
from wekalike_plugins.classifiers.meta.attribute_selected_classifier import AttributeSelectedClassifier
from wekalike_plugins.classifiers.meta.auto import Auto
from wekalike_plugins.classifiers.meta.bagging import Bagging
from wekalike_plugins.classifiers.bayes.bayes_net import BayesNet
from wekalike_plugins.classifiers.meta.cv_parameter_selection import CVParameterSelection
from wekalike_plugins.classifiers.meta.classification_via_regression import ClassificationViaRegression
from wekalike_plugins.classifiers.meta.cost_sensitive_classifier import CostSensitiveClassifier
from wekalike_plugins.classifiers.trees.decision_stump import DecisionStump
from wekalike_plugins.classifiers.rules.decision_table import DecisionTable
from wekalike_plugins.classifiers.meta.encoded_classifier import EncodedClassifier
from wekalike_plugins.classifiers.meta.ensemble_selector import EnsembleSelector
from wekalike_plugins.classifiers.meta.filtered_classifier import FilteredClassifier
from wekalike_plugins.classifiers.functions.gaussian_processes import GaussianProcesses
from wekalike_plugins.classifiers.trees.gradient_boosted_trees import GradientBoostedTrees
from wekalike_plugins.classifiers.trees.hoeffding_tree import HoeffdingTree
from wekalike_plugins.classifiers.lazy.ib1 import IB1
from wekalike_plugins.classifiers.lazy.ibk import IBk
from wekalike_plugins.classifiers.trees.id3 import Id3
from wekalike_plugins.classifiers.misc.input_mapped_classifier import InputMappedClassifier
from wekalike_plugins.classifiers.meta.iterative_classifier_optimizer import IterativeClassifierOptimizer
from wekalike_plugins.classifiers.trees.j48 import J48
from wekalike_plugins.classifiers.rules.j_rip import JRip
from wekalike_plugins.classifiers.lazy.k_star import KStar
from wekalike_plugins.classifiers.trees.lmt import LMT
from wekalike_plugins.classifiers.lazy.lwl import LWL
from wekalike_plugins.classifiers.functions.lib_linear import LibLINEAR
from wekalike_plugins.classifiers.functions.lib_svm import LibSVM
from wekalike_plugins.classifiers.functions.linear_regression import LinearRegression
from wekalike_plugins.classifiers.functions.logistic import Logistic
from wekalike_plugins.classifiers.meta.logit_boost import LogitBoost
from wekalike_plugins.classifiers.trees.m5_p import M5P
from wekalike_plugins.classifiers.rules.m5_rules import M5Rules
from wekalike_plugins.classifiers.functions.multilayer_perceptron import MultilayerPerceptron as MLP
from wekalike_plugins.classifiers.meta.multi_boost_ab import MultiBoostAB
from wekalike_plugins.classifiers.meta.multi_class_classifier import MultiClassClassifier
from wekalike_plugins.classifiers.meta.multi_scheme import MultiScheme
from wekalike_plugins.classifiers.functions.multilayer_perceptron import MultilayerPerceptron
from wekalike_plugins.classifiers.bayes.naive_bayes import NaiveBayes
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial import NaiveBayesMultinomial
from wekalike_plugins.classifiers.bayes.naive_bayes_multinomial_updateable import NaiveBayesMultinomialUpdateable
from wekalike_plugins.classifiers.bayes.naive_bayes_updateable import NaiveBayesUpdateable
from wekalike_plugins.classifiers.functions.support_vector.normalized_poly_kernel import NormalizedPolyKernel
from wekalike_plugins.classifiers.rules.one_r import OneR
from wekalike_plugins.classifiers.rules.part import PART
from wekalike_plugins.classifiers.functions.support_vector.poly_kernel import PolyKernel
from wekalike_plugins.classifiers.functions.support_vector.puk import Puk
from wekalike_plugins.classifiers.functions.support_vector.rbf_kernel import RBFKernel
from wekalike_plugins.classifiers.trees.rep_tree import REPTree
from wekalike_plugins.classifiers.meta.random_committee import RandomCommittee
from wekalike_plugins.classifiers.trees.random_forest import RandomForest
from wekalike_plugins.classifiers.meta.random_sub_space import RandomSubSpace
from wekalike_plugins.classifiers.trees.random_tree import RandomTree
from wekalike_plugins.classifiers.meta.randomizable_filtered_classifier import RandomizableFilteredClassifier
from wekalike_plugins.classifiers.meta.regression_by_discretization import RegressionByDiscretization
from wekalike_plugins.classifiers.meta.rotation_forest import RotationForest
from wekalike_plugins.classifiers.functions.sgd import SGD
from wekalike_plugins.classifiers.functions.smo import SMO
from wekalike_plugins.classifiers.functions.smoreg import SMOreg
from wekalike_plugins.classifiers.misc.scikit_learn import ScikitLearn
from wekalike_plugins.classifiers.functions.simple_linear_regression import SimpleLinearRegression
from wekalike_plugins.classifiers.functions.simple_logistic import SimpleLogistic
from wekalike_plugins.classifiers.meta.stacking import Stacking
from wekalike_plugins.classifiers.meta.tune import Tune
from wekalike_plugins.classifiers.meta.tune_threshold import TuneThreshold
from wekalike_plugins.classifiers.functions.two_phase_network import TwoPhaseNetwork
from wekalike_plugins.classifiers.meta.vote import Vote
from wekalike_plugins.classifiers.functions.voted_perceptron import VotedPerceptron
from wekalike_plugins.classifiers.rules.zero_r import ZeroR

__all__ = [
    "AdaBoostM1",
    "AdditiveRegression",
    "Approximator",
    "AttributeSelectedClassifier",
    "Auto",
    "Bagging",
    "BayesNet",
    "CVParameterSelection",
    "ClassificationViaRegression",
    "CostSensitiveClassifier",
    "DecisionStump",
    "DecisionTable",
    "EncodedClassifier",
    "EnsembleSelector",
    "FilteredClassifier",
    "GaussianProcesses",
    "GradientBoostedTrees",
    "HoeffdingTree",
    "IB1",
    "IBk",
    "Id3",
    "InputMappedClassifier",
    "IterativeClassifierOptimizer",
    "J48",
    "JRip",
    "KStar",
    "LMT",
    "LWL",
    "LibLINEAR",
    "LibSVM",
    "LinearRegression",
    "Logistic",
    "LogitBoost",
    "M5P",
    "M5Rules",
    "MLP",
    "MultiBoostAB",
    "MultiClassClassifier",
    "MultiScheme",
    "MultilayerPerceptron",
    "NaiveBayes",
    "NaiveBayesMultinomial",
    "NaiveBayesMultinomialUpdateable",
    "NaiveBayesUpdateable",
    "NormalizedPolyKernel",
    "OneR",
    "PART",
    "PolyKernel",
    "Puk",
    "RBFKernel",
    "REPTree",
    "RandomCommittee",
    "RandomForest",
    "RandomSubSpace",
    "RandomTree",
    "RandomizableFilteredClassifier",
    "RegressionByDiscretization",
    "RotationForest",
    "SGD",
    "SMO",
    "SMOreg",
    "ScikitLearn",
    "SimpleLinearRegression",
    "SimpleLogistic",
    "Stacking",
    "Tune",
    "TuneThreshold",
    "TwoPhaseNetwork",
    "Vote",
    "VotedPerceptron",
    "ZeroR",
]
