"""Classifying with a regressor."""

import numpy as np

from wekalike.plugin import (
    Attribute,
    Base,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Job,
    Model,
    default_scheme,
)
from wekalike.plugin.ensembles import check_members, combined_inputs
from wekalike.plugin.java import row_totals
from wekalike_plugins.classifiers.meta._base_checks import require_base_class, with_class_kind
from wekalike_plugins.classifiers.meta._decomposing import Assemble, Decomposing, under_own_class


class RegressorPerClass(Model):
    members: tuple[Fitted, ...]

    def distribution(self, data: Dataset) -> Floats:
        rows = under_own_class(data, self.members[0])
        scores = np.column_stack([member.predict(rows) for member in self.members]).clip(0, 1)
        totals = row_totals(scores)[:, None]
        result = np.zeros_like(scores)
        np.divide(scores, totals, out=result, where=totals > 0)
        return result

    def describe(self, header: Header) -> str:
        return "Classification via Regression\n\n" + "".join(
            f"Classifier for class with index {label}:\n\n{member}\n\n"
            for label, member in enumerate(self.members)
        )

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)

    def validate(self, header: Header) -> None:
        check_members(self.members, _indicating(Dataset.empty(header), 0).header)
        if len(self.members) != len(header.classes):
            raise ValueError("the members do not fit the class")


class ClassificationViaRegression(Decomposing):
    """Trains a regressor for each class, to predict 1 for its rows and 0 for the others.

    The predictions are held between 0 and 1 and divided by their sum. A row for which all are 0 is
    left unclassified.

    Learnt figures
    --------------
    `fitted.model.members` has the fitted regressor of each class.

    References
    ----------
    Frank, Wang, Inglis, Holmes and Witten (1998), Using Model Trees for Classification.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import ClassificationViaRegression
    >>> fitted = ClassificationViaRegression().fit(wekalike.load_dataset("iris"))
    >>> [member.measures()["NumRules"] for member in fitted.model.members]
    [2, 3, 3]
    """

    base: Base = default_scheme("weka.classifiers.trees.M5P")

    def __post_init__(self) -> None:
        require_base_class(self, Handles.NUMERIC_CLASS)

    def capabilities(self) -> Handles:
        return with_class_kind(self.base.capabilities(), Handles.NOMINAL_CLASS)

    def plan(self, data: Dataset) -> tuple[Assemble, list[Job]]:
        labels = range(len(data.header.classes))
        jobs = [Job(self.base, _indicating(data, label)) for label in labels]
        return lambda members: RegressorPerClass(members=members), jobs


def _indicating(data: Dataset, label: int) -> Dataset:
    targets = (data.targets == label).astype(np.float64)
    return data.with_targets(targets, Attribute(data.header.class_attribute.name))
