"""Association rules."""

from tools.differential import Draw, command

_TRAITS = {"classes": ("nominal",), "weights": False, "sparse": False}


@command("weka.associations.Apriori", **_TRAITS)
def apriori(draw: Draw) -> list[str]:
    draw.data.kinds = ["nominal"] * len(draw.data.kinds)
    ranking = draw.choice([["-A"], [], draw.option("-T", 1, 2, 3), draw.option("-S", 0.2, 0.01)])
    return [
        *("-t", draw.data.path, *ranking, *draw.flags("-I", "-V"), *draw.maybe("-N", 3, 25)),
        *draw.maybe("-U", 0.3, 0.6),
        *(["-C", "0.5", "-M", "0.05"] if "-T" not in ranking else []),
    ]


@command("weka.associations.FPGrowth", **_TRAITS)
def fp_growth(draw: Draw) -> list[str]:
    data = draw.data
    data.kinds, data.labels, data.classes = ["nominal"] * len(data.kinds), [2] * len(data.kinds), 2
    return [
        *("-t", data.path, *draw.option("-C", 0.5, 0.7), *draw.maybe("-T", 1, 3)),
        *(*draw.maybe("-P", 1), *draw.maybe("-I", 2, 3), *draw.maybe("-N", 3, 25)),
        *(*draw.flags("-S", "-use-or"), *draw.maybe("-rules", "a1", "a1,a2")),
    ]
