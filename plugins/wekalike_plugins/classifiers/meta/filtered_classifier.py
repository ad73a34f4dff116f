"""A filter and a classifier, trained as one."""

from typing import Annotated, Self, TypeVar

import numpy as np

from wekalike.plugin import (
    Attribute,
    Base,
    DataError,
    Dataset,
    Filter,
    Fitted,
    FittedFilter,
    Floats,
    Handles,
    Header,
    Inputs,
    Job,
    Option,
    Random,
    Scheme,
    default_scheme,
)
from wekalike.plugin.ensembles import (
    Bootstrap,
    Preparing,
    WrappedModel,
    check_chain,
    data_seeded_random,
    resampled_by_weight,
    weights_differ,
)
from wekalike_plugins.classifiers.meta._filtered_text import filtered_text

SchemeT = TypeVar("SchemeT", bound=Scheme)

_OF_THE_CLASS = Handles.ANY_CLASS | Handles.ONE_LABEL_CLASS

FilterOption = Annotated[Filter, Option("-F", "The filter with its options.")]
AllowChangedClass = Annotated[
    bool,
    Option("-doNotCheckForModifiedClassAttribute", "Let the filter change the class's labels."),
]
SharedSeed = Annotated[
    int, Option("-S", "Seeds the filter and the base, unless they have seeds of their own.")
]


class FilteredModel(WrappedModel):
    filter: FittedFilter
    base: Fitted

    @property
    def wrapped(self) -> Fitted:
        return self.base

    def base_rows(self, data: Dataset) -> Dataset:
        return self.filter.transform(data)

    def distribution(self, data: Dataset) -> Floats:
        target = data.header.class_attribute
        filtered = self.base_rows(data)
        outputs = self.base.raw_distribution(filtered)
        columns = _output_columns(target, self.base.header.class_attribute)
        if len(filtered) == len(data) and columns == list(range(data.header.outputs)):
            return outputs
        # Rows that the filter drops stay unclassified.
        result = np.full((len(data), data.header.outputs), 0.0 if target.is_nominal else np.nan)
        result[np.ix_(self.filter.kept_rows(data), np.array(columns))] = outputs
        return result

    def describe(self, header: Header) -> str:
        specs = self.base.trained_scheme.spec(), self.filter.trained_scheme.spec()
        return filtered_text(*specs, self.filter.output, self.base.describe())

    def validate(self, header: Header) -> None:
        check_chain(header, self.filter, self.base)

    def inputs(self, header: Header) -> Inputs:
        return self.filter.inputs_for(self.base.inputs.used)


class FilteredClassifier(Preparing):
    """Trains a classifier on filtered data, and filters the rows to predict in the same way.

    The filter learns from the training rows alone, so nothing leaks from the test rows of a
    cross-validation.

    Learnt figures
    --------------
    `fitted.model.filter` is the fitted filter, and `fitted.model.base` the fitted base.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import FilteredClassifier
    >>> fitted = FilteredClassifier(filter="Remove -R 1-2").fit(wekalike.load_dataset("iris"))
    >>> list(fitted.model.base.header.names)
    ['petallength', 'petalwidth', 'class']
    """

    reseeds_base = True

    filter: FilterOption = default_scheme("weka.filters.supervised.attribute.Discretize")
    allow_changed_class: AllowChangedClass = False
    seed: SharedSeed = 1
    base: Base = default_scheme("weka.classifiers.trees.J48")

    def __post_init__(self) -> None:
        self.share_batch_size()

    def capabilities(self) -> Handles:
        of_attributes = self.filter.capabilities() & ~_OF_THE_CLASS
        of_class = self.base.capabilities() & _OF_THE_CLASS
        return of_attributes | of_class | Handles.WEIGHTS | Handles.UNLABELLED_ROWS

    def display_name(self) -> str:
        return f"{super().display_name()} and {type(self.filter).__name__}"

    def prepare(self, data: Dataset) -> tuple[FittedFilter, Job]:
        random = data_seeded_random(data, self.seed)
        if Handles.WEIGHTS not in self.filter.capabilities() and weights_differ(data):
            data = Bootstrap(data).copies(random)
        fitted, filtered = _seeded(self.filter, random).fit_nested(data)
        self._check_class(data.header, filtered.header)
        self._check_class_values(data, filtered)
        filtered = resampled_by_weight(filtered, self.base, random)
        return fitted, Job(_seeded(self.base, random), filtered)

    def assemble(self, preparation: FittedFilter, base: Fitted) -> FilteredModel:
        return FilteredModel(filter=preparation.for_predicting(), base=base)

    def with_seed(self, seed: int) -> Self:
        """An ensemble's members must differ, so its seed reaches the filter and the base too."""
        return super().with_seed(seed).with_parts(Scheme.with_default_seed)

    def as_trained(self, model: FilteredModel) -> Self:
        return self.replace(filter=model.filter.trained_scheme, base=model.base.trained_scheme)

    def _check_class(self, before: Header, after: Header) -> None:
        old, name = before.class_attribute, type(self.filter).__name__
        if after.class_index is None:
            raise DataError(f"{name} removes the class {old.name!r}. Leave it out of the range.")
        new = after.class_attribute
        if (old.name, old.kind, old.labels) == (new.name, new.kind, new.labels):
            return
        if not self.allow_changed_class:
            raise DataError(
                f"{name} changes the class {old.name!r}. Filter the data beforehand, or allow it "
                "with -doNotCheckForModifiedClassAttribute."
            )
        _output_columns(old, new)

    def _check_class_values(self, before: Dataset, after: Dataset) -> None:
        """Predictions would be in the filter's units, and be scored in the data's."""
        if not before.header.class_attribute.is_numeric or self.allow_changed_class:
            return
        known = after.labelled().targets
        if len(known) and np.isin(known, before.targets).mean() < 0.5 * len(
            before.labelled()
        ) / len(before):
            raise DataError(
                f"{type(self.filter).__name__} rescales the class "
                f"{before.header.class_attribute.name!r}. Filter the data beforehand."
            )


def _seeded(scheme: SchemeT, random: Random) -> SchemeT:
    return scheme.with_seed_unless_chosen(random.next_int()) if scheme.seedable else scheme


def _output_columns(original: Attribute, filtered: Attribute) -> list[int]:
    """Where each output of the base belongs: with the label of its name, or else in its place."""
    if original.is_numeric and filtered.is_numeric:
        return [0]
    places = {label: place for place, label in enumerate(original.labels)}
    if filtered.labels and all(label in places for label in filtered.labels):
        return [places[label] for label in filtered.labels]
    if original.kind is filtered.kind and len(original.labels) == len(filtered.labels):
        return list(range(len(original.labels)))
    raise DataError(
        f"Predictions of the filtered class say nothing about the values of {original.name!r}. "
        "Filter the data beforehand."
    )
