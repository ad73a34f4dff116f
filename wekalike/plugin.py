"""The public API for plugins. Built-in schemes import nothing else of wekalike."""

from importlib import import_module
from typing import TYPE_CHECKING

from wekalike.arrays import Array, Bools, Floats, Int32s, Ints
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells, Table
from wekalike.data.cells import with_columns
from wekalike.data.conform import Inputs, conform, same_type
from wekalike.data.joining import side_by_side, stacked
from wekalike.data.labels import indices_of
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
from wekalike.files import atomic_write, open_output, write_text
from wekalike.formats import arff_text, header_text, read_arff, read_data, write_arff
from wekalike.formats.by_name import read_arff_file, read_input
from wekalike.formats.output import check_output_name, output_separator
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
from wekalike.java.numbers import fixed, java_text, nonzero_num, num, parse_double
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
from wekalike.scheme.capabilities import WAIVABLE, Handles, check_class, check_features, check_rows
from wekalike.scheme.classifier import (
    Base,
    BatchSize,
    Classifier,
    DecimalPlaces,
    Fitted,
    UpdateableClassifier,
)
from wekalike.scheme.codecs import (
    FILE,
    FLOAT32,
    INTEGER,
    OUTPUT_FILE,
    RANGE,
    REAL,
    Codec,
    output_codec,
    text_codec,
)
from wekalike.kinds.command import Command
from wekalike.scheme.filter import Filter, FilterModel, FittedFilter
from wekalike.scheme.fitting import Job, fit_and_use, fit_many
from wekalike.scheme.general import GeneralOptions
from wekalike.scheme.model import Model, predictions_from
from wekalike.scheme.option import Debug, Option, Seed, SkipChecks
from wekalike.scheme.parsing import take_values
from wekalike.scheme.ranges import range_indices, single_index, tidy_range
from wekalike.scheme.record import Record
from wekalike.scheme.words import OptionList, join_options, split_options

# Few schemes need these, so they are imported on first use.
_LATE = {
    "formats.c45": ["read_c45"],
    "formats.csv_columns": ["CsvColumn"],
    "formats.csv_dialect": ["CsvDialect"],
    "formats.csv_reader": ["read_csv"],
    "formats.csv_writer": ["csv_field", "weka_csv_is_standard", "write_csv"],
    "spreadsheet": ["is_formula"],
    "formats.libsvm": ["read_libsvm"],
    "formats.libsvm_writer": ["write_libsvm"],
    "java.dates": ["DEFAULT_DATE_PATTERN", "date_pattern"],
    "store": ["load_model"],
}
if TYPE_CHECKING:
    from wekalike.formats.c45 import read_c45
    from wekalike.formats.csv_columns import CsvColumn
    from wekalike.formats.csv_dialect import CsvDialect
    from wekalike.formats.csv_reader import read_csv
    from wekalike.formats.csv_writer import csv_field, weka_csv_is_standard, write_csv
    from wekalike.formats.libsvm import read_libsvm
    from wekalike.formats.libsvm_writer import write_libsvm
    from wekalike.java.dates import DEFAULT_DATE_PATTERN, date_pattern
    from wekalike.spreadsheet import is_formula
    from wekalike.store import load_model
else:

    def __getattr__(name):
        for module, names in _LATE.items():
            if name in names:
                return getattr(import_module(f"wekalike.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "DEFAULT_DATE_PATTERN",
    "EPSILON",
    "FILE",
    "FLOAT32",
    "INTEGER",
    "OUTPUT_FILE",
    "RANGE",
    "REAL",
    "WAIVABLE",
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
    "CsvColumn",
    "CsvDialect",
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
    "GeneralOptions",
    "Handles",
    "Header",
    "Inputs",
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
    "arff_text",
    "atomic_write",
    "cell_text",
    "check_class",
    "check_features",
    "check_output_name",
    "check_rows",
    "class_priors",
    "clearly_greater",
    "conform",
    "cross_validate",
    "cross_validation_splits",
    "csv_field",
    "cut",
    "data_seeded_random",
    "date_pattern",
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
    "header_text",
    "indices_of",
    "is_formula",
    "java_hash",
    "java_length",
    "java_text",
    "join_options",
    "load_model",
    "log",
    "nonzero_num",
    "num",
    "open_output",
    "output_codec",
    "output_separator",
    "parallel_map",
    "parse_double",
    "percentage_split",
    "plain_text",
    "predictions_from",
    "quote",
    "range_indices",
    "read_arff",
    "read_arff_file",
    "read_c45",
    "read_csv",
    "read_data",
    "read_input",
    "read_libsvm",
    "report_progress",
    "require_memory",
    "round_half_up",
    "row_text",
    "row_totals",
    "same_type",
    "side_by_side",
    "single_index",
    "split_options",
    "stacked",
    "stratify",
    "summary_text",
    "take_values",
    "text_codec",
    "thread_count",
    "tidy_range",
    "total",
    "unescape",
    "utf16",
    "value_text",
    "warn",
    "weighted_row_text",
    "weights_differ",
    "weka_csv_is_standard",
    "weka_order",
    "with_columns",
    "wrap_int32",
    "write_arff",
    "write_csv",
    "write_libsvm",
    "write_text",
]
