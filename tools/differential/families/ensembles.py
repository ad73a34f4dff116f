"""ZeroR and the ensembles."""

from tools.differential import Draw, classifier


@classifier("weka.classifiers.rules.ZeroR")
def zero_r(draw: Draw) -> list[str]:
    return draw.maybe("-batch-size", 7, chance=0.1)


def _size_and_seed(draw: Draw) -> list[str]:
    return [*draw.option("-I", 1, 2, 3, 5), *draw.maybe("-S", 0, 5, -9)]


@classifier("weka.classifiers.meta.Bagging")
def bagging(draw: Draw) -> list[str]:
    flags = ["-O", "-print", "-represent-copies-using-weights"]
    if draw.data.class_kind == "nominal":  # For a number, WEKA prints zeros that mean nothing.
        flags.append("-output-out-of-bag-complexity-statistics")
    return [*_size_and_seed(draw), *draw.maybe("-P", 50, 80), *draw.flags(*flags), *draw.base()]


@classifier("weka.classifiers.meta.RandomSubSpace")
def random_sub_space(draw: Draw) -> list[str]:
    return [*_size_and_seed(draw), *draw.maybe("-P", 0.3, 0.8, 1, 2, 20), *draw.base()]


@classifier("weka.classifiers.meta.RandomCommittee")
def random_committee(draw: Draw) -> list[str]:
    return [*_size_and_seed(draw), *(draw.base() if draw.random() < 0.7 else [])]


@classifier("weka.classifiers.meta.AdaBoostM1", classes=["nominal"])
def ada_boost(draw: Draw) -> list[str]:
    options = [*draw.maybe("-P", 60, 90), *draw.flags("-Q", "-resume")]
    return [*_size_and_seed(draw), *options, *draw.base()]
