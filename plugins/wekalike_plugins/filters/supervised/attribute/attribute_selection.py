"""Attribute selection as a filter."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Dataset,
    Filter,
    FilterModel,
    FittedFilter,
    Handles,
    Header,
    Option,
    default_scheme,
)
from wekalike.plugin.selection import Evaluator, Search
from wekalike_plugins.filters._column_choice import check_columns


class SelectedColumns(FilterModel):
    columns: tuple[int, ...]  # the class comes last
    search: Search  # as WEKA shows it afterwards
    transformation: FittedFilter | None = None  # makes the columns, if they are not the data's own

    def transform(self, data: Dataset) -> Dataset:
        data = data.with_default_class()
        if self.transformation:
            data = self.transformation.transform(data).with_relation(data.header.relation)
        return data.select(self.columns)

    def validate(self, header: Header) -> None:
        source = self.transformation.output if self.transformation else header
        check_columns(np.array(self.columns, dtype=np.intp), source)
        super().validate(header)

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        if self.transformation:
            return super().used_columns(header, outputs)
        return [self.columns[output] for output in outputs]


class AttributeSelection(Filter):
    """Keeps the attributes that a search selects on the first batch, and then the class.

    Without a chosen class, the last attribute is it.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import AttributeSelection
    >>> AttributeSelection().fit(wekalike.load_dataset("iris"))[1].header.names
    ('petallength', 'petalwidth', 'class')
    """

    evaluator: Annotated[Evaluator, Option("-E", "The evaluator with its options.")] = (
        default_scheme("weka.attributeSelection.CfsSubsetEval")
    )
    search: Annotated[
        Search | None,
        Option("-S", "The search with its options: by default BestFirst or Ranker, as fits."),
    ] = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "search", self._search())

    def capabilities(self) -> Handles:
        return self.evaluator.accepted() | Handles.UNLABELLED_ROWS

    def train(self, data: Dataset) -> SelectedColumns:
        selection = self._search().select(self.evaluator, data)
        return SelectedColumns(
            columns=(*selection.columns, selection.header.class_position),
            search=selection.search,
            transformation=selection.transformation,
        )

    def as_trained(self, model: SelectedColumns) -> Self:
        return self.replace(search=model.search)

    def _search(self) -> Search:
        name = "BestFirst" if self.evaluator.scores_subsets else "Ranker"
        return self.search or Search.from_spec(f"weka.attributeSelection.{name}")
