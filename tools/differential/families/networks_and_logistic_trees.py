"""MultilayerPerceptron, SimpleLogistic and LMT."""

from tools.differential import Draw, classifier
from tools.differential.families.baselines import fill_classes


@classifier("weka.classifiers.functions.MultilayerPerceptron")
def multilayer_perceptron(draw: Draw) -> list[str]:
    if draw.data.rows < 80:
        fill_classes(draw)
    return [
        *draw.option("-N", 1, 2, 10, 40),
        *draw.maybe("-L", 0.01, 0.1, 0.9),
        *draw.maybe("-M", 0, 0.5, 0.95),
        *draw.maybe("-V", 1, 20, 60),
        *draw.maybe("-E", 1, 3),
        *draw.maybe("-S", 3, 99),
        *draw.maybe("-H", 0, 1, 11, "i", "t,o", "3,9,2", chance=0.7),
        *draw.flags("-B", "-C", "-I", "-D", chance=0.25),
        *draw.flags("-R", "-A", chance=0.1),
    ]


def _boosting(draw: Draw) -> list[str]:
    return [
        *draw.flags("-P", "-A", chance=0.25),
        *draw.maybe("-W", 0.05, 0.3, chance=0.25),
        *draw.option("-num-decimal-places", 6, 8),  # With fewer, WEKA prints some slopes as 0.
    ]


@classifier("weka.classifiers.functions.SimpleLogistic", classes=["nominal"])
def simple_logistic(draw: Draw) -> list[str]:
    return [
        *draw.maybe("-I", -1, 1, 25, chance=0.25),
        *draw.flags("-S", chance=0.2),
        *draw.maybe("-M", 1, 3, 70),
        *draw.maybe("-H", 0, 1, 8),
        *_boosting(draw),
    ]


@classifier("weka.classifiers.trees.LMT", classes=["nominal"], weights=False, as_member=False)
def lmt(draw: Draw) -> list[str]:
    binary = draw.flags("-B", chance=0.25)
    if binary:  # WEKA reads the wrong columns if an attribute has more labels.
        draw.data.labels = [2] * len(draw.data.labels)
    return [
        *binary,
        *draw.flags("-R", "-doNotMakeSplitPointActualValue", chance=0.25),
        *draw.flags("-C", chance=0.15),
        *draw.maybe("-I", 0, 1, 2, 6, chance=0.5),
        *draw.maybe("-M", 2, 6, 40),
        *_boosting(draw),
    ]
