"""Reading and writing files, for converters and for options that name a file."""

from wekalike.files import open_output, write_text
from wekalike.formats import read_data, write_arff
from wekalike.formats.by_name import read_arff_file, read_input
from wekalike.formats.c45 import read_c45
from wekalike.formats.csv_columns import CsvColumn
from wekalike.formats.csv_dialect import CsvDialect
from wekalike.formats.csv_reader import read_csv
from wekalike.formats.csv_writer import csv_field, weka_csv_is_standard, write_csv
from wekalike.formats.libsvm import read_libsvm
from wekalike.formats.libsvm_writer import write_libsvm
from wekalike.formats.output import check_output_name, output_separator
from wekalike.java.dates import DEFAULT_DATE_PATTERN, date_pattern
from wekalike.kinds.command import Command
from wekalike.spreadsheet import is_formula
from wekalike.store import load_model

__all__ = [
    "DEFAULT_DATE_PATTERN",
    "Command",
    "CsvColumn",
    "CsvDialect",
    "check_output_name",
    "csv_field",
    "date_pattern",
    "is_formula",
    "load_model",
    "open_output",
    "output_separator",
    "read_arff_file",
    "read_c45",
    "read_csv",
    "read_data",
    "read_input",
    "read_libsvm",
    "weka_csv_is_standard",
    "write_arff",
    "write_csv",
    "write_libsvm",
    "write_text",
]
