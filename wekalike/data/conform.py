"""What a model asks of new rows, and the one way in which they are brought under its header."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Protocol, Self, TypeAlias

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.data.cells import mapped_cells
from wekalike.data.dataset import Dataset
from wekalike.data.header import Attribute, Header
from wekalike.data.spelling import MISSING_NUMBERS, label_indices
from wekalike.errors import DataError, did_you_mean, warn

_MOST_NAMES_SHOWN = 5


@dataclass(frozen=True)
class Inputs:
    """A model's header, and how the columns of new rows are matched with it.

    Columns are found by name and labels by their text. A new label of a feature is missing, with
    a warning. The class may be absent, but a class value that the model lacks is refused: leaving
    out the rows that it cannot get right would flatter its score.
    """

    header: Header
    ignored: frozenset[int] = frozenset()
    """Columns that change no result, so that they may be absent or hold anything."""
    read_as_text: frozenset[int] = frozenset()
    """Nominal columns whose labels a filter turns into strings, so that new ones are kept."""
    is_lenient: bool = False
    """Whether whatever would be refused is missing instead, with a warning."""
    name_key: Callable[[str], str] = str
    """Names match if their keys are equal."""

    @classmethod
    def using(cls, header: Header, used: Iterable[int]) -> Self:
        """For a model that reads only these columns, and the class."""
        return cls(header, frozenset(header.feature_indices).difference(used))

    @property
    def used(self) -> list[int]:
        return [at for at in range(len(self.header.attributes)) if at not in self.ignored]

    @property
    def class_index(self) -> int:
        """A filter's header may have no class, and the next command takes the last attribute."""
        index = self.header.class_index
        return len(self.header.attributes) - 1 if index is None else index

    def without_class(self) -> Self:
        """For rows that are only predicted, whatever their class column holds."""
        return replace(self, ignored=self.ignored | {self.class_index})

    def namesakes(self, names: Iterable[str]) -> list[int | None]:
        """For each attribute, its place among the names. Of several, the last counts."""
        places = {self.name_key(name): place for place, name in enumerate(names)}
        return [places.get(self.name_key(name)) for name in self.header.names]

    def conform(self, data: Dataset, *, warns: bool = True) -> Dataset:
        """The rows under the header. Without `warns`, a new label is missing in silence."""
        return self._without_new_values(self.arrange(data), warns=warns)

    def arrange(self, data: Dataset) -> Dataset:
        """The first half of `conform`, which loses no value that a listing could show.

        A feature's new labels follow the header's own, and an ignored column keeps its type.
        """
        header = self.header
        if data.header.attributes == header.attributes:
            return data if is_under(data, header) else data.with_class(header.class_index)
        sources = self.namesakes(data.header.names)
        data = self._typed_by_roles(data.with_class(None), sources)
        attributes, tables = list(header.attributes), {}
        for column, (wanted, source) in enumerate(zip(header.attributes, sources, strict=True)):
            if source is None:
                continue
            given = data.header.attributes[source]
            if same_type(given, wanted):
                if given.labels != wanted.labels:
                    attributes[column], tables[column] = extended(wanted, given)
            elif column in self.ignored and not self.is_lenient:
                attributes[column] = replace(given, name=wanted.name)
            else:
                self._check_other_type(column, given, data.column(source))
                sources[column] = None
        self.check_names(data.header.names)
        arranged = _mapped(data, replace(header, attributes=tuple(attributes)), sources, tables)
        if self.is_lenient:
            return self._without_new_values(arranged)
        return self._without_new_classes(arranged)

    def check_names(self, given: Sequence[str]) -> None:
        """Refuse columns among which one that the model needs is lacking."""
        sources = self.namesakes(given)
        absent = [at for at in self.used if sources[at] is None and at != self.header.class_index]
        names = [self.header.names[at] for at in absent]
        if self.is_lenient or absent == [self.class_index]:
            if names:
                warn(f"The data lacks {listed(names)}, so these values count as missing.")
        elif names:
            others = set(given).difference(self.header.names)
            more = f", nor {listed(names[1:])}" if names[1:] else ""
            raise DataError(
                f"The data has no column {names[0]!r}{more}, which the model needs."
                f"{did_you_mean(names[0], others)}"
            )

    def _typed_by_roles(self, data: Dataset, sources: list[int | None]) -> Dataset:
        """A column with a role may arrive as it was exported."""
        if not self.header.has_roles:
            return data
        from wekalike.data.retyping import retyped

        given = data.header.attributes
        wanted = {
            source: replace(attribute, name=given[source].name)
            for column, attribute in enumerate(self.header.attributes)
            if attribute.role
            and column not in self.ignored
            and (source := sources[column]) is not None
            and given[source].kind is not attribute.kind
        }
        return retyped(data, wanted, is_new=True) if wanted else data

    def _check_other_type(self, column: int, given: Attribute, cells: Floats) -> None:
        if column in self.ignored or np.isnan(cells).all():
            return
        fault = (
            f"Attribute {given.name!r} ({given.kind.value}) does not have the type that it had "
            f"in the training data ({self.header.attributes[column].kind.value})"
        )
        if not self.is_lenient:
            raise DataError(
                f"{fault}. Declare it the same way in both, or in Python read it with like=model."
            )
        warn(f"{fault}, so its values count as missing.")

    def _without_new_classes(self, data: Dataset) -> Dataset:
        column = self.class_index
        given, wanted = data.header.attributes[column], self.header.attributes[column]
        if given == wanted or column in self.ignored | self.read_as_text:
            return data
        if (rows := _rows_with_new_labels(data, column, wanted)).size:
            label = given.labels[int(data.column(column)[rows[0]])]
            raise DataError(
                f"Row {rows[0] + 1} has the label {label!r} for {wanted.name!r}, which the "
                "training data does not declare. Declare it there, or write ? for it."
                f"{did_you_mean(label, wanted.labels[:1000])}"
            )
        return data if data.header.class_index is None else data.with_targets(data.targets, wanted)

    def _without_new_values(self, data: Dataset, *, warns: bool = True) -> Dataset:
        header = self.header
        if data.header.attributes == header.attributes:
            return data
        sources: list[int | None] = list(range(len(header.attributes)))
        attributes, tables, counts = list(header.attributes), {}, {}
        for column, given in enumerate(data.header.attributes):
            wanted = header.attributes[column]
            if not same_type(given, wanted):
                sources[column] = None
            elif column in self.read_as_text:
                attributes[column] = given
            elif given.labels != wanted.labels:
                indices = np.arange(len(given.labels))
                tables[column] = np.where(indices < len(wanted.labels), indices, np.nan)
                rows = _rows_with_new_labels(data, column, wanted)
                if warns and rows.size and column not in self.ignored:
                    first = given.labels[int(data.column(column)[rows[0]])]
                    counts[wanted.name] = len(rows), first
        warn_of_new_labels(counts)
        return _mapped(data, replace(header, attributes=tuple(attributes)), sources, tables)


class _HasHeader(Protocol):
    @property
    def header(self) -> Header: ...


Like: TypeAlias = Header | _HasHeader
"""A header, or a data set or fitted scheme that has one."""


def inputs_of(like: Like) -> Inputs:
    if isinstance(like, Header):
        return Inputs(like)
    if not isinstance(getattr(like, "header", None), Header):
        raise TypeError(f"like must be a model, a data set or a header, not {type(like).__name__}.")
    return getattr(like, "inputs", None) or Inputs(like.header)


def conform(data: Dataset, header: Header) -> Dataset:
    """Return the rows under `header`'s attributes and class."""
    return Inputs(header).conform(data)


def is_under(data: Dataset, header: Header) -> bool:
    """Whether the rows have these attributes and this class already."""
    given = data.header
    return given.class_index == header.class_index and given.attributes == header.attributes


def same_type(ours: Attribute, theirs: Attribute) -> bool:
    """Whether two attributes are of one kind, whatever their names and labels."""
    nested_differ = ours.nested and theirs.nested and ours.nested.difference_from(theirs.nested)
    return ours.kind is theirs.kind and not nested_differ


def warn_of_new_labels(counts: dict[str, tuple[int, str]]) -> None:
    """`counts` has, by attribute, the number of cells with a new label and the first of them."""
    if not counts:
        return
    total = sum(count for count, _ in counts.values())
    shown = islice(counts.items(), _MOST_NAMES_SHOWN)
    places = "; ".join(f"{count} in {name!r}, such as {label!r}" for name, (count, label) in shown)
    more = "; and more" if len(counts) > _MOST_NAMES_SHOWN else ""
    subject = "1 value counts" if total == 1 else f"{total} values count"
    warn(f"{subject} as missing, since the training data lacks the label: {places}{more}.")


def listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES_SHOWN} more" if names[_MOST_NAMES_SHOWN:] else ""
    return ", ".join(map(repr, names[:_MOST_NAMES_SHOWN])) + more


def extended(wanted: Attribute, given: Attribute) -> tuple[Attribute, Floats]:
    """`wanted` with the labels that it lacks at the end, and the index there of each given one."""
    table = label_indices(given.labels, wanted.labels, by_value=bool(wanted.role))
    new = np.flatnonzero(np.isnan(table))
    if wanted.role:
        new = new[[given.labels[at] not in MISSING_NUMBERS for at in new]]
    table[new] = len(wanted.labels) + np.arange(len(new))
    return replace(wanted, labels=(*wanted.labels, *(given.labels[at] for at in new))), table


def _rows_with_new_labels(data: Dataset, column: int, wanted: Attribute) -> Ints:
    return np.flatnonzero(data.column(column) >= len(wanted.labels))


def _mapped(
    data: Dataset, header: Header, sources: list[int | None], tables: dict[int, Floats]
) -> Dataset:
    given_pools = data.pools
    pools = {
        column: () if source is None else given_pools.get(source, ())
        for column, source in enumerate(sources)
        if header.attributes[column].is_pooled
    }
    header = replace(header, relation=data.header.relation)
    cells = mapped_cells(data.cells, sources, tables)
    return Dataset(header, cells, data.weights, pools=pools, sparse_rows=data.sparse_rows)
