"""The schemes and data sets of a comparison, each under the name that the table shows."""

import contextlib
import glob
import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from wekalike.data import Dataset
from wekalike.data.dataset import require_dataset
from wekalike.errors import OptionError, did_you_mean
from wekalike.evaluation.metrics import positive_label
from wekalike.files import PathLike
from wekalike.learners.classifier import Classifier
from wekalike.learners.training_data import TrainingData
from wekalike.terminal import printable

Item = TypeVar("Item")
SchemeLike: TypeAlias = Classifier | str
DataLike: TypeAlias = "TrainingData | PathLike"
Several: TypeAlias = Item | Iterable[Item] | Mapping[str, Item]
PerSet: TypeAlias = str | int | Mapping[str, str | int] | None
"""One value for all data sets, or a value by the name of each."""


def named_schemes(schemes: Several[SchemeLike]) -> dict[str, Classifier]:
    if isinstance(schemes, Mapping):
        given = list(schemes.items())
    else:
        listed = [schemes] if isinstance(schemes, Classifier | str) else schemes
        given = [(scheme_label(scheme), scheme) for scheme in listed]
    if not given:
        raise OptionError("Name the schemes to compare, as in: J48 RandomForest")
    built = [(printable(str(label)), _built(scheme)) for label, scheme in given]
    # Rows tell schemes apart by their options alone.
    labels_by_spec: dict[str, str] = {}
    for label, scheme in built:
        if scheme.spec() in labels_by_spec:
            raise OptionError(f"{labels_by_spec[scheme.spec()]} and {label} are the same scheme.")
        labels_by_spec[scheme.spec()] = label
    _refuse_repeated([label for label, _ in built], "schemes")
    return dict(built)


def named_sources(data: Several[DataLike]) -> dict[str, DataLike]:
    """A file goes by its name without the ending or, if two share that, by its path."""
    sources = _sources(data)
    if not sources:
        raise OptionError("Name the data sets, as in: -t a.arff -t b.arff")
    if isinstance(data, Mapping):
        names = list(map(str, data))
    else:
        sources = [
            match
            for source in sources
            for match in (
                matching_files(source) if isinstance(source, str | os.PathLike) else [source]
            )
        ]
        counts = Counter(map(_short_name, sources))
        names = [
            os.fspath(source)
            if counts[_short_name(source)] > 1 and isinstance(source, str | os.PathLike)
            else _short_name(source)
            for source in sources
        ]
    names = list(map(printable, names))
    _refuse_repeated(names, "data sets")
    return dict(zip(names, sources, strict=True))


def matching_files(pattern: PathLike, folder: Path = Path()) -> list[PathLike]:
    """The files that a pattern such as `data/*.arff` matches. A file's own name is no pattern."""
    text = os.fspath(pattern)
    if (folder / text).exists() or not set("*?[") & set(text):
        return [folder / text if folder.parts else pattern]
    # `Path.glob` takes no absolute pattern, and would match hidden files.
    if matches := glob.glob(text, root_dir=folder, recursive=True):  # noqa: PTH207
        return [folder / match for match in sorted(matches)]
    raise OptionError(f"No file matches {folder / text}.")


def per_set(values: PerSet, names: Collection[str]) -> dict[str, str | None]:
    if not isinstance(values, Mapping):
        return dict.fromkeys(names, None if values is None else str(values))
    for name in values:
        if name not in names:
            raise OptionError(f"No data set is named {name!r}.{did_you_mean(name, names)}")
    return {name: str(values[name]) if name in values else None for name in names}


def positive_labels(sets: Mapping[str, Dataset], positive: PerSet) -> dict[str, str | None]:
    """One label for all is that of the sets which have it. The others take the rarer of two."""
    named: Mapping[str, str | None] = per_set(positive, sets)
    having = {name: label for name, label in named.items() if label in _labels(sets[name])}
    if having and not isinstance(positive, Mapping):
        named = having
    labels = {}
    for name, data in sets.items():
        with about(name):
            index = positive_label(data, named.get(name))
        labels[name] = None if index is None else data.header.classes[index]
    return labels


@contextlib.contextmanager
def about(name: str) -> Iterator[None]:
    """Say which data set an option does not fit."""
    try:
        yield
    except OptionError as error:
        raise OptionError(f"{name}: {error}") from None


def _labels(data: Dataset) -> tuple[str, ...]:
    return data.header.class_attribute.labels


def _sources(data: Several[DataLike]) -> list[DataLike]:
    is_one = isinstance(data, str) or not isinstance(data, Iterable) or hasattr(data, "shape")
    sources: Any = [data] if is_one else data.values() if isinstance(data, Mapping) else data
    return [
        each
        if isinstance(each, str | os.PathLike) or hasattr(each, "iloc")
        else require_dataset(each)
        for each in sources
    ]


def _refuse_repeated(names: list[str], kind: str) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise OptionError(f"Two {kind} are named {repeated[0]!r}. Drop or rename one.")


def scheme_label(scheme: SchemeLike) -> str:
    return " ".join(scheme.split()) if isinstance(scheme, str) else repr(scheme).removesuffix("()")


def _built(scheme: object) -> Classifier:
    if isinstance(scheme, str):
        return Classifier.from_spec(scheme)
    if not isinstance(scheme, Classifier):
        raise TypeError(f'Expected a scheme such as J48() or "J48 -U", not {scheme!r}.')
    return scheme


def _short_name(source: DataLike) -> str:
    if isinstance(source, Dataset):
        return source.header.relation
    if not isinstance(source, str | os.PathLike):
        return "frame"
    return Path(Path(source).name.removesuffix(".gz")).stem
