"""The logistic models of SimpleLogistic and LMT, as WEKA saved them."""

import numpy as np

from wekalike.plugin import Header
from wekalike.plugin.from_java import JavaObject, header_of
from wekalike_plugins.common.inputs.columns import input_columns
from wekalike_plugins.common.logit_boost.model import BoostedLines

_SUMMED_LINE = "weka.classifiers.trees.lmt.SimpleLinearRegression"


def boosted_lines(saved: JavaObject, header: Header) -> BoostedLines:
    """WEKA keeps a line for each class and each indicator."""
    coded, by_class = header_of(saved["m_numericDataHeader"]), saved["m_regressions"]
    if {line.name for lines in by_class for line in lines if line} != {_SUMMED_LINE}:
        raise saved.not_covered("in a version that keeps a line for each round")
    if len(coded.features) != len(input_columns(header, True)):
        raise saved.not_covered("with lines that do not match its attributes")
    table = [
        [(own[column]["m_intercept"], own[column]["m_slope"]) for own in by_class]
        for column in coded.feature_indices
    ]
    lines = np.array(table, float).transpose(0, 2, 1)
    columns = np.flatnonzero(lines.any(axis=(1, 2)))
    return BoostedLines(columns=columns, lines=np.ascontiguousarray(lines[columns]))
