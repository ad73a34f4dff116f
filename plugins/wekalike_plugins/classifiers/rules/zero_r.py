"""The baseline that every other scheme should beat, and the fallback of several."""

import numpy as np

from wekalike.plugin import Classifier, Dataset, Floats, Handles, Header, Model
from wekalike.plugin.evaluation import class_priors
from wekalike.plugin.java import java_text, total


class ConstantModel(Model):
    prediction: Floats  # the class probabilities, or the one mean
    preface: str = ""

    def distribution(self, data: Dataset) -> Floats:
        return np.tile(self.prediction, (len(data), 1))

    def describe(self, header: Header) -> str:
        if header.class_attribute.is_nominal:
            value = header.classes[int(self.prediction.argmax())]
        else:
            value = java_text(self.prediction[0])
        return f"{self.preface}ZeroR predicts class value: {value}"

    def validate(self, header: Header) -> None:
        if self.prediction.shape != (header.outputs,):
            raise ValueError("the prediction does not fit the class")


class ZeroR(Classifier):
    """Predicts the most frequent class, or the mean of a numeric one.

    Learnt figures
    --------------
    `model.prediction` holds the class probabilities, with one row added to each class, or the mean.

    Examples
    --------
    >>> from wekalike import load_dataset
    >>> from wekalike.classifiers import ZeroR
    >>> fitted = ZeroR().fit(load_dataset("iris"))
    >>> fitted.model.prediction.round(2).tolist()
    [0.33, 0.33, 0.33]
    """

    handles = Handles.ANY_ATTRIBUTES | Handles.ANY_CLASS | Handles.WEIGHTS
    min_rows = 0

    def train(self, data: Dataset) -> ConstantModel:
        return constant_model(data)


def constant_model(data: Dataset, preface: str = "") -> ConstantModel:
    """ZeroR's model, with `preface` before its text."""
    data = data.labelled()
    if data.header.class_attribute.is_nominal or total(data.weights) > 0:
        prediction = class_priors(data)
    else:
        prediction = np.zeros(1)
    return ConstantModel(prediction=prediction, preface=preface)


def fallback_model(scheme: Classifier, data: Dataset) -> ConstantModel:
    """What a scheme builds when the class is the only attribute."""
    name = type(scheme).__name__
    warning = "Warning: No model could be built, hence ZeroR model is used:"
    return constant_model(data, f"{name}\n{'=' * len(name)}\n\n{warning}\n\n")
