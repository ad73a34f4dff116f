"""When J48 and PART take the trouble to sum weights in WEKA's order."""

from wekalike.plugin import Classifier, Dataset, Fitted, Model

_MOST_ROWS_IN_WEKA_ORDER = 100_000
"""Beyond this, WEKA's order would cost several times the rest of the fit."""


class C45Learner(Classifier):
    """The order matters only to the last bit of probabilities, and only if sums are fractional."""

    min_rows = 0

    def build(self, data: Dataset, *, in_weka_order: bool) -> Model:
        raise NotImplementedError

    def train(self, data: Dataset) -> Model:
        return self.build(data, in_weka_order=len(data) <= _MOST_ROWS_IN_WEKA_ORDER)

    def fit_for_labels(self, data: Dataset) -> Fitted:
        data = self.admit(data)
        return Fitted(scheme=self, header=data.header, model=self.build(data, in_weka_order=False))
