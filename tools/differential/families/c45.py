"""J48, PART and JRip. WEKA fails on the -R of the first two."""

from tools.differential import Draw, classifier


def _split_options(draw: Draw) -> list[str]:
    return [
        *draw.maybe("-M", 0, 1, 1, 3, 8),
        *draw.flags("-B", "-J", "-doNotMakeSplitPointActualValue"),
    ]


def _confidence(draw: Draw) -> list[str]:
    return draw.maybe("-C", 0.01, 0.1, 0.4, 0.5, 0.7)


@classifier("weka.classifiers.trees.J48", classes=("nominal",))
def j48(draw: Draw) -> list[str]:
    pruning = draw.flags("-U") or [*_confidence(draw), *draw.flags("-S")]
    return [*pruning, *draw.flags("-O", "-A"), *draw.flags("-L", chance=0.1), *_split_options(draw)]


@classifier("weka.classifiers.rules.PART", classes=("nominal",))
def part(draw: Draw) -> list[str]:
    return [*(draw.flags("-U") or _confidence(draw)), *_split_options(draw)]


@classifier("weka.classifiers.rules.JRip", classes=("nominal",))
def j_rip(draw: Draw) -> list[str]:
    return [
        *draw.maybe("-F", 1, 2, 2, 4),
        *draw.maybe("-N", 0, 0.5, 1, 4),
        *draw.maybe("-O", 0, 1, 4),
        *draw.maybe("-S", 0, -7, 2**40),
        *draw.flags("-E", "-P", chance=0.2),
    ]
