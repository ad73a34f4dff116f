"""Clusters as an attribute."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    RANGE,
    Attribute,
    DataError,
    Dataset,
    Filter,
    FilterModel,
    Handles,
    Header,
    Ints,
    Option,
    default_scheme,
)
from wekalike.plugin.clustering import Clusterer, FittedClusterer
from wekalike.plugin.options import range_indices
from wekalike_plugins.common.options import ABSOLUTE_FILE
from wekalike_plugins.common.recoding import append_columns


class AddedClusters(FilterModel):
    fitted: FittedClusterer

    def transform(self, data: Dataset) -> Dataset:
        return self.with_clusters(data, self.fitted.predict(data))

    def with_clusters(self, data: Dataset, clusters: Ints) -> Dataset:
        labels = (f"cluster{number + 1}" for number in range(self.fitted.cluster_count))
        attributes = (*data.header.attributes, Attribute.nominal("cluster", labels))
        cells = np.where(clusters < 0, np.nan, clusters)[:, None]
        return append_columns(data, replace(data.header, attributes=attributes), cells)


class AddCluster(Filter):
    """Adds the cluster of each row as a last attribute, `cluster`, with labels from `cluster1`.

    The clusterer learns from the first batch without its class, unless a saved model is given.

    Learnt figures
    --------------
    `fitted.model.fitted` is the fitted clusterer.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import AddCluster
    >>> _, output = AddCluster(clusterer="SimpleKMeans -N 3").fit(wekalike.load_dataset("iris"))
    >>> output.header.attributes[-1].labels
    ('cluster1', 'cluster2', 'cluster3')
    """

    clusterer: Annotated[
        Clusterer,
        Option("-W", "The clusterer with its options.", shown=lambda own: not own.model_file),
    ] = default_scheme("weka.clusterers.SimpleKMeans")
    model_file: Annotated[
        str | None,
        Option("-serialized", "A model saved by -d, to use in place of -W.", codec=ABSOLUTE_FILE),
    ] = None
    ignored: Annotated[
        str | None, Option("-I", "Attributes that the clusterer is not to see.", codec=RANGE)
    ] = None

    def capabilities(self) -> Handles:
        if self.ignored or self.model_file:
            return self.handles
        return self.clusterer.capabilities() | Handles.ANY_CLASS | Handles.UNLABELLED_ROWS

    def check_header(self, header: Header) -> None:
        """The clusterer checks the attributes that it gets."""
        if "cluster" in header.names:
            raise DataError("AddCluster adds the attribute 'cluster'. Rename the one in the data.")

    def train(self, data: Dataset) -> AddedClusters:
        if self.model_file:
            from wekalike.plugin.files import load_model

            return AddedClusters(fitted=load_model(self.model_file, FittedClusterer))
        ignored = set(range_indices(self.ignored, data.header.names) if self.ignored else ())
        used = [column for column in data.header.feature_indices if column not in ignored]
        return AddedClusters(fitted=self.clusterer.fit(data.select(used)))

    def first_batch(self, model: AddedClusters, data: Dataset) -> Dataset:
        if self.model_file:
            return model.transform(data)
        return model.with_clusters(data, model.fitted.training_clusters(data))
