"""How a filter is tried."""

import numpy as np

from wekalike.checks import samples
from wekalike.checks.check import expect
from wekalike.checks.subject import Result, Subject
from wekalike.data import Attribute, Dataset
from wekalike.formats import arff_text
from wekalike.learners.filter import Filter, FittedFilter


class FilterSubject(Subject):
    scheme: Filter

    def __init__(self, scheme: Filter, target: Attribute) -> None:
        super().__init__(scheme, target)
        if target.is_numeric:
            # A filter that makes labels of the class may refuse values that it has not seen.
            self.test = samples.with_class_cells(self.test, self.training.targets)

    def fit(self, training: Dataset) -> tuple[FittedFilter, str]:
        fitted, first_batch = self.scheme.fit(training)
        return fitted, arff_text(first_batch)

    def result(self, fitted: FittedFilter, data: Dataset) -> Result:
        output = fitted.transform(data)
        expect(
            len(output) == len(fitted.kept_rows(data)),
            f"transform turns {len(data)} rows into {len(output)}, and kept_rows disagrees",
        )
        return Result(output.values, arff_text(output))

    def skill(self, training: Dataset, test: Dataset) -> float:
        """Whether the output still has as many different rows as there are groups."""
        output = self.scheme.fit(training)[1]
        features = output.x if output.header.class_index is not None else output.values
        return min(len(np.unique(np.nan_to_num(features), axis=0)) - 1, 2) / 2

    def ignores_class(self, fitted: FittedFilter, ours: Dataset, theirs: Dataset) -> bool:
        """Compare the rows that both batches keep, since a filter may choose rows by class."""
        if fitted.output.class_index is None:
            return True
        common = np.intersect1d(fitted.kept_rows(ours), fitted.kept_rows(theirs))
        outputs = [fitted.transform(batch.take(common)).x for batch in (ours, theirs)]
        return np.array_equal(outputs[0], outputs[1], equal_nan=True)

    def weight_fault(self) -> str | None:
        test = samples.with_uneven_weights(self.test)
        fitted = self.trial(samples.with_uneven_weights(self.training), test).fitted
        kept = test.weights[fitted.kept_rows(test)]
        passed_on = np.array_equal(fitted.transform(test).weights, kept)
        return None if passed_on else "transform loses the weights of the rows"
