"""The Bayes classifiers, IBk, OneR, Logistic, SMO and LinearRegression."""

from tools.differential import Draw, classifier
from wekalike.options.words import join_options

_KERNELS = "weka.classifiers.functions.supportVector"


def _decimals(draw: Draw) -> list[str]:
    # With fewer, WEKA prints small coefficients as 0.
    return draw.maybe("-num-decimal-places", 5, 7, chance=0.3)


def fill_classes(draw: Draw) -> None:
    """Give each class many rows. WEKA lets one without any win, and loses a narrow one's tail."""
    if draw.depth == 0:
        draw.data.rows, draw.data.classes = max(draw.data.rows, 80), 2


@classifier("weka.classifiers.bayes.NaiveBayes", classes=["nominal"])
def naive_bayes(draw: Draw) -> list[str]:
    fill_classes(draw)
    return [*draw.choice([[], ["-K"], ["-D"]]), *draw.flags("-O")]


@classifier("weka.classifiers.bayes.NaiveBayesUpdateable", classes=["nominal"], as_member=False)
def naive_bayes_updateable(draw: Draw) -> list[str]:
    fill_classes(draw)
    # WEKA's full model rounds numbers otherwise than its folds do.
    draw.data.kinds = ["nominal"] * len(draw.data.kinds)
    return draw.flags("-K", "-O")


_COUNTS = {"classes": ["nominal"], "nominal": False, "negative": False, "missing": False}


@classifier("weka.classifiers.bayes.NaiveBayesMultinomial", as_member=False, **_COUNTS)
@classifier("weka.classifiers.bayes.NaiveBayesMultinomialUpdateable", as_member=False, **_COUNTS)
def naive_bayes_multinomial(draw: Draw) -> list[str]:
    fill_classes(draw)
    return _decimals(draw)


# In WEKA a test row widens the ranges for the rows after it. So either every training set holds the
# ends of each range, or the ranges play no part.
@classifier("weka.classifiers.lazy.IBk", as_member=False)
def scaled_ibk(draw: Draw) -> list[str]:
    draw.data.rows = 300
    draw.data.kinds = ["whole" if kind == "real" else kind for kind in draw.data.kinds]
    if draw.random() < 0.5:
        return _ibk(draw, ["weka.core.ManhattanDistance"], draw.flags("-I"))
    # Only this distance stays within 1, beyond which WEKA's -F votes against.
    return _ibk(draw, ["weka.core.EuclideanDistance"], draw.choice([[], ["-I"], ["-F"]]))


@classifier("weka.classifiers.lazy.IBk", as_member=False, missing=False)
def unscaled_ibk(draw: Draw) -> list[str]:
    distance = [f"weka.core.{draw.choice(['Euclidean', 'Manhattan'])}Distance", "-D"]
    return _ibk(draw, distance, [*draw.maybe("-W", 15, 60), *draw.flags("-I")])


def _ibk(draw: Draw, distance: list[str], options: list[str]) -> list[str]:
    distance = [*distance, *draw.choice([[], [], ["-R", "1,last"], ["-R", "1", "-V"]])]
    search = ["weka.core.neighboursearch.LinearNNSearch", "-A", join_options(distance)]
    # With -S and few distinct rows, WEKA can be left without neighbours.
    search += draw.flags("-S", chance=0.2 * ("-R" not in distance))
    neighbours = [*draw.maybe("-K", 2, 3, 7, 30, chance=0.8), *draw.flags("-X", "-E")]
    return [*neighbours, *options, "-A", join_options(search)]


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
    # WEKA selects without weights, which an ensemble may bring, and can drop a column it needs.
    plain = draw.depth == 0 and not draw.data.is_weighted
    return [
        *(draw.maybe("-S", 1, 2, chance=0.6) if plain else ["-S", "1"]),
        *(draw.flags("-C", "-additional-stats") if plain else ["-C"]),
        *draw.flags("-minimal", chance=0.1),
        *draw.maybe("-R", 0.001, 5),
        *_decimals(draw),
    ]
