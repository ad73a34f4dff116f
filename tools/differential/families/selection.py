"""Attribute selection: from the command line, as a filter and as a classifier."""

from collections.abc import Callable
from typing import Any

from tools.differential import Draw, classifier, command
from tools.differential.families.filters import Options, filter_command
from wekalike.options.words import join_options

_PACKAGE = "weka.attributeSelection."
_COUNTING: dict[str, Any] = {"classes": ["nominal"], "unlabelled": False, "weights": False}


def _ranker(draw: Draw) -> str:
    limits = [*draw.maybe("-N", 0, 1, 2, 30), *draw.maybe("-T", 0, 0.02)]
    return join_options([_PACKAGE + "Ranker", *limits, *draw.maybe("-P", 1, "2,1", chance=0.2)])


def _subset_search(draw: Draw) -> str:
    start = draw.maybe("-P", 1, "2,1", "2-last", chance=0.25)
    if draw.random() < 0.6:
        steps = [*draw.maybe("-D", 0, 2, chance=0.6), *draw.maybe("-N", 1, 3, 8)]
        return join_options([_PACKAGE + "BestFirst", *start, *steps, *draw.maybe("-S", 0, 3)])
    # WEKA ranks -B -R upside down.
    way = draw.choice([[], ["-B"], ["-C"], ["-R", *draw.maybe("-N", 1), *draw.maybe("-T", 0.2)]])
    return join_options([_PACKAGE + "GreedyStepwise", *start, *way])


def _evaluator(
    name: str, search: Callable[[Draw], str], **traits: Any
) -> Callable[[Options], Options]:
    def register(options: Options) -> Options:
        def words(draw: Draw) -> list[str]:
            folds = [*draw.maybe("-x", 2, 3, chance=0.3), *draw.maybe("-n", 4, chance=0.2)]
            return ["-i", draw.data.path, *folds, "-s", search(draw), *options(draw)]

        command(_PACKAGE + name, **traits)(words)
        return options

    return register


@_evaluator("GainRatioAttributeEval", _ranker, **_COUNTING)
@_evaluator("SymmetricalUncertAttributeEval", _ranker, **_COUNTING)
def separate_missing(draw: Draw) -> list[str]:
    return draw.flags("-M")


@_evaluator("InfoGainAttributeEval", _ranker, classes=["nominal"], weights=False)
def info_gain(draw: Draw) -> list[str]:
    return draw.flags("-M", "-B")


# WEKA overlooks the zeros of sparse rows when it scales.
@_evaluator("ReliefFAttributeEval", _ranker, weights=False, sparse=False)
def relief(draw: Draw) -> list[str]:
    sample = [*draw.maybe("-M", 10, 50), *draw.maybe("-D", 5), *draw.maybe("-K", 1, 3, 25)]
    return [*sample, *draw.flags("-W"), *draw.maybe("-A", 1, 4, chance=0.2)]


@_evaluator("CfsSubsetEval", _subset_search, weights=False)
def cfs(draw: Draw) -> list[str]:
    return draw.flags("-M", "-L", "-Z")


@_evaluator("CorrelationAttributeEval", _ranker, classes=["nominal"])
def correlation(draw: Draw) -> list[str]:
    return draw.flags("-D")


@_evaluator("OneRAttributeEval", _ranker, **_COUNTING)
def one_r(draw: Draw) -> list[str]:
    folds = [*draw.maybe("-F", 1, 3), *draw.maybe("-S", 5)]
    return [*draw.flags("-D"), *folds, *draw.maybe("-B", 1, 10)]


@_evaluator("ClassifierAttributeEval", _ranker, unlabelled=False)
def classifier_attribute(draw: Draw) -> list[str]:
    return [*draw.flags("-L"), *wrapper(draw)]


@_evaluator("ClassifierSubsetEval", _subset_search, unlabelled=False)
def classifier_subset(draw: Draw) -> list[str]:
    split = [
        "-percentage-split",
        *draw.maybe("-P", 50, 66),
        *draw.maybe("-S", 3),
        *draw.flags("-T"),
    ]
    tests = draw.choice([["-T"], ["-H", draw.data.second_path], split])
    return [*tests, *_measure(draw), "-B", *draw.base()[1:]]


@_evaluator("WrapperSubsetEval", _subset_search, unlabelled=False)
def wrapper(draw: Draw) -> list[str]:
    measure = _measure(draw)
    repeats = [*draw.option("-F", 2, 3), *draw.maybe("-T", -1, 0.1), *draw.maybe("-R", 6)]
    return [*measure, *repeats, "-B", *draw.base()[1:]]


def _measure(draw: Draw) -> list[str]:
    if draw.data.class_kind == "nominal":
        # Not f-meas, which WEKA scores NaN whenever a class is never predicted.
        measure = draw.maybe("-E", "acc", "rmse", "mae", "auc", "auprc", chance=0.7)
        return measure + draw.maybe("-IRClass", 1, "c1", chance=0.3)
    return draw.maybe("-E", "mae", "corr-coeff", chance=0.6)


def _evaluator_and_search(draw: Draw) -> list[str]:
    if draw.data.class_kind == "nominal" and draw.random() < 0.5:
        evaluator, search = [_PACKAGE + "InfoGainAttributeEval", *info_gain(draw)], _ranker(draw)
    else:
        evaluator, search = [_PACKAGE + "CfsSubsetEval", *cfs(draw)], _subset_search(draw)
    return ["-E", join_options(evaluator), "-S", search]


filter_command(
    "weka.filters.supervised.attribute.AttributeSelection", nestable=False, weights=False
)(_evaluator_and_search)


@classifier("weka.classifiers.meta.AttributeSelectedClassifier", as_member=False)
def attribute_selected_classifier(draw: Draw) -> list[str]:
    return [*_evaluator_and_search(draw), *draw.base()]
