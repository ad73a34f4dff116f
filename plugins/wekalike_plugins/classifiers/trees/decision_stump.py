"""A tree of one split."""

from collections.abc import Callable

import numpy as np

from wekalike.plugin import Classifier, Dataset, Fitted, Floats, Handles, Header, Int32s, Model
from wekalike.plugin.java import java_text
from wekalike_plugins.classifiers.rules.zero_r import fallback_model
from wekalike_plugins.classifiers.trees._decision_stump import best_stump

_MOST_SORTED_CELLS = 2**25


class StumpModel(Model):
    attribute: int
    threshold: float  # or the index of the label that goes left
    outcomes: Floats  # probabilities or the mean, for rows that go left, go right or are missing

    def distribution(self, data: Dataset) -> Floats:
        cells = data.column(self.attribute)
        is_nominal = data.header.attributes[self.attribute].is_nominal
        goes_right = cells != self.threshold if is_nominal else cells > self.threshold
        return self.outcomes.take(np.where(np.isnan(cells), 2, goes_right), axis=0)

    def describe(self, header: Header) -> str:
        groups = list(zip(self._tests(header), self.outcomes, strict=True))
        lines = ["Decision Stump", "", "Classifications", ""]
        for test, outcome in groups:
            answer = header.classes[outcome.argmax()] if header.classes else java_text(outcome[0])
            lines.append(f"{test} : {answer}")
        if header.classes:
            lines += ["", "Class distributions", ""]
            labels = "".join(f"{label}\t" for label in header.classes)
            for test, outcome in groups:
                lines += [test, labels, "".join(f"{java_text(share)}\t" for share in outcome)]
        return "\n".join(lines) + "\n"

    def validate(self, header: Header) -> None:
        if self.attribute not in header.feature_indices:
            raise ValueError("the stump tests an attribute that the data does not have")
        labels = header.attributes[self.attribute].labels
        if labels and not 0 <= self.threshold < len(labels):
            raise ValueError("the stump tests a label that its attribute does not have")
        if self.outcomes.shape != (3, header.outputs):
            raise ValueError("the stump's outcomes do not fit the class")

    def _tests(self, header: Header) -> list[str]:
        attribute = header.attributes[self.attribute]
        if attribute.labels:
            signs, value = ("=", "!="), attribute.labels[int(self.threshold)]
        else:
            signs, value = ("<=", ">"), java_text(self.threshold)
        tests = [f"{sign} {value}" for sign in signs] + ["is missing"]
        return [f"{attribute.name} {test}" for test in tests]


class DecisionStump(Classifier):
    """A tree of one two-way split, with a third branch for missing values.

    It takes the split with the least entropy, or the least squared error if the class is numeric.
    It is the usual base of boosting.

    Learnt figures
    --------------
    `fitted.model.attribute` is the position of the tested attribute, and `fitted.model.threshold`
    its threshold, or the index of the label that goes left. `fitted.model.outcomes` has the
    probabilities, or the mean, of the rows that go left, go right and miss the attribute.

    References
    ----------
    Wayne Iba and Pat Langley (1992). Induction of One-Level Decision Trees. Proceedings of the
    Ninth International Conference on Machine Learning, 233-240.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import DecisionStump
    >>> model = DecisionStump().fit(load_dataset("iris")).model
    >>> model.attribute, model.threshold
    (2, 2.45)
    """

    handles = Handles.TABULAR | Handles.ANY_CLASS | Handles.WEIGHTS

    def train(self, data: Dataset) -> Model:
        return self._train(data, None)

    def fitter(self, data: Dataset) -> Callable[[Floats], Fitted]:
        """Fits these rows under any known class values, and sorts them only the first time."""
        shape = len(data.columns), len(data)
        sorts = np.full(shape, -1, np.int32) if shape[0] * shape[1] <= _MOST_SORTED_CELLS else None

        def fit(targets: Floats) -> Fitted:
            rows = self.admit(data.with_targets(targets))
            return Fitted.of(self, rows, self._train(rows, sorts))

        return fit

    def _train(self, data: Dataset, sorts: Int32s | None) -> Model:
        if not data.header.features:
            return fallback_model(self, data)
        attribute, threshold, outcomes = best_stump(data, sorts)
        return StumpModel(attribute=attribute, threshold=threshold, outcomes=outcomes)
