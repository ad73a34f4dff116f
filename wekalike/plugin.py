"""The public API for plugins. Built-in schemes import nothing else of wekalike."""

from wekalike.arrays import Array, Bools, Floats, Int32s, Ints
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells, Table
from wekalike.data.conform import conform
from wekalike.data.text import cell_text, plain_text, row_text, value_text, weighted_row_text
from wekalike.errors import (
    CapabilityError,
    DataError,
    OptionError,
    WekalikeError,
    did_you_mean,
    warn,
)
from wekalike.evaluation.costs import CostMatrix
from wekalike.evaluation.folds import (
    Split,
    cross_validation_splits,
    fold,
    percentage_split,
    stratify,
)
from wekalike.evaluation.listing import Prediction, PredictionFormat
from wekalike.evaluation.priors import class_priors
from wekalike.evaluation.report import ReportStyle, summary_text
from wekalike.evaluation.runs import cross_validate, evaluate, evaluate_splits
from wekalike.evaluation.sampling import Bootstrap, data_seeded_random, weights_differ
from wekalike.evaluation.statistics import Evaluation, Scored
from wekalike.files import atomic_write, write_text
from wekalike.java.arithmetic import (
    EPSILON,
    about_at_least,
    about_equal,
    clearly_greater,
    divide,
    exp,
    log,
    round_half_up,
    row_totals,
    total,
    weka_order,
    wrap_int32,
)
from wekalike.java.numbers import fixed, java_text, num, parse_double
from wekalike.java.random import Random
from wekalike.java.text import (
    align_left,
    align_right,
    cut,
    escape,
    java_hash,
    java_length,
    quote,
    unescape,
    utf16,
)
from wekalike.limits import require_memory
from wekalike.parallel import parallel_map, thread_count
from wekalike.progress import report_progress
from wekalike.scheme.base import Scheme, default_scheme
from wekalike.scheme.capabilities import Handles
from wekalike.scheme.classifier import (
    Base,
    BatchSize,
    Classifier,
    DecimalPlaces,
    Fitted,
    UpdateableClassifier,
)
from wekalike.scheme.codecs import FILE, FLOAT32, INTEGER, RANGE, REAL, Codec, text_codec
from wekalike.scheme.command import Command
from wekalike.scheme.filter import Filter, FilterModel, FittedFilter
from wekalike.scheme.fitting import Job, fit_and_use, fit_many
from wekalike.scheme.model import Model, predictions_from
from wekalike.scheme.option import Debug, Option, Seed, SkipChecks
from wekalike.scheme.ranges import range_indices, single_index
from wekalike.scheme.record import Record
from wekalike.scheme.words import OptionList, join_options, split_options

__all__ = [
    "EPSILON",
    "FILE",
    "FLOAT32",
    "INTEGER",
    "RANGE",
    "REAL",
    "Array",
    "Attribute",
    "Base",
    "BatchSize",
    "Bools",
    "Bootstrap",
    "CapabilityError",
    "Classifier",
    "Codec",
    "Command",
    "CostMatrix",
    "DataError",
    "Dataset",
    "Debug",
    "DecimalPlaces",
    "Evaluation",
    "Filter",
    "FilterModel",
    "Fitted",
    "FittedFilter",
    "Floats",
    "Handles",
    "Header",
    "Int32s",
    "Ints",
    "Job",
    "Kind",
    "Model",
    "Option",
    "OptionError",
    "OptionList",
    "Prediction",
    "PredictionFormat",
    "Random",
    "Record",
    "ReportStyle",
    "Scheme",
    "Scored",
    "Seed",
    "SkipChecks",
    "SparseCells",
    "Split",
    "Table",
    "UpdateableClassifier",
    "WekalikeError",
    "about_at_least",
    "about_equal",
    "align_left",
    "align_right",
    "atomic_write",
    "cell_text",
    "class_priors",
    "clearly_greater",
    "conform",
    "cross_validate",
    "cross_validation_splits",
    "cut",
    "data_seeded_random",
    "default_scheme",
    "did_you_mean",
    "divide",
    "escape",
    "evaluate",
    "evaluate_splits",
    "exp",
    "fit_and_use",
    "fit_many",
    "fixed",
    "fold",
    "java_hash",
    "java_length",
    "java_text",
    "join_options",
    "log",
    "num",
    "parallel_map",
    "parse_double",
    "percentage_split",
    "plain_text",
    "predictions_from",
    "quote",
    "range_indices",
    "report_progress",
    "require_memory",
    "round_half_up",
    "row_text",
    "row_totals",
    "single_index",
    "split_options",
    "stratify",
    "summary_text",
    "text_codec",
    "thread_count",
    "total",
    "unescape",
    "utf16",
    "value_text",
    "warn",
    "weighted_row_text",
    "weights_differ",
    "weka_order",
    "wrap_int32",
    "write_text",
]
