"""Regression rules from model trees."""

from typing import NamedTuple

import numpy as np

from wekalike.plugin import Bools, Dataset, Floats, Header, Ints, Model, report_progress
from wekalike.plugin.java import total
from wekalike_plugins.common.m5.learner import M5, GrownTree, TrainingSet
from wekalike_plugins.common.m5.model import LeafModels
from wekalike_plugins.common.preparation import Preparation


class _Test(NamedTuple):
    column: int
    threshold: float
    neighbours: Floats
    is_above: bool


class RegressionRules(Model):
    preparation: Preparation
    starts: Ints  # rule r has the tests from starts[r] to starts[r + 1]
    attributes: Ints  # by test, as are the next three
    thresholds: Floats
    neighbours: Floats  # the training values on either side
    is_above: Bools
    models: LeafModels

    def distribution(self, data: Dataset) -> Floats:
        prepared, last = self.preparation.transform(data), len(self.models) - 1
        columns = {column: prepared.column(column) for column in set(self.attributes.tolist())}
        rules = np.full(len(data), last)
        for rule in range(last):
            rows = np.flatnonzero(rules == last)
            for test in range(*self.starts[rule : rule + 2]):
                cells = columns[self.attributes[test]][rows]
                rows = rows[(cells > self.thresholds[test]) == self.is_above[test]]
            rules[rows] = rule
        return self.models.predict(prepared, rules)

    def describe(self, header: Header) -> str:
        prepared, models = self.preparation.output(header), self.models
        smoothing = "\n(using smoothed linear models) " * models.is_smoothed
        parts = [f"M5 {models.kind} rules {smoothing}:\nNumber of Rules : {len(models)}\n\n"]
        for rule in range(len(models)):
            tests = "".join(
                f"\t{prepared.names[self.attributes[test]]} {'>' if self.is_above[test] else '<='} "
                f"{models.threshold_text(self.thresholds[test], self.neighbours[test])}\n"
                for test in range(*self.starts[rule : rule + 2])
            )
            parts += [
                f"Rule: {rule + 1}\n",
                tests and f"IF\n{tests}THEN\n",
                f"{models.equation(rule, prepared)} [{models.fit_text(rule)}]\n\n",
            ]
        return "".join(parts)

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumRules": len(self.models)}

    def validate(self, header: Header) -> None:
        prepared, tests = self.preparation.output(header), self.attributes.size
        self.models.validate(prepared)
        if not (
            self.starts.shape == (len(self.models) + 1,)
            and len(self.models) > 0
            and ((self.starts >= 0) & (self.starts <= tests)).all()
            and self.attributes.shape == self.thresholds.shape == self.is_above.shape == (tests,)
            and self.neighbours.shape == (tests, 2)
            and np.isin(self.attributes, prepared.feature_indices).all()
        ):
            raise ValueError("the rules do not fit the attributes")


class M5Rules(M5):
    """A list of rules, each with a linear regression.

    It grows a model tree as M5P does, keeps the leaf with the most rows as a rule, and starts again
    on the rows that are left. The first rule that covers a row predicts.

    Learnt figures
    --------------
    `NumRules` is the number of rules. `fitted.model.models` has the `counts` of their rows, their
    `intercepts`, and their `slopes` for the prepared attributes that `features` lists.

    References
    ----------
    Holmes, Hall and Frank (1999), Generating Rule Sets from Model Trees.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import M5Rules
    >>> M5Rules().fit(wekalike.load_dataset("cpu")).model.models.counts.tolist()
    [165, 23, 11, 6, 4]
    """

    def train(self, data: Dataset) -> RegressionRules:
        training = TrainingSet(self, data)
        rows, cells = training.shuffled_rows, training.cells
        tests: list[_Test] = []
        starts, coefficients, counts, percentages = [0], [], [], []
        while len(rows):
            tree, targets = training.grow(rows), cells[rows, -1]
            leaves = tree.leaves()
            leaf = leaves[tree.counts[leaves].argmax()]
            has_spread = tree.spread > 0 and (targets != total(targets) / len(rows)).any()
            coefficients.append(training.coefficients(tree, np.array([leaf]))[0])
            counts.append(tree.counts[leaf])
            percentages.append(100 * tree.errors[leaf] / tree.spread if has_spread else np.nan)
            fails = np.zeros(len(rows), dtype=bool)
            for test in _path(tree, leaf):
                tests.append(test)
                fails |= (cells[tree.order, test.column] > test.threshold) != test.is_above
            starts.append(len(tests))
            rows = tree.order[fails].astype(np.intp)
            report_progress(1 - len(rows) / len(data))
        return RegressionRules(
            preparation=training.preparation,
            starts=np.array(starts, dtype=np.intp),
            attributes=training.features[[test.column for test in tests]],
            thresholds=np.array([test.threshold for test in tests]),
            neighbours=np.array([test.neighbours for test in tests]).reshape(-1, 2),
            is_above=np.array([test.is_above for test in tests], dtype=bool),
            models=training.leaf_models(
                np.array(coefficients), np.array(counts), np.array(percentages)
            ),
        )


def _path(tree: GrownTree, node: int) -> list[_Test]:
    """The tests from the root down to a node."""
    parents, tests = tree.parents(), []
    while node:
        child, node = node, parents[node]
        is_above = child != tree.first_children[node]
        tests.append(
            _Test(tree.columns[node], tree.thresholds[node], tree.neighbours[node], is_above)
        )
    return tests[::-1]
