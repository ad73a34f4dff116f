"""The Bayes classifiers, IBk, OneR, Logistic, SMO and LinearRegression."""

from tools.differential import Draw, classifier
from wekalike.scheme.words import join_options

_KERNELS = "weka.classifiers.functions.supportVector"


def _decimals(draw: Draw) -> list[str]:
    return draw.maybe("-num-decimal-places", 1, 3, 5, chance=0.3)


@classifier("weka.classifiers.bayes.NaiveBayes", classes=["nominal"])
def naive_bayes(draw: Draw) -> list[str]:
    return [*draw.choice([[], ["-K"], ["-D"]]), *draw.flags("-O")]


@classifier("weka.classifiers.bayes.NaiveBayesUpdateable", classes=["nominal"])
def naive_bayes_updateable(draw: Draw) -> list[str]:
    return draw.flags("-K", "-O")


_COUNTS = {"classes": ["nominal"], "nominal": False, "negative": False, "missing": False}


@classifier("weka.classifiers.bayes.NaiveBayesMultinomial", as_member=False, **_COUNTS)
@classifier("weka.classifiers.bayes.NaiveBayesMultinomialUpdateable", as_member=False, **_COUNTS)
def naive_bayes_multinomial(draw: Draw) -> list[str]:
    return _decimals(draw)


@classifier("weka.classifiers.lazy.IBk")
def ibk(draw: Draw) -> list[str]:
    distance = [
        f"weka.core.{draw.choice(['Euclidean', 'Manhattan'])}Distance",
        *draw.flags("-D"),
        *draw.choice([[], [], ["-R", "1,last"], ["-R", "1", "-V"]]),
    ]
    search = ["weka.core.neighboursearch.LinearNNSearch", "-A", join_options(distance)]
    return [
        *draw.maybe("-K", 2, 3, 7, 30, chance=0.8),
        *draw.maybe("-W", 15, 60, chance=0.2),
        *draw.flags("-X", "-E"),
        *draw.choice([[], ["-I"], ["-F"]]),
        *draw.maybe("-A", join_options([*search, *draw.flags("-S", chance=0.2)]), chance=0.6),
    ]


@classifier("weka.classifiers.rules.OneR", classes=["nominal"], weights=False, as_member=False)
def one_r(draw: Draw) -> list[str]:
    draw.data.rows = 300  # WEKA gives the first class to a label or a gap that training lacked.
    return draw.maybe("-B", 1, 2, 3, 15, chance=0.7)


@classifier("weka.classifiers.functions.Logistic", classes=["nominal"])
def logistic(draw: Draw) -> list[str]:
    # Without a real ridge, nearly separable data prints digits that no two machines agree on.
    ridge = draw.option("-R", 0.01, 0.5, 10)
    return [*ridge, *draw.flags("-S"), *draw.maybe("-M", 1, 4, 30), *_decimals(draw)]


@classifier("weka.classifiers.functions.SMO", classes=["nominal"])
def smo(draw: Draw) -> list[str]:
    polynomial = [f"{_KERNELS}.PolyKernel", *draw.maybe("-E", 2), *draw.flags("-L")]
    radial = [f"{_KERNELS}.RBFKernel", *draw.maybe("-G", 0.2, 1.5, chance=0.8)]
    kernel = [*draw.choice([polynomial, radial]), *draw.maybe("-C", -1, 0, 7, 101)]
    calibration = ["-M", *draw.maybe("-V", 2, 3), "-calibrator", "functions.Logistic -R 0.1"]
    return [
        *draw.maybe("-C", 0.1, 5),
        *draw.maybe("-L", 0.05),
        *draw.maybe("-N", 1, 2),
        *draw.maybe("-W", 0, 9),
        *draw.maybe("-K", join_options(kernel), chance=0.7),
        *draw.choice([[], [], calibration]),
    ]


@classifier("weka.classifiers.functions.LinearRegression", classes=["numeric"])
def linear_regression(draw: Draw) -> list[str]:
    plain = draw.depth == 0 and not draw.data.is_weighted
    return [
        *draw.maybe("-S", 1, 2, chance=0.6),
        *draw.flags("-C", *["-additional-stats"] * plain),
        *draw.flags("-minimal", chance=0.1),
        *draw.maybe("-R", 0.001, 5),
        *_decimals(draw),
    ]
