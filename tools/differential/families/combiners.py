"""The schemes that combine or tune others."""

from tools.differential import Draw, classifier


def _members(draw: Draw, count: int) -> list[str]:
    return [word for _ in range(count) for word in ("-B", draw.member())]


@classifier("weka.classifiers.meta.Vote")
def vote(draw: Draw) -> list[str]:
    nominal = draw.data.class_kind == "nominal"
    rule = draw.choice(["AVG", "MIN", "MAX", *(["PROD", "MAJ"] if nominal else ["MED"])])
    count = 2 if rule == "MED" else draw.randint(1, 3)  # WEKA's median of three is wrong.
    return ["-R", rule, *draw.maybe("-S", 3), *draw.flags("-do-not-print"), *_members(draw, count)]


@classifier("weka.classifiers.meta.Stacking", weights=False)
def stacking(draw: Draw) -> list[str]:
    options = [*draw.option("-X", 2, 3, 5), *draw.maybe("-S", 4), "-M", draw.member()]
    return [*options, *_members(draw, draw.randint(1, 2))]


@classifier("weka.classifiers.meta.CostSensitiveClassifier", classes=["nominal"])
def cost_sensitive(draw: Draw) -> list[str]:
    labels = range(draw.data.classes)
    rows = (
        " ".join("0" if row == column else draw.choice(["1", "2", "4.5"]) for column in labels)
        for row in labels
    )
    options = [*draw.flags("-M"), *draw.maybe("-S", 3)]
    return ["-cost-matrix", f"[{'; '.join(rows)}]", *options, *draw.base()]


@classifier("weka.classifiers.meta.CVParameterSelection", weights=False)
def parameter_selection(draw: Draw) -> list[str]:
    sweeps = [*draw.maybe("-P", "M 1 5 3", "M 1 A 2 R", chance=0.8), *draw.maybe("-P", "L 1 3 3")]
    options = [*draw.option("-X", 2, 3), *draw.maybe("-S", 2)]
    return [*sweeps, *options, "-W", "weka.classifiers.trees.REPTree"]


@classifier("weka.classifiers.meta.LogitBoost", classes=["nominal"])
def logit_boost(draw: Draw) -> list[str]:
    return [
        *draw.choice([[], [], ["-Q"], ["-P", "90"]]),
        *draw.flags("-use-estimated-priors"),
        *draw.maybe("-L", 0.05),
        *draw.maybe("-H", 0.5),
        *draw.maybe("-Z", 4),
        *draw.option("-I", 1, 3, 5),
        *(draw.base("numeric") if draw.random() < 0.5 else []),
    ]
