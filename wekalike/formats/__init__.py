"""Data files, in and out."""

from wekalike.formats.arff_writer import arff_text, header_text, write_arff
from wekalike.formats.by_name import read_arff, read_data, read_input, read_later_data
from wekalike.formats.output import write_data
from wekalike.formats.source import set_default_encoding

__all__ = [
    "arff_text",
    "header_text",
    "read_arff",
    "read_data",
    "read_input",
    "read_later_data",
    "set_default_encoding",
    "write_arff",
    "write_data",
]
