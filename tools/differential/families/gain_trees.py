"""REPTree, RandomTree, DecisionStump and RandomForest."""

from tools.differential import Draw, classifier


def _decimals(draw: Draw) -> list[str]:
    # With fewer, WEKA prints thresholds that part the rows differently.
    return draw.option("-num-decimal-places", 6, 9)


@classifier("weka.classifiers.trees.REPTree")
def rep_tree(draw: Draw) -> list[str]:
    return [
        *draw.maybe("-M", 0, 1, 5),
        *draw.maybe("-V", 0, 0.05),
        *draw.maybe("-N", 2, 5),
        *draw.maybe("-S", 0, 7, -3),
        *draw.maybe("-L", 0, 1, 3, -2, chance=0.2),
        *draw.maybe("-I", 0.5, 1, chance=0.3),
        *draw.flags("-P", "-R"),
        *_decimals(draw),
    ]


@classifier("weka.classifiers.trees.RandomTree")
def random_tree(draw: Draw) -> list[str]:
    options = [
        *draw.maybe("-K", 1, 2, 50, -1),
        *draw.maybe("-M", 0.1, 2.5, 5),
        *draw.maybe("-V", 0, 0.05),
        *draw.maybe("-S", 0, 7, -3),
        *draw.maybe("-depth", 1, 4, -1, chance=0.2),
        *draw.maybe("-N", 2, 3, -1, chance=0.3),
        *draw.flags("-U", "-B"),
        *_decimals(draw),
    ]
    # At missing values, WEKA loses what abstains, and miscounts the rows of a numeric class.
    miscounts = "nominal" in draw.data.kinds or "-N" in options
    if "-U" in options or (draw.data.class_kind == "numeric" and miscounts):
        draw.data.missing = 0
    return options


@classifier("weka.classifiers.trees.DecisionStump")
def decision_stump(draw: Draw) -> list[str]:
    return draw.maybe("-num-decimal-places", 0, 4, chance=0.3)


@classifier("weka.classifiers.trees.RandomForest")
def random_forest(draw: Draw) -> list[str]:
    # For a numeric class, WEKA prints zeros that mean nothing.
    complexity = ["-output-out-of-bag-complexity-statistics"] * (draw.data.class_kind == "nominal")
    return [
        *draw.option("-I", 1, 3, 8),
        *draw.maybe("-P", 50, 80),
        *draw.flags("-O", "-print", "-attribute-importance", chance=0.5),
        *draw.flags(*complexity, "-store-out-of-bag-predictions"),
        *draw.flags("-do-not-check-capabilities", "-output-debug-info", chance=0.1),
        *draw.maybe("-batch-size", 7, chance=0.1),
        *random_tree(draw),
    ]
