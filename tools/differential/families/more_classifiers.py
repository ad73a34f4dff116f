"""BayesNet, DecisionTable, KStar, LWL, HoeffdingTree, and three schemes that select.

WEKA's jar lacks SMOTE, RotationForest, MultiBoostAB, Id3, IB1 and ChiSquaredAttributeEval.
"""

from tools.differential import Draw, classifier
from tools.differential.families.baselines import fill_classes
from wekalike.options.words import join_options

_NET = "weka.classifiers.bayes.net"
_SEARCH = "weka.core.neighboursearch"
_META = "weka.classifiers.meta"


# WEKA's searches ignore weights, which an ensemble would hand them.
@classifier("weka.classifiers.bayes.BayesNet", classes=["nominal"], weights=False, as_member=False)
def searched_network(draw: Draw) -> list[str]:
    fill_classes(draw)
    name = draw.choice(["K2", "TAN", "HillClimber"])
    options = [*draw.flags("-mbc"), *draw.maybe("-S", "BDeu", "MDL", "ENTROPY", "AIC", chance=0.8)]
    if name != "TAN":
        options += [*draw.option("-P", 1, 2, 3), *draw.flags("-N")]
    if name == "HillClimber":
        options += draw.flags("-R", chance=0.5)
    estimator = ["-E", f"{_NET}.estimate.SimpleEstimator", "--", *draw.option("-A", 0.1, 0.5, 2)]
    return ["-D", "-Q", f"{_NET}.search.local.{name}", "--", *options, *estimator]


@classifier("weka.classifiers.bayes.BayesNet", classes=["nominal"])
def naive_network(draw: Draw) -> list[str]:
    fill_classes(draw)
    return draw.flags("-D")


# WEKA counts rows without a class for the first class, and has no folds for a numeric one.
@classifier("weka.classifiers.rules.DecisionTable", unlabelled=False, as_member=False)
def decision_table(draw: Draw) -> list[str]:
    fill_classes(draw)
    search = draw.choice(["BestFirst", "BestFirst -D 2", "BestFirst -D 0 -N 2", "GreedyStepwise"])
    options = [*draw.flags("-I", "-R", chance=0.5), "-S", f"weka.attributeSelection.{search}"]
    if draw.data.class_kind == "numeric":
        return [*options, *draw.maybe("-E", "mae")]
    return [*options, *draw.maybe("-X", 2, 5), *draw.maybe("-E", "rmse", "mae", "auc")]


# WEKA's result for a row with a missing value depends on the order of the attributes.
@classifier("weka.classifiers.lazy.KStar", weights=False, missing=False, as_member=False)
def k_star(draw: Draw) -> list[str]:
    return ["-o", *draw.maybe("-B", 0, 5, 50, 90, chance=0.7)]  # Our model text is our own.


# In WEKA a test row widens the ranges for the rows after it, so here the ranges play no part.
@classifier("weka.classifiers.lazy.LWL", missing=False, as_member=False)
def locally_weighted(draw: Draw) -> list[str]:
    distance = draw.choice(["EuclideanDistance", "ChebyshevDistance", "MinkowskiDistance -P 3"])
    search = join_options([f"{_SEARCH}.LinearNNSearch", "-A", f"weka.core.{distance} -D"])
    base = draw.maybe("-W", "weka.classifiers.trees.REPTree", "weka.classifiers.rules.ZeroR")
    return [*draw.maybe("-K", 5, 20), *draw.option("-U", 0, 1, 2, 3, 4, 5), "-A", search, *base]


# WEKA rates numeric cuts with an outdated deviation, and lets new leaves predict from nothing.
@classifier("weka.classifiers.trees.HoeffdingTree", classes=["nominal"], as_member=False)
def hoeffding_tree(draw: Draw) -> list[str]:
    fill_classes(draw)
    draw.data.rows, draw.data.kinds = 300, ["nominal"] * len(draw.data.kinds)
    options = [*draw.option("-G", 40, 70), *draw.option("-H", 0.05, 0.5), *draw.maybe("-E", 0.1)]
    # Gini splits on a lone label, and WEKA then hands its tally to the first label's branch.
    return ["-L", "0", "-S", "1", *draw.maybe("-M", 0.2), *options]


@classifier(f"{_META}.MultiScheme", weights=False)
def multi_scheme(draw: Draw) -> list[str]:
    members = [word for _ in range(draw.randint(1, 3)) for word in ("-B", draw.member())]
    return [*draw.maybe("-X", 2, 3), *draw.maybe("-S", 5), *members]


@classifier(f"{_META}.RandomizableFilteredClassifier")
def randomizable_filtered(draw: Draw) -> list[str]:
    return [*draw.maybe("-S", 3), "-W", "weka.classifiers.trees.REPTree"]


@classifier(f"{_META}.IterativeClassifierOptimizer", weights=False)
def iterative_optimizer(draw: Draw) -> list[str]:
    fill_classes(draw)
    base, metrics = "AdditiveRegression", ["RMSE", "MAE", "RAE", "RRSE"]
    if draw.data.class_kind == "nominal":
        base, metrics = "LogitBoost", [*metrics, "Kappa", "Correct", "Recall", "ROC area"]
    return [
        *draw.flags("-A"),
        *draw.choice([["-F", "3"], ["-F", "2", "-R", "2"], ["-percentage", "70"]]),
        *draw.maybe("-L", 1, 3),
        *draw.maybe("-I", 2),
        *draw.option("-metric", *metrics),
        *["-W", f"{_META}.{base}", "--", *draw.option("-I", 4, 8)],
    ]
