"""Predictions as attributes."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Attribute,
    Classifier,
    DataError,
    Dataset,
    Filter,
    FilterModel,
    Fitted,
    Floats,
    Header,
    Option,
    OptionError,
    default_scheme,
)
from wekalike_plugins.common.options import ABSOLUTE_FILE
from wekalike_plugins.common.recoding import append_columns


class AddedPredictions(FilterModel):
    fitted: Fitted
    adds_classification: bool
    adds_distribution: bool
    adds_error: bool
    removes_class: bool

    def transform(self, data: Dataset) -> Dataset:
        header = data.header
        added = self._added_columns(data)
        if self.removes_class:
            data = data.select(header.feature_indices)
        class_index = data.header.class_index
        if self.removes_class and self.adds_classification:
            class_index = len(data.header.attributes)
        output = Header(header.relation, (*data.header.attributes, *added), class_index)
        cells = np.column_stack([np.empty((len(data), 0)), *added.values()])
        return append_columns(data, output, cells)

    def _added_columns(self, data: Dataset) -> dict[Attribute, Floats]:
        target = data.header.class_attribute
        needs_prediction = self.adds_classification or self.adds_error
        predicted = self.fitted.predict(data) if needs_prediction else np.empty(0)
        added = {}
        if self.adds_classification:
            added[replace(target, name="classification")] = predicted
        if self.adds_distribution:
            names = [f"distribution_{label}" for label in target.labels] or ["distribution"]
            added |= dict(zip(map(Attribute, names), self.fitted.distribution(data).T, strict=True))
        if self.adds_error and target.is_nominal:
            wrong = np.where(np.isnan(data.targets), np.nan, predicted != data.targets)
            added[Attribute.nominal("error", ("no", "yes"))] = wrong
        elif self.adds_error:
            with np.errstate(all="ignore"):
                added[Attribute("error")] = predicted - data.targets
        return added


class AddClassification(Filter):
    """Adds what a classifier predicts for each row, as further attributes.

    The classifier learns from the first batch, unless a saved model is given.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import AddClassification
    >>> scheme = AddClassification.from_options("-classification -W J48")
    >>> scheme.fit(wekalike.load_dataset("iris"))[1].header.names[-2:]
    ('class', 'classification')
    """

    supervised = True

    classification: Annotated[
        bool, Option("-classification", "Add the predicted label or number.")
    ] = False
    remove_old_class: Annotated[
        bool, Option("-remove-old-class", "Drop the class; the prediction takes its role.")
    ] = False
    distribution: Annotated[bool, Option("-distribution", "Add the probability of each label.")] = (
        False
    )
    error: Annotated[
        bool, Option("-error", "Add whether the label is wrong, or by how much the number is.")
    ] = False
    classifier: Annotated[
        Classifier,
        Option("-W", "The classifier with its options.", shown=lambda own: not own.model_file),
    ] = default_scheme("ZeroR")
    model_file: Annotated[
        str | None,
        Option("-serialized", "A model saved by -d, to use in place of -W.", codec=ABSOLUTE_FILE),
    ] = None

    def __post_init__(self) -> None:
        if self.error and self.remove_old_class and not self.classification:
            raise OptionError("AddClassification -error -remove-old-class needs -classification.")

    def train(self, data: Dataset) -> AddedPredictions:
        return AddedPredictions(
            fitted=_load(self.model_file, data) if self.model_file else self.classifier.fit(data),
            adds_classification=self.classification,
            adds_distribution=self.distribution,
            adds_error=self.error,
            removes_class=self.remove_old_class,
        )


def _load(path: str, data: Dataset) -> Fitted:
    from wekalike.plugin.files import load_model

    fitted = load_model(path, Fitted)
    if difference := fitted.header.difference_from(data.header):
        raise DataError(f"The model in {path} was trained on another header. {difference}")
    return fitted
