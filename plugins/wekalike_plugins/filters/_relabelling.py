"""The model of the filters that rename, merge or reorder labels, or change only the header."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple, Self

from wekalike.plugin import Attribute, CapabilityError, Dataset, FilterModel, Floats, Header, Option
from wekalike.plugin.options import range_indices, single_index
from wekalike_plugins.common.options import INDEX
from wekalike_plugins.common.recoding import (
    label_table,
    look_up,
    recode,
    replace_attributes,
    with_dense_rows,
)

NominalColumn = Annotated[
    str,
    Option("-C", "The nominal attribute: a name, a position from 1, first or last.", codec=INDEX),
]


class Change(NamedTuple):
    """What becomes of one attribute."""

    attribute: Attribute
    table: Floats | None = None
    """The new cell for each old label. Without it the cells stay."""


class Relabelling(FilterModel):
    output: Header
    columns: tuple[int, ...]
    tables: tuple[Floats, ...]  # one for each of the columns
    makes_dense: bool

    @classmethod
    def of(cls, header: Header, changes: Mapping[int, Change], *, dense: bool = False) -> Self:
        output, _ = replace_attributes(header, {at: [new] for at, (new, _) in changes.items()})
        tables = {at: table for at, (_, table) in changes.items() if table is not None}
        return cls(
            output=output, columns=tuple(tables), tables=tuple(tables.values()), makes_dense=dense
        )

    def transform(self, data: Dataset) -> Dataset:
        if self.tables:
            tables = dict(zip(self.columns, self.tables, strict=True))
            data = recode(data, self.output, look_up(tables, len(self.output.attributes)))
        else:
            cells, forms = data.cells, data.sparse_rows
            data = Dataset(self.output, cells, data.weights, pools=data.pools, sparse_rows=forms)
        return with_dense_rows(data) if self.makes_dense else data

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return outputs


def with_labels(
    attribute: Attribute, labels: Iterable[str], successors: Sequence[str] | None = None
) -> Change:
    """`successors` names the label that each old one turns into, if that is not itself."""
    changed = replace(attribute, labels=tuple(labels))
    return Change(changed, label_table(successors or attribute.labels, changed.labels))


def nominal_column(header: Header, position: str, scheme: object) -> tuple[int, Attribute]:
    column = single_index(position, header.names)
    attribute = header.attributes[column]
    if not attribute.is_nominal:
        raise CapabilityError(
            f"{type(scheme).__name__} needs a nominal attribute, and {attribute.name!r} is "
            f"{attribute.kind.value}. Choose another with -C."
        )
    return column, attribute


def nominal_columns(header: Header, columns: str, invert: bool = False) -> dict[int, Attribute]:
    """The nominal attributes of a range, by position."""
    chosen = sorted(range_indices(columns, header.names, invert=invert))
    return {at: header.attributes[at] for at in chosen if header.attributes[at].is_nominal}
