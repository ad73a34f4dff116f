"""Standard input and output for commands that take or print a data set."""

import sys
from typing import BinaryIO

from wekalike.plugin import Dataset, OptionError, read_arff, read_data


def read_input(path: str | None) -> Dataset:
    """The named file, or else ARFF from standard input."""
    if path is not None:
        return read_data(path)
    if sys.stdin.isatty():
        raise OptionError("Name a data file, or pipe ARFF into the command.")
    return read_arff(sys.stdin.buffer, "<stdin>")


def standard_output() -> BinaryIO:
    sys.stdout.flush()
    return sys.stdout.buffer
