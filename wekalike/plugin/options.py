"""Codecs, ranges and WEKA's common options."""

from wekalike.errors import LimitError, WekalikeError, did_you_mean
from wekalike.learners.classifier import BatchSize, DecimalPlaces
from wekalike.options.codecs import (
    FLOAT32,
    INTEGER,
    OUTPUT_FILE,
    REAL,
    ROW_RANGE,
    Codec,
    choice_codec,
    output_codec,
    text_codec,
)
from wekalike.options.option import BoundOption, Debug, SkipChecks
from wekalike.options.ranges import range_ends, range_indices, single_index, tidy_range
from wekalike.options.words import OptionList, join_options

__all__ = [
    "FLOAT32",
    "INTEGER",
    "OUTPUT_FILE",
    "REAL",
    "ROW_RANGE",
    "BatchSize",
    "BoundOption",
    "Codec",
    "Debug",
    "DecimalPlaces",
    "LimitError",
    "OptionList",
    "SkipChecks",
    "WekalikeError",
    "choice_codec",
    "did_you_mean",
    "join_options",
    "output_codec",
    "range_ends",
    "range_indices",
    "single_index",
    "text_codec",
    "tidy_range",
]
