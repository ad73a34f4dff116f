"""A filter and a clusterer, trained as one."""

from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Dataset,
    Filter,
    FittedFilter,
    Floats,
    Handles,
    Header,
    Inputs,
    Ints,
    Option,
    OptionError,
    default_scheme,
)
from wekalike.plugin.clustering import UNCLUSTERED, BaseClusterer, Clusterer, WrappedClusters
from wekalike.plugin.data import header_text


class FilteredClusters(WrappedClusters):
    filter: FittedFilter

    def prepared(self, data: Dataset) -> Dataset:
        return self.filter.transform(data)

    def assign(self, data: Dataset) -> Ints:
        clusters = np.full(len(data), UNCLUSTERED, dtype=np.intp)
        clusters[self.filter.kept_rows(data)] = super().assign(data)
        return clusters

    def distribution(self, data: Dataset) -> Floats:
        memberships = np.zeros((len(data), self.cluster_count))
        memberships[self.filter.kept_rows(data)] = super().distribution(data)
        return memberships

    def describe(self, header: Header) -> str:
        return (
            f"FilteredClusterer using {self.base.trained_scheme.spec()} on data filtered through "
            f"{self.filter.trained_scheme.spec()}\n\nFiltered Header\n"
            f"{header_text(self.filter.output)}\n\nClusterer Model\n{self.base.describe()}"
        )

    def inputs(self, header: Header) -> Inputs:
        return self.filter.inputs

    def validate(self, header: Header) -> None:
        if self.filter.header.difference_from(header):
            raise ValueError("the filter does not fit the header")


class FilteredClusterer(Clusterer):
    """Clusters filtered data, and filters new rows in the same way.

    A row that the filter drops is unclustered. The model has no density, even if its base has.

    Learnt figures
    --------------
    `fitted.centres()` and `fitted.measures()` are those of `fitted.model.base`, and so refer to
    the filtered attributes.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.clusterers import FilteredClusterer
    >>> scheme = FilteredClusterer(filter="Remove -R 1-2", base="SimpleKMeans -N 3")
    >>> scheme.fit(wekalike.load_dataset("iris")).centres().shape
    (3, 2)
    """

    filter: Annotated[Filter, Option("-F", "The filter with its options.")] = default_scheme(
        "weka.filters.AllFilter"
    )
    base: BaseClusterer = default_scheme("weka.clusterers.SimpleKMeans")

    def __post_init__(self) -> None:
        if self.filter.supervised:
            raise OptionError(
                f"{self.filter.full_name()} needs a class, and a clusterer has none. Choose an "
                "unsupervised filter."
            )

    def capabilities(self) -> Handles:
        is_idle = self.filter == self.options_by_keyword()["filter"].default
        return (self.base if is_idle else self.filter).capabilities() & ~Handles.ANY_CLASS

    def display_name(self) -> str:
        return f"{type(self).__name__} over {self.base.display_name()}"

    def train(self, data: Dataset) -> FilteredClusters:
        fitted, filtered = self.filter.fit_nested(data)
        return FilteredClusters(filter=fitted.for_predicting(), base=self.base.fit(filtered))

    def as_trained(self, model: FilteredClusters) -> Self:
        return self.replace(filter=model.filter.trained_scheme, base=model.base.trained_scheme)
