"""The regressors, and the classifiers that are built on them or on two-class members."""

from tools.differential import Draw, classifier
from wekalike.plugin.options import join_options

_PARTS = "weka.classifiers.functions.supportVector"


def _m5(draw: Draw) -> list[str]:
    return [
        *draw.flags("-N", "-U", "-R"),
        *draw.maybe("-M", 1, 7.5, 20),
        *draw.option("-num-decimal-places", 6, 7),  # With fewer, WEKA prints some slopes as 0.
    ]


for _name in ("trees.M5P", "rules.M5Rules"):
    classifier(f"weka.classifiers.{_name}", classes=["numeric"], weights=False, as_member=False)(
        _m5
    )


def _kernel(draw: Draw) -> list[str]:
    """Only powers of 1 and 2, since others need Java's own pow."""
    power = [*draw.maybe("-E", 2), *draw.flags("-L")]
    name, *options = draw.choice(
        [
            ["PolyKernel", *power],
            ["NormalizedPolyKernel", *power],
            ["RBFKernel", *draw.maybe("-G", 0.2, 1.5, chance=0.8)],
            ["Puk", *draw.maybe("-O", 2), *draw.maybe("-S", 0.5, 3)],
        ]
    )
    words = [f"{_PARTS}.{name}", *options, *draw.maybe("-C", -1, 0, 7, 101)]
    return draw.maybe("-K", join_options(words), chance=0.8)


@classifier("weka.classifiers.functions.SMOreg", classes=["numeric"], as_member=False)
def smoreg(draw: Draw) -> list[str]:
    solver = [*draw.maybe("-T", 0.01), *draw.flags("-V"), *draw.maybe("-L", 0, 0.1)]
    return [
        *draw.maybe("-C", 0.1, 3),
        *draw.maybe("-N", 1),
        *draw.maybe("-I", join_options([f"{_PARTS}.RegSMOImproved", *solver])),
        *_kernel(draw),
    ]


@classifier("weka.classifiers.functions.GaussianProcesses", classes=["numeric"], as_member=False)
def gaussian_processes(draw: Draw) -> list[str]:
    return [*draw.maybe("-L", 0.3, 2), *draw.maybe("-N", 1), *_kernel(draw)]


@classifier(
    "weka.classifiers.functions.SimpleLinearRegression",
    classes=["numeric"],
    nominal=False,
    as_member=False,
)
def simple_linear_regression(draw: Draw) -> list[str]:
    draw.data.missing = 0.3  # Without gaps, WEKA predicts 0 for one.
    return [] if draw.data.is_weighted else draw.flags("-additional-stats")


@classifier("weka.classifiers.functions.SGD", weights=False, as_member=False)
def sgd(draw: Draw) -> list[str]:
    draw.data.classes = 2
    return [
        "-force-batch-training",
        *draw.option("-F", *((0, 1) if draw.data.class_kind == "nominal" else (2, 3, 4))),
        *draw.maybe("-L", 0.003, 0.05),
        *draw.maybe("-R", 0.01, 1),
        *draw.maybe("-E", 1, 30),
        *draw.maybe("-C", 0.5),
        *draw.flags("-M"),
        *draw.maybe("-S", 0, 7),
    ]


@classifier(
    "weka.classifiers.functions.VotedPerceptron",
    classes=["nominal"],
    weights=False,
    as_member=False,
)
def voted_perceptron(draw: Draw) -> list[str]:
    draw.data.classes = 2
    return [
        *draw.maybe("-I", 2, 5),
        *draw.maybe("-E", 2),
        *draw.maybe("-S", 0, 7),
        *draw.maybe("-M", 1, 9),
    ]


@classifier(
    "weka.classifiers.meta.AdditiveRegression", classes=["numeric"], weights=False, as_member=False
)
def additive_regression(draw: Draw) -> list[str]:
    return [*draw.maybe("-S", 0.3, 0.9), *draw.maybe("-I", 1, 4), *draw.base()]


@classifier(
    "weka.classifiers.meta.ClassificationViaRegression",
    classes=["nominal"],
    weights=False,
    as_member=False,
)
def classification_via_regression(draw: Draw) -> list[str]:
    return draw.choice(
        [["-W", "weka.classifiers.trees.M5P", "--", *_m5(draw)], draw.base("numeric")]
    )


@classifier("weka.classifiers.meta.MultiClassClassifier", classes=["nominal"], as_member=False)
def multi_class_classifier(draw: Draw) -> list[str]:
    draw.data.rows = max(draw.data.rows, 150)  # WEKA lets a class without rows win.
    return [
        *draw.maybe("-M", 1, 2, 3, chance=0.8),
        *draw.flags("-P", "-L", chance=0.4),
        *draw.option("-R", 4, 6.5),  # With fewer members, WEKA may give two classes one code.
        *draw.maybe("-S", 0, 7),
        *draw.base(),
    ]


@classifier(
    "weka.classifiers.meta.RegressionByDiscretization",
    classes=["numeric"],
    weights=False,
    as_member=False,
)
def regression_by_discretization(draw: Draw) -> list[str]:
    options = [*draw.maybe("-B", 2, 5), *draw.flags("-F", "-A")]
    return [*options, "-E", *draw.base("nominal")]  # WEKA counts an empty bin as 0.
