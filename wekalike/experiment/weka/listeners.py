"""Writing an experiment's rows as WEKA's two listeners do."""

import contextlib
import io
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from wekalike.data.text import DEFAULT_DECIMALS
from wekalike.experiment.paired import IN_UNITS_OF_THE_CLASS
from wekalike.experiment.results import results_dataset
from wekalike.experiment.scores import COUNTS, Row
from wekalike.experiment.weka.parts import CSVResultListener, Listener
from wekalike.files import open_log, write_text
from wekalike.formats import arff_text, csv_writer
from wekalike.formats.source import extension
from wekalike.java.numbers import java_text
from wekalike.java.text import escape, quote
from wekalike.spreadsheet import is_formula

STANDARD_OUTPUT = "-"
_LEAST_ROUNDED = 0.01

Receiver: TypeAlias = Callable[[Sequence[Row]], None]


def listening(
    listener: Listener, columns: list[str]
) -> contextlib.AbstractContextManager[Receiver]:
    usual = _write_csv if isinstance(listener, CSVResultListener) else _write_arff
    write = {".csv": _write_csv, ".arff": _write_arff}.get(extension(listener.file), usual)
    return write(listener.file, columns)


def csv_field(text: str) -> str:
    """ARFF's quoting, unless a comma would then part the field for other programs.

    Behind a single quote, a spreadsheet does not run text as a formula.
    """
    if "," in text:
        return csv_writer.csv_field(text, ",")
    return f"'{escape(text)}'" if is_formula(text) else quote(text)


@contextlib.contextmanager
def _write_csv(file: str, columns: list[str]) -> Iterator[Receiver]:
    """Each run is written at once, so an experiment that is stopped keeps what it has."""
    with contextlib.ExitStack() as stack:
        stream = sys.stdout
        if file != STANDARD_OUTPUT:
            log = stack.enter_context(open_log(file))
            stream = io.TextIOWrapper(log, "utf-8", "backslashreplace", newline="\n")
            stack.callback(stream.detach)

        def receive(rows: Sequence[Row]) -> None:
            stream.writelines(",".join(_cell(row, name) for name in columns) + "\n" for row in rows)
            stream.flush()

        stream.write(",".join(map(csv_field, columns)) + "\n")
        yield receive


@contextlib.contextmanager
def _write_arff(file: str, columns: list[str]) -> Iterator[Receiver]:
    rows: list[Row] = []
    yield rows.extend
    results = results_dataset(columns, rows)
    small = _in_small_units(rows)
    decimals = [None if column in small else DEFAULT_DECIMALS for column in columns]
    text = arff_text(results, decimals=[*decimals, None])
    if file == STANDARD_OUTPUT:
        sys.stdout.write(text)
    else:
        write_text(file, text)


def _in_small_units(rows: Sequence[Row]) -> set[str]:
    """The columns for which six decimals are too few on some data set."""
    small: set[str] = set()
    for row in rows:
        match row.get("Mean_absolute_error"), row.get("Relative_absolute_error"):
            case float(error), float(percent) if "Correlation_coefficient" in row:
                if 100 * error < _LEAST_ROUNDED * percent:  # The error of predicting the mean.
                    small.update(IN_UNITS_OF_THE_CLASS)
        weights = (weight for name in COUNTS if isinstance(weight := row.get(name), float))
        if "Number_correct" in row and 0 < sum(weights) < _LEAST_ROUNDED:
            small.update(COUNTS)
    return small


def _cell(row: Row, column: str) -> str:
    value = row.get(column)
    if value is None:
        return "?"
    if not isinstance(value, str):
        return java_text(value)
    # A lone flag such as -D stays bare, for scripts that match it.
    if column == "Key_Scheme_options":
        return '"' + value.replace('"', '""') + '"' if "," in value else quote(value)
    return csv_field(value)
