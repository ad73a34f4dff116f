"""How a clusterer is tried."""

import numpy as np

from wekalike.checks import learners
from wekalike.checks.check import Check, expect
from wekalike.checks.subject import TOLERANCE, Result, Subject
from wekalike.clustering.clusterer import FittedClusterer
from wekalike.data import Dataset

_OF_THE_CLASS = ("no peeking at the class", "one class")


class ClustererSubject(Subject):
    def __str__(self) -> str:
        return "rows of three groups"

    def result(self, fitted: FittedClusterer, data: Dataset) -> Result:
        clusters, count = fitted.predict(data), fitted.cluster_count
        expect(
            clusters.shape == (len(data),) and clusters.dtype.kind == "i",
            "assign does not return one integer for each row",
        )
        expect(
            ((clusters >= -1) & (clusters < count)).all(),
            f"assign returns a cluster outside 0 to {count - 1}",
        )
        memberships = fitted.distribution(data)
        expect(memberships.shape == (len(data), count), "distribution has not a column per cluster")
        return Result(np.column_stack([clusters, memberships]), fitted.describe())

    def skill(self, training: Dataset, test: Dataset) -> float:
        """How much purer the clusters are than the whole."""
        comparison = self.scheme.fit(training).evaluate(test).comparison
        largest = comparison.table.sum(axis=1).max()
        return float((comparison.table.max(axis=0).sum() - largest) / (len(test) - largest))


def memberships(subject: Subject) -> None:
    for test in subject.awkward_test_sets():
        numbers = subject.result(subject.usual.fitted, test).numbers
        clusters, shares = numbers[:, 0].astype(np.intp), numbers[:, 1:]
        expect(((shares >= 0) & (shares <= 1)).all(), "a membership lies outside 0 to 1")
        expect(
            np.allclose(shares.sum(axis=1), clusters >= 0, atol=TOLERANCE),
            "a row's memberships do not add up to 1",
        )
        own = shares[np.arange(len(shares)), clusters]
        expect((own == shares.max(axis=1)).all(), "a row is not in its likeliest cluster")


CHECKS = (
    *(check for check in learners.CHECKS if check.name not in _OF_THE_CLASS),
    Check(
        "memberships",
        memberships,
        "Make `assign` the argmax of `distribution`, and subtract the largest score before taking "
        "exponentials. An unclustered row has the cluster -1 and memberships of 0.",
    ),
)
