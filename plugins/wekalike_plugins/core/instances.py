"""WEKA's small toolbox for data files."""

import inspect
import sys
from collections.abc import Callable

from wekalike.plugin import DataError, Dataset, OptionError, Random
from wekalike.plugin.data import side_by_side, stacked
from wekalike.plugin.files import Command, read_data, read_input, write_arff
from wekalike.plugin.options import INTEGER, did_you_mean
from wekalike_plugins.core._summary import summary_text


class Instances(Command):
    """Summarises, compares, joins or shuffles data files.

    Instances FILE                  a summary of each attribute (no FILE: ARFF on standard input)
    Instances headers A B           whether the headers match, or the first difference
    Instances append A B            the rows of A and then those of B
    Instances merge A B             the columns of A and then those of B
    Instances randomize SEED FILE   the rows, shuffled
    """

    @classmethod
    def main(cls, words: list[str]) -> None:
        action = _ACTIONS.get(words[0].lower()) if words else None
        if words == ["help"]:
            print(inspect.getdoc(cls))
        elif action and len(words) == 3:
            action(*words[1:])
        elif not action and len(words) <= 1:
            sys.stdout.write(summary_text(read_input(words[0] if words else None)))
        else:
            hint = "" if action else did_you_mean(words[0], _ACTIONS)
            raise OptionError(
                "Instances takes FILE, headers A B, append A B, merge A B or randomize SEED FILE."
                + hint
            )

    @classmethod
    def as_python(cls, words: list[str]) -> None:
        """It has no options to check, and no one line of Python."""


def _compare_headers(first: str, second: str) -> None:
    difference = read_data(first).header.difference_from(read_data(second).header)
    print(f"Headers don't match:\n{difference}" if difference else "Headers match")


def _append(first: str, second: str) -> None:
    top = read_data(first)
    bottom = read_data(second)
    if difference := top.header.difference_from(bottom.header):
        raise DataError(f"The headers of {first} and {second} do not match:\n{difference}")
    write_arff(stacked(top, bottom), sys.stdout.buffer)


def _merge(first: str, second: str) -> None:
    left, right = read_data(first), read_data(second)
    if len(left) != len(right):
        raise DataError(
            f"To be merged, files need the same number of rows: {first} has {len(left)}, "
            f"and {second} has {len(right)}."
        )
    weighted = [data.weights for data in (left, right) if (data.weights != 1).any()]
    if len(weighted) == 2 and (left.weights != right.weights).any():
        raise DataError(f"{first} and {second} give their rows different weights.")
    merged = side_by_side(left, right)
    _print_whole(merged.with_weights(weighted[0]) if weighted else merged)


def _randomize(seed: str, path: str) -> None:
    try:
        random = Random(INTEGER.convert(INTEGER.parse(seed)))
    except OptionError as error:
        raise OptionError(f"The seed comes before the file, and {error}.") from None
    data = read_data(path)
    _print_whole(data.take(random.permutation(len(data))))


def _print_whole(data: Dataset) -> None:
    write_arff(data, sys.stdout.buffer, blank_line=len(data) == 0)


_ACTIONS: dict[str, Callable[[str, str], None]] = {
    "headers": _compare_headers,
    "append": _append,
    "merge": _merge,
    "randomize": _randomize,
}
