"""A scikit-learn estimator as a scheme. scikit-learn is imported only once it is fitted."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

import numpy as np

from wekalike.plugin import (
    Array,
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
    require_memory,
)
from wekalike.plugin.options import WekalikeError
from wekalike_plugins.classifiers.misc._estimator_output import class_distribution, label_values
from wekalike_plugins.classifiers.misc._estimator_text import ESTIMATOR, Recipe
from wekalike_plugins.classifiers.rules.zero_r import constant_model


class ScikitLearnModel(Model):
    estimator: object  # Only pickle could store this, so saving the model is refused.
    title: str
    fill: Floats  # per attribute, what stands in for a missing number
    takes_sparse: bool
    label_values: tuple[object, ...]  # what stood for each label in y

    def distribution(self, data: Dataset) -> Floats:
        estimator: Any = self.estimator
        with _blaming(self.title):
            matrix = _matrix(data, self.fill, self.takes_sparse)
            if not data.header.class_attribute.is_nominal:
                return np.asarray(estimator.predict(matrix), dtype=np.float64).reshape(-1, 1)
            return class_distribution(estimator, matrix, np.array(self.label_values))

    def describe(self, header: Header) -> str:
        return f"scikit-learn estimator: {self.title}\n"

    def validate(self, header: Header) -> None:
        raise ValueError("a model file cannot hold a fitted scikit-learn estimator")


class ScikitLearn(Classifier):
    """Runs a scikit-learn classifier or regressor.

    A nominal attribute becomes one 0/1 column per label. Missing numbers get the training mean,
    unless the estimator accepts NaN or has an imputer. The model cannot be saved, since that would
    take pickle.

    Learnt figures
    --------------
    `fitted.model.estimator` is the fitted estimator, with all its own attributes.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import ScikitLearn
    >>> fitted = ScikitLearn(estimator="GaussianNB()").fit(wekalike.load_dataset("iris"))
    >>> fitted.model.estimator.class_count_.tolist()
    [50.0, 50.0, 50.0]
    """

    handles = Handles.TABULAR
    waived_checks: ClassVar[dict[str, str]] = {
        "save and load": "only pickle could store a fitted estimator",
        "units": "the estimator decides, as it does in scikit-learn",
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
            takes_sparse = get_tags(estimator).input_tags.sparse and data.is_sparse
            # An estimator that accepts NaN does so in dense input only.
            keeps_gaps = _has_imputer(estimator) or (_accepts_nan(estimator) and not takes_sparse)
            fill = np.full(len(data.header.features), np.nan) if keeps_gaps else _means(data)
            extras = {"sample_weight": data.weights.copy()} if use_weights else {}
            estimator.set_params(**dict.fromkeys(_open_seeds(estimator), self.seed % 2**32))
            values = _fit(estimator, _matrix(data, fill, takes_sparse), data, extras)
        return ScikitLearnModel(
            estimator=estimator,
            title=self.estimator.text,
            fill=fill,
            takes_sparse=takes_sparse,
            label_values=tuple(values.tolist()),
        )


def _fit(estimator: Any, matrix: Any, data: Dataset, extras: dict[str, Floats]) -> Array:
    """Returns what stood for each class label in `y`."""
    if not data.header.class_attribute.is_nominal:
        estimator.fit(matrix, data.y.copy(), **extras)
        return np.empty(0)
    values = label_values(data.header.classes)
    try:
        estimator.fit(matrix, values[data.y], **extras)
    except ValueError:
        parts = [estimator, *estimator.get_params().values()]
        makers = {type(part).__module__.split(".")[0] for part in parts if hasattr(part, "fit")}
        if makers == {"sklearn"}:
            raise
        values = np.argsort(np.argsort(values))  # Some, such as XGBoost, take only 0, 1, 2...
        estimator.fit(matrix, values[data.y], **extras)
    return values


def _has_imputer(estimator: Any) -> bool:
    return any(name.endswith("__missing_values") for name in estimator.get_params())


def _accepts_nan(estimator: Any) -> bool:
    """The tags of a pipeline, and of a search over one, say nothing of its steps."""
    from sklearn.utils import get_tags

    if estimator in (None, "passthrough") or get_tags(estimator).input_tags.allow_nan:
        return True
    if hasattr(estimator, "steps"):
        return all(_accepts_nan(step) for _, step in estimator.steps)
    is_search = hasattr(estimator, "refit") and hasattr(estimator, "estimator")
    return is_search and _accepts_nan(estimator.estimator)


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
