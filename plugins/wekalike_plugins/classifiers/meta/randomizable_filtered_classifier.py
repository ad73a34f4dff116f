"""FilteredClassifier, for ensembles that vary their members by seed."""

from typing import Annotated

from wekalike.plugin import (
    Base,
    Dataset,
    Filter,
    Fitted,
    FittedFilter,
    Header,
    Job,
    Option,
    OptionError,
    default_scheme,
)
from wekalike_plugins.classifiers.meta.filtered_classifier import FilteredClassifier, FilteredModel


class RandomizedFilteredModel(FilteredModel):
    def describe(self, header: Header) -> str:
        return "Randomizable" + super().describe(header)


class RandomizableFilteredClassifier(FilteredClassifier):
    """A FilteredClassifier whose seed matters: by default, IBk on a random projection.

    Under RandomCommittee, each member gets a projection of its own.

    Learnt figures
    --------------
    `fitted.model.filter` is the fitted filter, and `fitted.model.base` the fitted classifier.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import RandomizableFilteredClassifier
    >>> fitted = RandomizableFilteredClassifier().fit(wekalike.load_dataset("iris"))
    >>> len(fitted.model.filter.output.features)
    10
    """

    filter: Annotated[Filter, Option("-F", "The filter with its options.")] = default_scheme(
        "weka.filters.unsupervised.attribute.RandomProjection"
    )
    allow_changed_class: Annotated[
        bool,
        Option("-doNotCheckForModifiedClassAttribute", "Let the filter change the class's labels."),
    ] = False
    seed: Annotated[
        int, Option("-S", "Seeds the filter and the base, unless they have seeds of their own.")
    ] = 1
    base: Base = default_scheme("weka.classifiers.lazy.IBk")

    def prepare(self, data: Dataset) -> tuple[FittedFilter, Job]:
        if not (self.filter.seedable or self.base.seedable):
            raise OptionError(
                f"{self.display_name()} has nothing to seed. Use FilteredClassifier instead."
            )
        return super().prepare(data)

    def assemble(self, preparation: FittedFilter, base: Fitted) -> RandomizedFilteredModel:
        return RandomizedFilteredModel(filter=preparation.for_predicting(), base=base)
