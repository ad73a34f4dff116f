"""The filters, and the classifiers that wrap them."""

from collections.abc import Callable
from typing import Any

from tools.differential import Draw, classifier, command
from wekalike.options.words import join_options

Options = Callable[[Draw], list[str]]

_COLUMNS = "weka.filters.unsupervised.attribute."
_ROWS = "weka.filters.unsupervised.instance."
_COLUMNS_BY_CLASS = "weka.filters.supervised.attribute."
_ROWS_BY_CLASS = "weka.filters.supervised.instance."
_CLASS_TOO = "-unset-class-temporarily"
_SPREAD = "-spread-attribute-weight"
# WEKA counts rows without a class under another, where we leave them out.
_LABELLED: dict[str, Any] = {"classes": ["nominal"], "unlabelled": False}

_NESTABLE: dict[str, Options] = {}


def filter_command(
    name: str, *, nestable: bool = True, **traits: Any
) -> Callable[[Options], Options]:
    """Register a filter's own options; the files, the class and a second batch are added."""

    def register(options: Options) -> Options:
        def words(draw: Draw) -> list[str]:
            general = ["-i", draw.data.path, *draw.maybe("-decimal", 2, 12, chance=0.2)]
            if draw.random() < 0.4:
                general += ["-b", "-o", "first-output.arff", "-r", draw.data.second_path]
            needs_class = ".unsupervised." not in name
            general += draw.maybe("-c", "last", chance=1 if needs_class else 0.6)
            return [*general, *options(draw)]

        command(name, **traits)(words)
        if nestable:
            _NESTABLE[name] = options
        return options

    return register


def _nested(draw: Draw) -> str:
    name = draw.choice(sorted(_NESTABLE))
    return join_options([name, *_NESTABLE[name](draw)])


def _range(draw: Draw) -> str:
    return draw.choice(["1", "2,1", "first-2", "2-last", "last,1", "3-2", "first-last"])


def _columns(draw: Draw) -> list[str]:
    return [*draw.maybe("-R", _range(draw)), *draw.flags("-V", chance=0.15)]


def _seed(draw: Draw) -> list[str]:
    return draw.maybe("-S", 0, 3, 77, -5, chance=0.6)


@filter_command("weka.filters.AllFilter")
@filter_command(_ROWS + "SparseToNonSparse")
def no_options(draw: Draw) -> list[str]:
    return draw.flags("-do-not-check-capabilities", chance=0.1)


@filter_command(_COLUMNS + "Remove")
def remove(draw: Draw) -> list[str]:
    return [*draw.maybe("-R", _range(draw), chance=0.9), *draw.flags("-V")]


@filter_command(_COLUMNS + "RemoveType")
def remove_type(draw: Draw) -> list[str]:
    return [*draw.maybe("-T", "nominal", "Numeric", "date", chance=0.9), *draw.flags("-V")]


@filter_command(_COLUMNS + "RemoveUseless")
def remove_useless(draw: Draw) -> list[str]:
    return draw.maybe("-M", 2, 5, 10, chance=0.8)  # WEKA drops a fraction.


@filter_command(_COLUMNS + "Reorder")
def reorder(draw: Draw) -> list[str]:
    return draw.option("-R", "last-first", "2,1,2,last", "last,1", "2-1")


@filter_command(_COLUMNS + "AddID", nestable=False)
def add_id(draw: Draw) -> list[str]:
    return [*draw.maybe("-C", 2, "last", draw.data.attributes + 1), *draw.maybe("-N", "row id")]


@filter_command(_COLUMNS + "ReplaceMissingValues", unlabelled=False)
@filter_command(_COLUMNS + "Standardize")
def class_too(draw: Draw) -> list[str]:
    return draw.flags(_CLASS_TOO)


@filter_command(_COLUMNS + "Normalize")
def normalize(draw: Draw) -> list[str]:
    return [*draw.maybe("-S", 2, -0.5), *draw.maybe("-T", -1, 0.25), *class_too(draw)]


def _bin_style(draw: Draw) -> list[str]:
    return [*draw.flags("-D", "-Y", _SPREAD, chance=0.2), *draw.maybe("-precision", 2, 3)]


@filter_command(_COLUMNS + "Discretize")
def discretize(draw: Draw) -> list[str]:
    method = draw.choice([[], ["-O"], ["-F"], ["-F", *draw.option("-M", 3, 7.5, 30)]])
    # WEKA's -O has the right widths only if it chooses one bin, or all.
    bins = ["-B", "2"] if method == ["-O"] else draw.maybe("-B", 1, 2, 3, 7, 20)
    return [*method, *bins, *_bin_style(draw), *_columns(draw), *draw.flags(_CLASS_TOO, chance=0.1)]


@filter_command(_COLUMNS_BY_CLASS + "Discretize", **_LABELLED)
def discretize_by_class(draw: Draw) -> list[str]:
    return [*draw.flags("-E", "-K", chance=0.5), *_bin_style(draw), *_columns(draw)]


@filter_command(_COLUMNS_BY_CLASS + "NominalToBinary")
def indicators(draw: Draw) -> list[str]:
    return draw.flags("-N", "-A", _SPREAD)


@filter_command(_COLUMNS + "NominalToBinary")
def one_hot(draw: Draw) -> list[str]:
    return [*indicators(draw), *_columns(draw)]


@filter_command(_COLUMNS + "NumericToNominal", nestable=False)
def numeric_to_nominal(draw: Draw) -> list[str]:
    # Never the class, whose new values WEKA blanks.
    return draw.choice([["-R", "1"], ["-R", "2,1"], ["-R", "last", "-V"], ["-R", "1,last", "-V"]])


@filter_command(_COLUMNS + "StringToNominal", text=True)
def string_to_nominal(draw: Draw) -> list[str]:
    return draw.option("-R", "first-last", "2-last", "1")


@filter_command(_COLUMNS + "NominalToString")
def nominal_to_string(draw: Draw) -> list[str]:
    return draw.maybe("-C", _range(draw), chance=0.8)


@filter_command(_COLUMNS + "StringToWordVector", text=True)
def word_vectors(draw: Draw) -> list[str]:
    tokenizers = ["AlphabeticTokenizer", "WordTokenizer -delimiters o.", "NGramTokenizer"]
    tokenizers.append("NGramTokenizer -min 2 -max 2 -delimiters \\W")
    limits = [*draw.maybe("-W", 1, 3, 8), *draw.maybe("-M", 2, 5)]
    pruned = [*limits, *draw.maybe("-prune-rate", 10, 35), *draw.flags("-O")]
    return [
        *draw.flags("-C", "-T", "-L"),
        # WEKA's -I misses the rows of a class that dropped the word, and those before a pruning.
        *draw.choice([pruned, pruned, ["-I"], ["-I", "-O", *limits]]),
        *draw.maybe("-N", 1, 2),
        *draw.maybe("-P", "w_"),
        *draw.choice([[], [], ["-R", "1", "-V"], ["-R", "2-last"]]),
        *draw.maybe("-tokenizer", *(f"weka.core.tokenizers.{spec}" for spec in tokenizers)),
    ]


filter_command(_ROWS + "Randomize")(_seed)


@filter_command(_ROWS + "RemovePercentage")
def remove_percentage(draw: Draw) -> list[str]:
    return [*draw.maybe("-P", 12.5, 33, 90, chance=0.8), *draw.flags("-V")]


@filter_command(_ROWS + "RemoveRange")
def remove_range(draw: Draw) -> list[str]:
    return [*draw.option("-R", "1-5", "9-3,last", "7-last,2"), *draw.flags("-V")]


@filter_command(_ROWS + "RemoveFolds")
@filter_command(_ROWS_BY_CLASS + "StratifiedRemoveFolds")
def folds(draw: Draw) -> list[str]:
    return [*_seed(draw), *draw.maybe("-N", 3, 7), *draw.maybe("-F", 2, 3), *draw.flags("-V")]


@filter_command(_ROWS + "RemoveWithValues")
def remove_with_values(draw: Draw) -> list[str]:
    test = [*draw.option("-C", 1, 2, "last"), *draw.maybe("-S", 1, -0.5)]
    labels = draw.option("-L", 1, "last", "2,1")
    return [*test, *labels, *draw.flags("-V", "-M", draw.choice(["-H", "-F"]))]


@filter_command(_ROWS + "Resample")
def resample(draw: Draw) -> list[str]:
    way = draw.choice([[], ["-no-replacement"], ["-no-replacement", "-V"]])
    # These shares are exact in binary. With others WEKA can come out one row short.
    return [*_seed(draw), *draw.option("-Z", 25, 62.5, 96.875, 150), *way]


@filter_command(_ROWS_BY_CLASS + "Resample", **_LABELLED)
def resample_by_class(draw: Draw) -> list[str]:
    return [*resample(draw), *draw.maybe("-B", 0.25, 1, chance=0.7)]


@filter_command(_ROWS_BY_CLASS + "SpreadSubsample", **_LABELLED)
def spread_subsample(draw: Draw) -> list[str]:
    limits = [*draw.maybe("-M", 0.5, 1, 1.75, chance=0.7), *draw.maybe("-X", 4, 20.8)]
    return [*limits, *_seed(draw), *draw.flags("-W")]


@filter_command(_ROWS_BY_CLASS + "ClassBalancer", unlabelled=False)
def class_balancer(draw: Draw) -> list[str]:
    return draw.maybe("-num-intervals", 1, 3)


@filter_command(_ROWS + "NonSparseToSparse")
def to_sparse(draw: Draw) -> list[str]:
    return draw.flags("-M")


@filter_command("weka.filters.MultiFilter", nestable=False, unlabelled=False)
def multi_filter(draw: Draw) -> list[str]:
    members = [word for _ in range(draw.randint(0, 3)) for word in ("-F", _nested(draw))]
    return [*members, *_seed(draw)]


@filter_command(_COLUMNS_BY_CLASS + "AddClassification", nestable=False)
def add_classification(draw: Draw) -> list[str]:
    flags = draw.flags("-classification", "-distribution", chance=0.6)
    if not draw.data.has_unlabelled:  # WEKA marks such rows as errors.
        flags += draw.flags("-error", chance=0.6)
    return [*flags, *draw.flags("-remove-old-class"), *draw.maybe("-W", draw.member(), chance=0.8)]


@classifier("weka.classifiers.meta.FilteredClassifier", as_member=False, unlabelled=False)
def filtered_classifier(draw: Draw) -> list[str]:
    return [*draw.maybe("-F", _nested(draw), chance=0.9), *_seed(draw), *draw.base()]


@classifier("weka.classifiers.misc.InputMappedClassifier", as_member=False)
def input_mapped_classifier(draw: Draw) -> list[str]:
    return [*draw.flags("-I", "-M", "-trim", "-o"), *draw.base()]
