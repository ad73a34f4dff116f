"""FilteredClassifier, for ensembles that vary their members by seed."""

from wekalike.plugin import (
    Base,
    Dataset,
    Fitted,
    FittedFilter,
    Header,
    Job,
    OptionError,
    default_scheme,
)
from wekalike_plugins.classifiers.meta.filtered_classifier import (
    AllowChangedClass,
    FilteredClassifier,
    FilteredModel,
    FilterOption,
    SharedSeed,
)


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

    filter: FilterOption = default_scheme("weka.filters.unsupervised.attribute.RandomProjection")
    allow_changed_class: AllowChangedClass = False
    seed: SharedSeed = 1
    base: Base = default_scheme("weka.classifiers.lazy.IBk")

    def prepare(self, data: Dataset) -> tuple[FittedFilter, Job]:
        if not (self.filter.seedable or self.base.seedable):
            raise OptionError(
                f"{self.display_name()} has nothing to seed. Use FilteredClassifier instead."
            )
        return super().prepare(data)

    def assemble(self, preparation: FittedFilter, base: Fitted) -> RandomizedFilteredModel:
        return RandomizedFilteredModel(filter=preparation.for_predicting(), base=base)
