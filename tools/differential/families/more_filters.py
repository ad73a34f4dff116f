"""Principal components, the expression filters and the everyday filters."""

from typing import Any

from tools.differential import Draw
from tools.differential.families.filters import Options, filter_command

_CLASS_TOO = "-unset-class-temporarily"
_NOMINAL_CLASS: dict[str, Any] = {"classes": ["nominal"]}


def _filter(name: str, package: str = "unsupervised.attribute.", **traits: Any) -> Any:
    return filter_command(f"weka.filters.{package}{name}", nestable=False, **traits)


def _range(draw: Draw, chance: float = 0.6) -> list[str]:
    return draw.maybe("-R", "1", "2,1", "2-last", "last,1", "first-last", chance=chance)


def _columns(draw: Draw) -> list[str]:
    return [*_range(draw), *draw.flags("-V", chance=0.15)]


def _nominal(draw: Draw) -> list[str]:
    positions = [at + 1 for at, kind in enumerate(draw.data.kinds) if kind == "nominal"]
    return draw.option("-C", *positions, "last")


def _number(draw: Draw, variables: list[str], depth: int = 3) -> str:
    if depth == 0 or draw.random() < 0.2:
        return draw.choice([*variables, *variables, "2", "0.5", "3."])
    left, right = (_number(draw, variables, depth - 1) for _ in range(2))
    function = draw.choice(["abs", "sqrt", "log", "sin", "rint", "floor", "ceil", "-", ""])
    choice = f"ifelse({_condition(draw, variables, depth - 1)}, {left}, {right})"
    return draw.choice([f"{left}{draw.choice('+-*/')}{right}", f"{function}({left})", choice])


def _condition(draw: Draw, variables: list[str], depth: int = 2) -> str:
    column = draw.randrange(len(draw.data.kinds))
    if depth and draw.random() < 0.5:
        left, right = (_condition(draw, variables, depth - 1) for _ in range(2))
        return draw.choice([f"{left} and {right}", f"{left} | {right}", f"not ({left})"])
    if draw.random() < 0.2:
        return f"ismissing(a{column + 1})"
    if draw.data.kinds[column] == "nominal":
        return f"ATT{column + 1} " + draw.choice(["is 'v1'", "regexp 'v[02]'"])
    comparison = draw.choice(["<", "<=", ">", ">=", "="])
    return f"{_number(draw, variables, depth)} {comparison} {_number(draw, variables, 0)}"


def _numeric_variables(draw: Draw) -> list[str]:
    return [f"a{at + 1}" for at, kind in enumerate(draw.data.kinds) if kind != "nominal"]


def _register(name: str, options: Options, **traits: Any) -> None:
    _filter(name, **traits)(options)


@_filter("AddExpression")
def add_expression(draw: Draw) -> list[str]:
    return ["-E", f"({_number(draw, _numeric_variables(draw))})", "-N", "new"]


# WEKA overlooks the zeros of sparse rows in its statistics.
@_filter("MathExpression", sparse=False)
def math_expression(draw: Draw) -> list[str]:
    statistics = ["MIN", "MAX", "MEAN", "SD", "COUNT", "SUM", "SUMSQUARED"]
    variables = ["A", "A", *draw.sample(statistics, 2), *_numeric_variables(draw)[:1]]
    expression = draw.maybe("-E", f"({_number(draw, variables)})", chance=0.9)
    return [*expression, *_columns(draw), *draw.flags(_CLASS_TOO)]


@_filter("SubsetByExpression", "unsupervised.instance.")
def subset_by_expression(draw: Draw) -> list[str]:
    return ["-E", f"({_condition(draw, _numeric_variables(draw))})", *draw.flags("-F")]


# Only the signs of the first components can be foreseen, and no vectors of equal eigenvalues.
@_filter("PrincipalComponents", weights=False, nominal=False)
def principal_components(draw: Draw) -> list[str]:
    return [*draw.flags("-C"), *draw.maybe("-R", 0.5), *draw.maybe("-A", 2, -1), "-M", "1"]


@_filter("Add")
def add(draw: Draw) -> list[str]:
    kind = draw.choice([[], ["-T", "NOM", "-L", "x, y"], ["-T", "DAT", "-F", "yyyy"]])
    return [*kind, *draw.maybe("-C", 1, 2), *draw.maybe("-N", "new one"), *draw.maybe("-W", 2)]


@_filter("AddValues", **_NOMINAL_CLASS)
def add_values(draw: Draw) -> list[str]:
    return [*_nominal(draw), *draw.option("-L", "v1,a", 'Z, z,"x,y"'), *draw.flags("-S")]


@_filter("ClassOrder", "supervised.attribute.", **_NOMINAL_CLASS)
def class_order(draw: Draw) -> list[str]:
    return [*draw.maybe("-R", 2, 9), *draw.maybe("-C", 1, 2, chance=0.7)]


@_filter("MakeIndicator", **_NOMINAL_CLASS)
def make_indicator(draw: Draw) -> list[str]:
    return [*_nominal(draw), *draw.maybe("-V", 1, "2,1", "2-last"), *draw.flags("-N")]


@_filter("MergeTwoValues", **_NOMINAL_CLASS)
def merge_two_values(draw: Draw) -> list[str]:
    return [*_nominal(draw), *draw.maybe("-F", 1, 2), *draw.maybe("-S", 2, 3)]


@_filter("MergeManyValues", **_NOMINAL_CLASS)
def merge_many_values(draw: Draw) -> list[str]:
    labels = [*draw.maybe("-L", "V1", "x"), *draw.maybe("-R", "1,last", "first-2")]
    return [*_nominal(draw), *labels, *draw.flags(_CLASS_TOO)]


@_filter("MergeInfrequentNominalValues")
def merge_infrequent(draw: Draw) -> list[str]:
    return [*draw.option("-N", 5, 12, 30), *_columns(draw), *draw.flags("-S")]


@_filter("NumericCleaner")
def numeric_cleaner(draw: Draw) -> list[str]:
    low = ["-min", "0.5", *draw.option("-min-default", 0, "NaN")] * (draw.random() < 0.5)
    high = ["-max", "3", *draw.option("-max-default", 3, "NaN")] * (draw.random() < 0.5)
    close = ["-closeto", "1", "-closeto-tolerance", "0.5"] * (draw.random() < 0.5)
    rest = [*draw.maybe("-decimals", 0, 1), *draw.flags("-include-class")]
    return [*low, *high, *close, *_columns(draw), *rest]


@_filter("NumericTransform")
def numeric_transform(draw: Draw) -> list[str]:
    return [*_columns(draw), *draw.maybe("-M", "log", "sqrt", "cbrt", "signum", "tanh", chance=0.9)]


@_filter("PKIDiscretize")
def pki_discretize(draw: Draw) -> list[str]:
    return [*_columns(draw), *draw.flags("-Y", "-F", _CLASS_TOO), *draw.maybe("-M", 7, chance=0.2)]


@_filter("RandomProjection")
def random_projection(draw: Draw) -> list[str]:
    size = draw.choice([[], ["-N", "3"], ["-P", "57"]])
    factors = [*draw.maybe("-R", 1, 7), *draw.maybe("-D", "Sparse2", "Gaussian", chance=0.6)]
    return [*size, *factors, *draw.flags("-M")]


@_filter("RandomSubset")
def random_subset(draw: Draw) -> list[str]:
    return [*draw.maybe("-N", 0.3, 0.6, 1, chance=0.8), *draw.flags("-V"), *draw.maybe("-S", 5)]


@_filter("RenameAttribute")
def rename_attribute(draw: Draw) -> list[str]:
    pattern = draw.option("-find", r"(\p{Alpha})", "(s|a)", r"(?<n>\d)$")
    replacement = draw.choice([["-remove"], ["-replace", "$1$0_"], ["-replace", r"\$$10"]])
    return [*pattern, *replacement, *draw.flags("-all"), *_columns(draw)]


@_filter("RenameNominalValues")
def rename_nominal_values(draw: Draw) -> list[str]:
    renames = draw.option("-N", "v1:v0, c0 : x", "V0:b,v2:b,C1:c0")
    return [*_range(draw, 1), *draw.flags("-V", "-I"), *renames]


@_filter("ReplaceMissingWithUserConstant")
def replace_with_constant(draw: Draw) -> list[str]:
    columns = draw.maybe("-A", "1", "2-last")
    return [*columns, *draw.maybe("-N", "none"), *draw.maybe("-R", 2.5), *draw.flags(_CLASS_TOO)]


@_filter("AddNoise", weights=False, **_NOMINAL_CLASS)
def add_noise(draw: Draw) -> list[str]:
    return [*_nominal(draw), *draw.flags("-M"), *draw.maybe("-P", 35.5, 100), *draw.maybe("-S", 4)]


@_filter("RemoveMisclassified", "unsupervised.instance.", weights=False)
def remove_misclassified(draw: Draw) -> list[str]:
    rounds = [*draw.maybe("-F", 2, 3), *draw.maybe("-I", 1, 2), *draw.maybe("-T", 1, 2, chance=0.9)]
    stump = draw.maybe("-W", "weka.classifiers.trees.DecisionStump", chance=0.7)
    return [*stump, *rounds, *draw.flags("-V")]


@_filter("RenameRelation", "")
def rename_relation(draw: Draw) -> list[str]:
    how = draw.maybe("-mod-type", "PREPEND", "APPEND", "REGEX", chance=0.8)
    return [
        *how,
        *draw.maybe("-modify", "x"),
        *draw.maybe("-find", "[ao]"),
        *draw.flags("-replace-all"),
    ]


_register("Center", lambda draw: draw.flags(_CLASS_TOO))
_register("ClassAssigner", lambda draw: draw.maybe("-C", 0, 1, 2, chance=0.8))
_register("Copy", _columns)
_register("DateToNumeric", _columns)
_register("NumericToBinary", lambda draw: [*_columns(draw), *draw.flags(_CLASS_TOO)])
_register("OrdinalToNumeric", _range)
_register("RemoveByName", lambda draw: [*draw.option("-E", "a[13]", "c.*|a2"), *draw.flags("-V")])
_register("RemoveDuplicates", lambda draw: [], package="unsupervised.instance.")
_register("SortLabels", lambda draw: [*_columns(draw), *draw.maybe("-S", "NON-CASE")])


# WEKA's quartiles are right only for an odd number of rows in each half, and no missing values.
@_filter("InterquartileRange", missing=False, unlabelled=False, weights=False)
def interquartile_range(draw: Draw) -> list[str]:
    draw.data.rows = draw.choice([23, 43, 83])
    factors = draw.choice([["-O", "0.25"], ["-O", "0.1", "-E", "0.3"]])
    return [*factors, *_range(draw), *draw.flags("-E-as-O", "-P", "-M")]


# WEKA's draw is biased once rows have to be replaced.
@_filter("ReservoirSample", "unsupervised.instance.", weights=False)
def reservoir_sample(draw: Draw) -> list[str]:
    return [*draw.option("-Z", 300, 1000), *draw.maybe("-S", 3)]
