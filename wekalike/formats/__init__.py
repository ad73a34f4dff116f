"""Data files, in and out."""

from wekalike.formats.arff_writer import arff_text, header_text, write_arff
from wekalike.formats.by_name import read_arff, read_data, read_input
from wekalike.formats.output import write_data
from wekalike.formats.source import set_default_encoding, set_default_header_line

__all__ = [
    "arff_text",
    "header_text",
    "read_arff",
    "read_data",
    "read_input",
    "set_default_encoding",
    "set_default_header_line",
    "write_arff",
    "write_data",
]
