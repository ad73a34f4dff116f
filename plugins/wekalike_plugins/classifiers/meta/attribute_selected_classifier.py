"""Attribute selection and a classifier, trained as one."""

import math
from typing import Annotated, NamedTuple, Self

from wekalike.plugin import (
    Base,
    Dataset,
    Fitted,
    FittedFilter,
    Handles,
    Header,
    Inputs,
    Job,
    Option,
    Random,
    default_scheme,
)
from wekalike.plugin.data import header_text
from wekalike.plugin.ensembles import (
    Bootstrap,
    Preparing,
    WrappedModel,
    check_chain,
    weights_differ,
)
from wekalike.plugin.selection import Evaluator, Search, Selection
from wekalike_plugins.common.options import range_text
from wekalike_plugins.filters.multi_filter import FilterChain, MultiFilter
from wekalike_plugins.filters.unsupervised.attribute.remove import Remove

_DISCARDED_DRAWS = 10


class AttributeSelectedModel(WrappedModel):
    report: str
    search: Search  # as WEKA shows it afterwards
    reduction: FittedFilter
    base: Fitted

    @property
    def wrapped(self) -> Fitted:
        return self.base

    def base_rows(self, data: Dataset) -> Dataset:
        return self.reduction.transform(data)

    def describe(self, header: Header) -> str:
        return (
            f"AttributeSelectedClassifier:\n\n{self.report}\n\nHeader of reduced data:\n"
            f"{header_text(self.reduction.output)}\n\nClassifier Model\n{self.base.describe()}"
        )

    def measures(self, header: Header) -> dict[str, float]:
        return {
            "NumAttributesSelected": len(self.base.header.feature_indices),
            # A model must not depend on the clock, so WEKA's two timings stay missing.
            "SelectionTime": math.nan,
            "Time": math.nan,
            **self.base.model.measures(self.base.header),
        }

    def validate(self, header: Header) -> None:
        check_chain(header, self.reduction, self.base)

    def inputs(self, header: Header) -> Inputs:
        return self.reduction.inputs_for(self.base.inputs.used)


class _Selected(NamedTuple):
    report: str
    search: Search
    reduction: FittedFilter


class AttributeSelectedClassifier(Preparing):
    """Selects attributes on the training rows, and trains a classifier on those alone.

    Each fold of a cross-validation makes its own selection, so nothing leaks from its test rows.

    Learnt figures
    --------------
    `fitted.measures()` has `NumAttributesSelected` and the measures of the base.
    `fitted.model.base` is the fitted base, whose header names the selected attributes.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import AttributeSelectedClassifier
    >>> fitted = AttributeSelectedClassifier().fit(wekalike.load_dataset("iris"))
    >>> list(fitted.model.base.header.names)
    ['petallength', 'petalwidth', 'class']
    """

    evaluator: Annotated[Evaluator, Option("-E", "The evaluator with its options.")] = (
        default_scheme("weka.attributeSelection.CfsSubsetEval")
    )
    search: Annotated[Search, Option("-S", "The search with its options.")] = default_scheme(
        "weka.attributeSelection.BestFirst"
    )
    base: Base = default_scheme("weka.classifiers.trees.J48")

    def capabilities(self) -> Handles:
        evaluated = self.evaluator.capabilities()
        of_class = super().capabilities() & evaluated & Handles.ANY_CLASS
        of_attributes = evaluated & Handles.ANY_ATTRIBUTES
        return of_class | of_attributes | Handles.WEIGHTS | Handles.UNLABELLED_ROWS

    def display_name(self) -> str:
        return f"{super().display_name()} and {type(self.evaluator).__name__}"

    def prepare(self, data: Dataset) -> tuple[_Selected, Job]:
        sample = _bootstrap(data) if weights_differ(data) else data
        selection = self.search.select(self.evaluator, sample)
        rows = data if Handles.WEIGHTS in self.base.capabilities() else sample
        reduction, reduced = _reduce(selection, rows)
        return _Selected(str(selection), selection.search, reduction), Job(self.base, reduced)

    def assemble(self, preparation: _Selected, base: Fitted) -> AttributeSelectedModel:
        return AttributeSelectedModel(**preparation._asdict(), base=base)

    def as_trained(self, model: AttributeSelectedModel) -> Self:
        return self.replace(search=model.search, base=model.base.trained_scheme)


def _bootstrap(data: Dataset) -> Dataset:
    random = Random(1)
    for _ in range(_DISCARDED_DRAWS):
        random.next_double()
    return Bootstrap(data).copies(random)


def _reduce(selection: Selection, data: Dataset) -> tuple[FittedFilter, Dataset]:
    kept = range_text([*selection.columns, selection.header.class_position])
    remove, first = Remove(invert=True, columns=kept), selection.transformation
    if first is None:
        return remove.fit(data)
    second, reduced = remove.fit(first.transform(data))
    both = FittedFilter(
        scheme=MultiFilter(filters=(first.scheme, remove)),
        header=data.header,
        output=second.output,
        model=FilterChain(steps=(first, second)),
    )
    return both, reduced
