"""A scikit-learn estimator as a scheme. scikit-learn is imported only once it is fitted."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

import numpy as np

from wekalike.plugin import (
    Classifier,
    DataError,
    Dataset,
    Floats,
    Handles,
    Header,
    Model,
    Option,
    OptionError,
    Seed,
    WekalikeError,
    require_memory,
)
from wekalike_plugins.classifiers.misc._estimator_text import ESTIMATOR, Recipe
from wekalike_plugins.classifiers.rules.zero_r import constant_model


class ScikitLearnModel(Model):
    estimator: object  # Only pickle could store this, so saving the model is refused.
    title: str
    fill: Floats  # per attribute, what stands in for a missing number
    takes_sparse: bool

    def distribution(self, data: Dataset) -> Floats:
        estimator: Any = self.estimator
        with _blaming(self.title):
            matrix = _matrix(data, self.fill, self.takes_sparse)
            if not data.header.class_attribute.is_nominal:
                return np.asarray(estimator.predict(matrix), dtype=np.float64).reshape(-1, 1)
            chances = np.zeros((len(data), data.header.outputs))
            if hasattr(estimator, "predict_proba"):
                chances[:, estimator.classes_] = estimator.predict_proba(matrix)
            else:
                chances[np.arange(len(data)), estimator.predict(matrix)] = 1
            return chances

    def describe(self, header: Header) -> str:
        return f"scikit-learn estimator: {self.title}\n"

    def validate(self, header: Header) -> None:
        raise ValueError("a model file cannot hold a fitted scikit-learn estimator")


class ScikitLearn(Classifier):
    """Runs a scikit-learn classifier or regressor.

    A nominal attribute becomes one 0/1 column per label. Missing numbers get the training mean,
    unless the estimator accepts NaN. The model cannot be saved, since that would take pickle.
    """

    handles = Handles.TABULAR
    waived_checks: ClassVar[dict[str, str]] = {
        "save and load": "only pickle could store a fitted estimator"
    }

    estimator: Annotated[
        Any,
        Option(
            "-E",
            "One of scikit-learn's estimators, such as \"SVC(C=10, kernel='linear')\".",
            codec=ESTIMATOR,
        ),
    ] = Recipe("DecisionTreeClassifier()")
    seed: Seed = 1

    def display_name(self) -> str:
        return f"ScikitLearn with {self.estimator}"

    def capabilities(self) -> Handles:
        estimator = self.estimator.build()
        from sklearn.base import is_classifier, is_regressor
        from sklearn.utils.validation import has_fit_parameter

        with _blaming(self.estimator.text):
            if is_classifier(estimator):
                handles = self.handles | Handles.NOMINAL_CLASS
            elif is_regressor(estimator):
                handles = self.handles | Handles.NUMERIC_CLASS | Handles.DATE_CLASS
            else:
                raise OptionError(f"{self.estimator} is neither a classifier nor a regressor.")
        takes_weights = has_fit_parameter(estimator, "sample_weight")
        return handles | Handles.WEIGHTS if takes_weights else handles

    def train(self, data: Dataset) -> Model:
        from sklearn.utils import get_tags

        is_nominal = data.header.class_attribute.is_nominal
        if not data.header.features or (is_nominal and len(np.unique(data.y)) == 1):
            return constant_model(data)  # Many estimators refuse such a fold or bag.
        estimator = self.estimator.build()
        use_weights = Handles.WEIGHTS in self.capabilities() and (data.weights != 1).any()
        with _blaming(self.estimator.text):
            inputs = get_tags(estimator).input_tags
            takes_sparse = inputs.sparse and data.is_sparse
            # An estimator that accepts NaN does so in dense input only.
            keeps_gaps = inputs.allow_nan and not takes_sparse
            fill = np.full(len(data.header.features), np.nan) if keeps_gaps else _means(data)
            extras = {"sample_weight": data.weights.copy()} if use_weights else {}
            estimator.set_params(**dict.fromkeys(_open_seeds(estimator), self.seed % 2**32))
            estimator.fit(_matrix(data, fill, takes_sparse), data.y.copy(), **extras)
        return ScikitLearnModel(
            estimator=estimator, title=self.estimator.text, fill=fill, takes_sparse=takes_sparse
        )


def _open_seeds(estimator: Any) -> list[str]:
    """The `random_state` options, at any depth, that the user has not set."""
    settings = estimator.get_params().items()
    return [name for name, value in settings if name.endswith("random_state") and value is None]


def _means(data: Dataset) -> Floats:
    means = np.zeros(len(data.header.features))
    for place, index in enumerate(data.header.feature_indices):
        cells = data.column(index)
        known = ~np.isnan(cells) & (data.weights > 0)
        if known.any():
            means[place] = np.average(cells[known], weights=data.weights[known])
    return means


def _matrix(data: Dataset, fill: Floats, sparse: bool) -> Any:
    """A column per number, and one per label of each nominal attribute."""
    features = data.header.features
    is_nominal = np.array([feature.is_nominal for feature in features])
    widths = np.array([len(feature.labels) if feature.is_nominal else 1 for feature in features])
    offsets = np.cumsum(widths) - widths
    shape = len(data), int(widths.sum())
    if not sparse:
        require_memory(8 * shape[0] * shape[1], f"A matrix of {shape[1]:,} columns")
    if not sparse and not is_nominal.any():
        cells = data.x
        return np.where(np.isnan(cells), fill, cells)
    from scipy.sparse import coo_array

    numeric = np.flatnonzero(~is_nominal)
    listed = data.select(np.array(data.header.feature_indices)[numeric]).sparse_cells()
    places = numeric[listed.columns]
    rows, columns = [listed.entry_rows()], [offsets[places]]
    values = [np.where(np.isnan(listed.values), fill[places], listed.values)]
    for place in np.flatnonzero(is_nominal):
        labels = data.column(data.header.feature_indices[place])
        rows.append(np.flatnonzero(~np.isnan(labels)))
        columns.append(offsets[place] + labels[rows[-1]].astype(np.intp))
        values.append(np.ones(len(rows[-1])))
    # scikit-learn's trees and SVMs take 32-bit indices only.
    positions = np.concatenate(rows).astype(np.int32), np.concatenate(columns).astype(np.int32)
    matrix = coo_array((np.concatenate(values), positions), shape=shape)
    return matrix.tocsr() if sparse else matrix.toarray()


@contextlib.contextmanager
def _blaming(title: str) -> Iterator[None]:
    """An estimator checks its options and its data only when it is used."""
    try:
        yield
    except WekalikeError:
        raise
    except (ValueError, TypeError, AttributeError, LookupError) as error:
        raise DataError(f"{title} failed: {' '.join(str(error).split())}") from error
