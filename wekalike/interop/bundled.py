"""The sample data sets that come with the package."""

from importlib import import_module
from pathlib import Path

from wekalike.data import Dataset
from wekalike.errors import DataError, did_you_mean
from wekalike.formats import read_data


def dataset_names() -> list[str]:
    """The names that `load_dataset` takes."""
    return sorted(_files())


def load_dataset(name: str) -> Dataset:
    """A bundled data set, such as "iris", with its last attribute as the class."""
    files = _files()
    path = files.get(name.removesuffix(".arff"))
    if path is None:
        hint = did_you_mean(name, files) or f" They are: {', '.join(sorted(files))}."
        raise DataError(f"No bundled data set is named {name!r}.{hint} read_data reads a file.")
    return read_data(path).with_class(-1)


def _files() -> dict[str, Path]:
    folder = Path(import_module("wekalike.arff_data").__path__[0])
    return {path.stem: path for path in folder.glob("*.arff")}
