"""An empty attribute."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Literal, Self

import numpy as np

from wekalike.plugin import (
    Attribute,
    Dataset,
    Filter,
    FilterModel,
    Header,
    Kind,
    Option,
    OptionError,
)
from wekalike.plugin.files import DEFAULT_DATE_PATTERN, date_pattern
from wekalike.plugin.options import single_index, text_codec
from wekalike_plugins.common.options import INDEX
from wekalike_plugins.common.recoding import append_columns, copy_values, recode
from wekalike_plugins.common.text import java_trim

_KINDS = {"NUM": Kind.NUMERIC, "NOM": Kind.NOMINAL, "STR": Kind.STRING, "DAT": Kind.DATE}
_LABELS = text_codec("LABELS", lambda text: ",".join(map(java_trim, text.split(","))))


class EmptyColumn(FilterModel):
    output: Header
    position: int

    def transform(self, data: Dataset) -> Dataset:
        added = self.output.attributes[self.position]
        header = replace(data.header, attributes=(*data.header.attributes, Attribute(added.name)))
        order = list(range(len(data.header.attributes)))
        order.insert(self.position, len(order))
        wider = append_columns(data, header, np.full((len(data), 1), np.nan))
        pools = {self.position: ()} if added.is_pooled else None
        return recode(wider, self.output, copy_values, np.array(order), pools)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return [at - (at > self.position) for at in outputs if at != self.position]


class Add(Filter):
    """Inserts an attribute whose values are all missing, such as the class that new rows lack."""

    kind: Annotated[
        Literal["NUM", "NOM", "STR", "DAT"],
        Option("-T", "Its type: numeric, nominal, string or date.", hide_default=True),
    ] = "NUM"
    name: Annotated[str, Option("-N", "Its name.")] = "unnamed"
    labels: Annotated[str, Option("-L", "With -T NOM, its labels, as in a,b.", codec=_LABELS)] = ""
    date_format: Annotated[
        str, Option("-F", "With -T DAT, the format of its dates.", hide_default=True)
    ] = DEFAULT_DATE_PATTERN
    position: Annotated[
        str, Option("-C", "Where it goes: a position from 1, first or last.", codec=INDEX)
    ] = "last"
    weight: Annotated[float, Option("-W", "Its weight.", min=0)] = 1.0

    def __post_init__(self) -> None:
        if self.labels and self.kind != "NOM":
            raise OptionError("Add -L gives labels, which needs -T NOM.")
        if self.labels and "" in self.labels.split(","):
            raise OptionError(f"Add -L {self.labels} has an empty label.")
        if self.date_format != DEFAULT_DATE_PATTERN:
            if self.kind != "DAT":
                raise OptionError("Add -F gives the format of dates, which needs -T DAT.")
            date_pattern(self.date_format)

    def as_trained(self, model: EmptyColumn) -> Self:
        return self.replace(date_format=DEFAULT_DATE_PATTERN)

    def train(self, data: Dataset) -> EmptyColumn:
        if self.kind == "NOM" and not self.labels:
            raise OptionError("Add -T NOM needs labels, as in -L yes,no.")
        header = data.header
        position = single_index(self.position, (*header.names, self.name))
        added = Attribute(
            self.name,
            _KINDS[self.kind],
            labels=tuple(filter(None, self.labels.split(","))),
            date_format=self.date_format if self.kind == "DAT" else "",
            weight=self.weight,
        )
        attributes = (*header.attributes[:position], added, *header.attributes[position:])
        target = None if header.class_index is None else header.class_attribute.name
        output = Header(header.relation, attributes).with_class(target)
        return EmptyColumn(output=output, position=position)
