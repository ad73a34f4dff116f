"""Reading a comparison's data sets, each with its class and the roles of its own columns."""

import os
from collections.abc import Mapping, Sequence

from wekalike.data import Dataset
from wekalike.errors import warn
from wekalike.evaluation.folding import Folding
from wekalike.experiment.comparison.inputs import DataLike, PerSet, about, per_set
from wekalike.formats.by_name import read_unless_csv
from wekalike.formats.csv_dialect import CsvDialect
from wekalike.formats.csv_reader import CsvReader
from wekalike.formats.source import extension
from wekalike.harness.inputs import class_index, read_training_data
from wekalike.learners.classifier import Classifier
from wekalike.learners.training_data import training_data
from wekalike.roles.applying import apply_roles
from wekalike.roles.options import Roles
from wekalike.roles.text import roles_hint


def read_sets(
    sources: Mapping[str, DataLike],
    target: PerSet,
    roles: Roles | None,
    schemes: Sequence[Classifier],
    folding: Folding,
) -> dict[str, Dataset]:
    targets, own_roles = per_set(target, sources), _roles_by_set(sources, roles)
    sets = {}
    for name, source in sources.items():
        with about(name):
            data = _read(source, targets[name], own_roles[name], schemes)
            sets[name] = data = _with_dates(data, folding.time)
            is_csv = isinstance(source, str | os.PathLike) and extension(source) in (".csv", ".tsv")
            if is_csv and not (roles and roles.infer):
                _warn_of_roles(name, data, folding)
    return sets


def _roles_by_set(sources: Mapping[str, DataLike], roles: Roles | None) -> dict[str, Roles | None]:
    """A set need not have every column that is given a role, but some set must."""
    if roles is None or not roles.replace(infer=False).are_given or len(sources) == 1:
        return dict.fromkeys(sources, roles)
    columns = {name: _column_names(source) for name, source in sources.items()}
    roles.by_column(list(dict.fromkeys(name for names in columns.values() for name in names)))
    return {name: roles.among(names) for name, names in columns.items()}


def _column_names(source: DataLike) -> Sequence[str]:
    if isinstance(source, Dataset):
        return source.header.names
    if not isinstance(source, str | os.PathLike):
        return list(map(str, source.columns))
    content = read_unless_csv(source, None, None)
    if isinstance(content, Dataset):
        return content.header.names
    return CsvReader(content, os.fspath(source), CsvDialect()).names


def _read(
    source: DataLike, target: str | None, roles: Roles | None, schemes: Sequence[Classifier]
) -> Dataset:
    if isinstance(source, str | os.PathLike):
        return read_training_data(source, target, roles, schemes=schemes)
    if isinstance(source, Dataset) and target is not None:
        return training_data(source, class_index(source.header, target), roles, schemes=schemes)
    return training_data(source, target, roles, schemes=schemes)


def _with_dates(data: Dataset, time: str | None) -> Dataset:
    """A time column of texts needs no --date."""
    if time not in data.header.names:
        return data
    attribute = data.header.attributes[data.header.names.index(time)]
    return data if attribute.is_numeric or attribute.role else apply_roles(data, Roles(date=time))


def _warn_of_roles(name: str, data: Dataset, folding: Folding) -> None:
    seen = folding.features(data) if folding.group in data.header.names else data
    if hint := roles_hint(seen):
        warn(f"{name}: {hint}")
