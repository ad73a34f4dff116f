"""`describe` and its result."""

import functools
import os
from dataclasses import dataclass

import numpy as np

from wekalike.data import Dataset, Kind
from wekalike.data.header import MOST_LABELS
from wekalike.data.text import plain_text, value_text
from wekalike.description import layouts
from wekalike.description.columns import (
    MISSING,
    Classes,
    ColumnSummary,
    number_label,
    ranges,
    summarise,
)
from wekalike.errors import WekalikeError
from wekalike.files import PathLike, write_text
from wekalike.harness.inputs import class_index, read_training_data
from wekalike.learners.training_data import TrainingData
from wekalike.roles.applying import apply_roles, with_roles
from wekalike.roles.inference import suggested_roles
from wekalike.roles.options import Chosen, Roles
from wekalike.roles.text import roles_text

_MOST_CLASSES = 8


@dataclass(frozen=True, eq=False, repr=False)
class Description:
    """`print` gives the tables. `description["age"]` has `kind`, `role`, `missing` and `bins`."""

    name: str
    rows: int
    columns: list[ColumnSummary]
    target: str | None
    classes: Classes
    notes: list[str]

    def __str__(self) -> str:
        return layouts.as_text(self)

    def __repr__(self) -> str:
        return f"<Description of {self.name!r}: {self.rows} rows, {len(self.columns)} columns>"

    def _repr_html_(self) -> str:
        return layouts.as_html(self)

    def __getitem__(self, name: str) -> ColumnSummary:
        return {column.name: column for column in self.columns}[name]

    def write_report(self, path: PathLike) -> None:
        """One self-contained HTML file, with a chart of each column."""
        write_text(path, layouts.as_page(self))


def describe(
    data: "TrainingData | PathLike", target: str | None = None, roles: Roles | None = None
) -> Description:
    """The types, gaps and suggested roles of the columns, and their distributions by class.

    `data` is a data set, a data frame or a path. `target` is the class, as for `-c`; without it,
    the last column is the class if it looks like one. Given `roles` replace the suggested ones.
    """
    typed, problems = _with_suggested_roles(_read(data, target, roles or Roles()))
    if typed.header.class_index is None and _could_be_class(typed):
        typed = typed.with_class(-1)
    header, classes = typed.header, _classes(typed)
    columns = [summarise(typed, column, classes) for column in range(len(header.attributes))]
    has_class = header.class_index is not None
    notes = [*filter(None, [roles_text(header)]), *problems]
    notes += ["The last column does not look like a class. Name one with -c."] * (not has_class)
    target = header.class_attribute.name if has_class else None
    return Description(header.relation, len(typed), columns, target, classes, notes)


def _read(data: "TrainingData | PathLike", target: str | None, roles: Roles) -> Dataset:
    named = roles.replace(infer=False)
    if isinstance(data, str | os.PathLike):
        try:  # Only a file's text shows a code's leading zeros.
            return read_training_data(data, target, roles.replace(infer=True), needs_class=False)
        except WekalikeError:
            return read_training_data(data, target, named, needs_class=False)
    if not isinstance(data, Dataset):
        from wekalike.interop.frames import from_pandas

        data = from_pandas(data, None)
    if target is not None:
        data = data.with_class(class_index(data.header, target))
    return apply_roles(data, named)


def _with_suggested_roles(data: Dataset) -> tuple[Dataset, list[str]]:
    """A column that its role does not fit, such as one of ambiguous dates, stays as it is."""
    problems = []
    for column, role in suggested_roles(data).items():
        try:
            data = with_roles(data, {column: Chosen(role)})
        except WekalikeError as error:
            problems.append(str(error))
    return data, problems


def _could_be_class(data: Dataset) -> bool:
    last = data.header.attributes[-1]
    is_plain = last.kind in (Kind.NUMERIC, Kind.NOMINAL) and len(last.labels) <= MOST_LABELS
    return is_plain and last.role not in ("id", "ignore")


def _classes(data: Dataset) -> Classes:
    """The labels or, of a class of many numbers, its quarters. The rarest labels share a group."""
    if data.header.class_index is None or np.isnan(data.targets).all():
        return Classes(["all rows"], np.zeros(len(data), np.intp))
    attribute, known = data.header.class_attribute, ~np.isnan(data.targets)
    values, places, sizes = np.unique(data.targets[known], return_inverse=True, return_counts=True)
    if attribute.is_nominal or attribute.is_pooled or len(values) <= _MOST_CLASSES:
        column = data.header.class_position
        names = [plain_text(data, column, value) for value in values.tolist()]
    else:
        edges = np.percentile(data.targets[known], [25, 50, 75], method="nearest")
        is_date = attribute.kind is Kind.DATE
        label = functools.partial(value_text, attribute) if is_date else number_label
        names, places = ranges(data.targets[known], np.unique(edges), label)
    if len(names) > _MOST_CLASSES:
        largest = np.sort(np.argsort(-sizes, kind="stable")[: _MOST_CLASSES - 1])
        groups = np.full(len(names), len(largest))
        groups[largest] = np.arange(len(largest))
        others = f"({len(names) - len(largest):,} others)"
        names, places = [*(names[at] for at in largest), others], groups[places]
    of_row = np.full(len(data), len(names))
    of_row[known] = places
    return Classes(names + [MISSING] * (not known.all()), of_row)
