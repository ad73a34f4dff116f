"""Joining, reshaping and printing data sets."""

from wekalike.data import Table
from wekalike.data.conform import same_type
from wekalike.data.joining import side_by_side, stacked
from wekalike.data.text import cell_text, plain_text, value_text, weighted_row_text
from wekalike.formats import arff_text, header_text

__all__ = [
    "Table",
    "arff_text",
    "cell_text",
    "header_text",
    "plain_text",
    "same_type",
    "side_by_side",
    "stacked",
    "value_text",
    "weighted_row_text",
]
