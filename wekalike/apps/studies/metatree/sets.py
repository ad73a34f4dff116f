"""The study's data sets: the bundled ones, or those of a folder."""

from dataclasses import dataclass
from pathlib import Path

from wekalike.data import Dataset
from wekalike.errors import DataError
from wekalike.formats import read_data
from wekalike.formats.source import extension
from wekalike.interop.bundled import load_dataset
from wekalike_plugins.classifiers.meta.ensemble_selector import FEWEST_ROWS
from wekalike_plugins.classifiers.trees.j48 import J48

TRAINING_NAMES = (
    "balance-scale", "cmc", "dermatology", "ecoli", "heart-statlog", "liver", "segment",
    "tic-tac-toe", "vehicle", "vowel",
)  # fmt: skip
TEST_NAMES = ("diabetes", "glass", "hepatitis", "sonar", "wine")
UNBUNDLED = ("dermatology", "ecoli", "hepatitis")
"""The published sets that no package provides. The UCI Machine Learning Repository has them."""

_BUNDLED_AS = {"heart-statlog": "heart-s", "liver": "bupa", "segment": "segment-challenge"}


@dataclass(frozen=True)
class StudySets:
    training: dict[str, Dataset]
    test: dict[str, Dataset]
    absent: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()


def find_sets(folder: Path | None = None) -> StudySets:
    """The ARFF and CSV files in `folder`/train and `folder`/test; by default the bundled sets."""
    if folder is None:
        return StudySets(_bundled(TRAINING_NAMES), _bundled(TEST_NAMES), absent=UNBUNDLED)
    training, test = _data_files(folder / "train"), _data_files(folder / "test")
    if len(training) < 2:
        raise DataError(
            f"{folder / 'train'} must hold two or more ARFF or CSV files, so that each data set "
            f"can be left out in turn; there are {len(training)}."
        )
    names = [_set_name(path) for path in (*training, *test)]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise DataError(f"{folder} holds two data sets named {min(repeated)!r}. Remove one.")
    return StudySets(
        {_set_name(path): _read(path) for path in training},
        {_set_name(path): _read(path) for path in test},
        files=(*training, *test),
    )


def _bundled(names: tuple[str, ...]) -> dict[str, Dataset]:
    present = (name for name in names if name not in UNBUNDLED)
    return {name: load_dataset(_BUNDLED_AS.get(name, name)) for name in present}


def _data_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.glob("[!.]*")
        if extension(path) in (".arff", ".csv", ".tsv") and path.is_file()
    )


def _set_name(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _read(path: Path) -> Dataset:
    data = read_data(path).with_default_class()
    if not data.header.class_attribute.is_nominal or not data.header.features:
        raise DataError(
            f"{path} must have features and then a nominal class. The NumericToNominal filter "
            "turns a class of numbers into labels."
        )
    try:
        data = J48().admit(data).labelled()
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    if len(data) < FEWEST_ROWS:
        raise DataError(
            f"{path} has {len(data)} rows with a class, and the study needs {FEWEST_ROWS}."
        )
    return data
