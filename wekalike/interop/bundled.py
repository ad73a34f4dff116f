"""The sample data sets that come with the package."""

from pathlib import Path

from wekalike.data import Dataset
from wekalike.errors import DataError, did_you_mean
from wekalike.formats import read_data
from wekalike.formats.locating import bundled_files


def dataset_names() -> list[str]:
    """The names that `load_dataset` takes."""
    return sorted(bundled_files())


def load_dataset(name: str) -> Dataset:
    """A bundled data set, such as "iris", with its last attribute as the class."""
    return read_data(dataset_file(name)).with_class(-1)


def dataset_file(name: str) -> Path:
    """Where a bundled data set is installed."""
    files = bundled_files()
    path = files.get(name.removesuffix(".arff"))
    if path is None:
        hint = did_you_mean(name, files) or f" They are: {', '.join(sorted(files))}."
        raise DataError(f"No bundled data set is named {name!r}.{hint}")
    return path
