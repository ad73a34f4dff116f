"""Choosing a writer by the file's name. Only the one chosen is imported."""

from typing import BinaryIO

from wekalike.data import Dataset
from wekalike.errors import DataError, OptionError
from wekalike.files import PathLike, open_output
from wekalike.formats.arff_writer import write_arff
from wekalike.formats.precision import Decimals
from wekalike.formats.source import extension

SEPARATORS = {".csv": ",", ".tsv": "\t"}
WRITTEN_FORMATS = (".arff", *SEPARATORS, ".libsvm")
_PROMISING_ENDINGS = (
    *WRITTEN_FORMATS,
    *(".names", ".data", ".xrff", ".bsi", ".json", ".xls", ".xlsx", ".parquet"),
    *(".zip", ".bz2", ".xz", ".zst"),
)


def write_data(data: Dataset, path: PathLike, *, decimals: Decimals = None) -> None:
    """Replace a file, atomically, with ARFF, CSV or LibSVM; gzipped if the name ends in `.gz`.

    Every number reads back as it is, unless `decimals` rounds it.
    """
    check_data_name(path)
    with open_output(path) as stream:
        write_as_named(data, stream, path, decimals=decimals, blank_line=False)


def write_as_named(
    data: Dataset, stream: BinaryIO, path: PathLike, *, decimals: Decimals, blank_line: bool = True
) -> None:
    """Write the format that `path` names, or ARFF if it names none."""
    ending = extension(path)
    if ending in SEPARATORS:
        from wekalike.formats.csv_writer import write_csv

        write_csv(data, stream, decimals=decimals, separator=SEPARATORS[ending])
    elif ending == ".libsvm":
        from wekalike.formats.libsvm_writer import write_libsvm

        write_libsvm(data, stream, decimals=decimals)
    else:
        write_arff(data, stream, decimals=decimals, blank_line=blank_line)


def output_separator(path: PathLike | None) -> str:
    """A tab if the name ends in `.tsv`, and else a comma."""
    return SEPARATORS.get(extension(path or ""), ",")


def check_data_name(path: PathLike) -> None:
    if extension(path) not in WRITTEN_FORMATS:
        raise DataError(
            f"The name {path} does not tell the file's format. "
            f"It must end in {_any_of(WRITTEN_FORMATS)}, with or without .gz."
        )


def check_output_name(path: PathLike | None, writer: str, endings: tuple[str, ...]) -> None:
    """Refuse a name that promises another format than the writer's, which has these endings."""
    if path and (ending := extension(path)) in _PROMISING_ENDINGS and ending not in endings:
        raise OptionError(
            f"{writer} does not write the format that the name {path} stands for. "
            f"Use a name that ends in {_any_of(endings)}."
        )


def _any_of(endings: tuple[str, ...]) -> str:
    return " or ".join(filter(None, [", ".join(endings[:-1]), endings[-1]]))
