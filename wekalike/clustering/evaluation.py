"""How rows fall into clusters, how that compares with their classes, and WEKA's text of both."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.clustering.matching import match_classes
from wekalike.data import Attribute, Dataset
from wekalike.java.arithmetic import divide, total
from wekalike.java.numbers import java_text, num


@dataclass(frozen=True, eq=False)
class ClassesToClusters:
    """The rows that have a class and a cluster. `table` has a row for each class."""

    attribute: Attribute
    table: Ints

    @cached_property
    def classes(self) -> Ints:
        """The index of the label that each cluster stands for, or -1."""
        return match_classes(self.table)

    @property
    def errors(self) -> int:
        """The rows outside the cluster that stands for their class."""
        matched = np.flatnonzero(self.classes >= 0)
        return int(self.table.sum() - self.table[self.classes[matched], matched].sum())

    @property
    def error_rate(self) -> float:
        return divide(self.errors, int(self.table.sum()))

    def __str__(self) -> str:
        labels, count = self.attribute.labels, self.table.shape[1]
        shown = np.flatnonzero(self.table.any(axis=0)).tolist()
        width = max(_digits(int(self.table.max(initial=0))), _digits(count))

        def cells(numbers: list[int]) -> str:
            return "".join(f" {number:{width}}" for number in numbers)

        rows = zip(self.table[:, shown].tolist(), labels, strict=True)
        names = (*labels, "No class")
        return (
            f"\n\nClass attribute: {self.attribute.name}\nClasses to Clusters:\n\n"
            f"{cells(shown)}  <-- assigned to cluster\n"
            + "".join(f"{cells(counts)} | {label}\n" for counts, label in rows)
            + "\n"
            + "".join(
                f"Cluster {cluster:{_digits(count)}} <-- {names[self.classes[cluster]]}\n"
                for cluster in shown
            )
            + f"\nIncorrectly clustered instances :\t{java_text(self.errors)}"
            f"\t{num(self.error_rate * 100, 4, width=8)} %\n"
        )


@dataclass(frozen=True, eq=False)
class ClusterEvaluation:
    """Some rows under a model. They are counted, not weighed."""

    clusters: Ints
    """The cluster of each row, or -1."""
    sizes: Ints
    log_likelihood: float | None
    """The mean log density of the clustered rows, if the model has a density."""
    comparison: ClassesToClusters | None
    """None unless the rows have a nominal class."""

    @classmethod
    def of(
        cls, clusters: Ints, count: int, log_densities: Floats | None, data: Dataset | None
    ) -> Self:
        is_clustered = clusters >= 0
        likelihood = comparison = None
        if log_densities is not None:
            likelihood = divide(total(log_densities[is_clustered]), int(is_clustered.sum()))
        if data is not None and data.header.class_index is not None and data.header.classes:
            labels, shape = data.y, (len(data.header.classes), count)
            cells = (labels * count + clusters)[is_clustered & (labels >= 0)]
            table = np.bincount(cells, minlength=math.prod(shape)).reshape(shape)
            comparison = ClassesToClusters(data.header.class_attribute, table)
        sizes = np.bincount(clusters[is_clustered], minlength=count)
        return cls(clusters, sizes, likelihood, comparison)

    @property
    def unclustered(self) -> int:
        return len(self.clusters) - int(self.sizes.sum())

    def __str__(self) -> str:
        clustered = int(self.sizes.sum())
        number_width, size_width = _digits(len(self.sizes)), _digits(len(self.clusters))
        text = "Clustered Instances\n" + "\n" * bool(self.comparison)
        text += "".join(
            f"{cluster:{number_width}}      {size:{size_width}} "
            f"({num(size / clustered * 100, 0, width=3)}%)\n"
            for cluster, size in enumerate(self.sizes.tolist())
            if size
        )
        if self.unclustered:
            word = "instances" if self.comparison else "Instances"
            text += f"\nUnclustered {word} : {self.unclustered}"
        if self.log_likelihood is not None:
            text += f"\n\nLog likelihood: {num(self.log_likelihood, 5)}\n"
        return text + str(self.comparison or "")


def _digits(number: int) -> int:
    """As WEKA counts them, which gives 1000 three."""
    return int(math.log(max(number, 1)) / math.log(10) + 1)
