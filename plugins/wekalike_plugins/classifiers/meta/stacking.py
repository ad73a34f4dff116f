"""Learning how to combine different schemes."""

from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np

from wekalike.plugin import (
    Attribute,
    Classifier,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Job,
    Model,
    Option,
    OptionError,
    Random,
    Seed,
    fit_many,
    parallel_map,
)
from wekalike.plugin.ensembles import (
    Members,
    Slots,
    check_members,
    combined_inputs,
    shared_capabilities,
)
from wekalike.plugin.evaluation import cross_validation_splits
from wekalike_plugins.classifiers.rules.zero_r import ZeroR


class StackedModel(Model):
    members: tuple[Fitted, ...]
    combiner: Fitted

    def distribution(self, data: Dataset) -> Floats:
        return self.combiner.raw_distribution(
            Dataset(self.combiner.header, _meta_cells(self.members, data))
        )

    def describe(self, header: Header) -> str:
        members = "".join(f"{member}\n\n" for member in self.members)
        return f"Stacking\n\nBase classifiers\n\n{members}\n\nMeta classifier\n\n{self.combiner}"

    def validate(self, header: Header) -> None:
        check_members(self.members, header)
        schemes = [member.scheme for member in self.members]
        check_members([self.combiner], _meta_header(schemes, header))

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)


class Stacking(Classifier):
    """Trains one scheme on the cross-validated predictions of others.

    Learnt figures
    --------------
    `fitted.model.members` are the members, fitted to all rows, and `fitted.model.combiner` the
    fitted scheme that combines them.

    References
    ----------
    David Wolpert (1992), Stacked Generalization.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import J48, NaiveBayes, Stacking
    >>> fitted = Stacking(members=(J48(), NaiveBayes()), folds=3).fit(wekalike.load_dataset("iris"))
    >>> fitted.model.combiner.scheme
    Logistic()
    """

    folds: Annotated[int, Option("-X", "Folds that give the combiner its rows.", min=2)] = 10
    combiner: Annotated[
        Classifier | None,
        Option(
            "-M",
            "The scheme that combines, with its options in quotes. By default it is Logistic, or "
            "LinearRegression for a numeric class.",
        ),
    ] = None
    seed: Seed = 1
    slots: Slots = 1
    members: Members = (ZeroR(),)

    def __post_init__(self) -> None:
        if not self.members:
            raise OptionError("Stacking needs at least one member (-B).")

    def capabilities(self) -> Handles:
        refused_classes = Handles(0)
        if self.combiner is not None:
            refused_classes = Handles.ANY_CLASS & ~self.combiner.capabilities()
        return shared_capabilities(self.members) & ~refused_classes & ~Handles.WEIGHTS

    def train(self, data: Dataset) -> StackedModel:
        splits = cross_validation_splits(data, self.folds, Random(self.seed))
        # The members that are kept train on all rows, in the order that the folds gave them.
        shuffled = data.take(np.concatenate([split.test for split in splits]))

        def held_out_cells(number: int) -> Floats:
            train, test = map(data.take, splits[number])
            return _meta_cells(self._fit_members(train), test)

        cells = np.concatenate(parallel_map(held_out_cells, range(self.folds), progress=True))
        meta_data = Dataset(_meta_header(self.members, data.header), cells)
        combiner = self._combiner_for(data.header).fit(meta_data)
        return StackedModel(members=self._fit_members(shuffled), combiner=combiner)

    def as_trained(self, model: StackedModel) -> Self:
        members = tuple(member.trained_scheme for member in model.members)
        return self.replace(members=members, combiner=model.combiner.trained_scheme)

    def options(self) -> list[str]:
        if self.combiner is None and self._has_default_members:
            return self.replace(combiner=ZeroR()).options()  # WEKA's string for its defaults
        return super().options()

    @property
    def _has_default_members(self) -> bool:
        return self.members == (ZeroR(),)

    def _combiner_for(self, header: Header) -> Classifier:
        if self.combiner is not None:
            return self.combiner
        if self._has_default_members or len(header.classes) == 1:
            return ZeroR()
        return Classifier.from_spec("Logistic" if header.classes else "LinearRegression")

    def _fit_members(self, data: Dataset) -> tuple[Fitted, ...]:
        return tuple(fit_many([Job(member, data) for member in self.members]))


def _meta_cells(members: Sequence[Fitted], data: Dataset) -> Floats:
    return np.column_stack([*(member.raw_distribution(data) for member in members), data.targets])


def _meta_header(members: Sequence[Classifier], header: Header) -> Header:
    suffixes = [f":{label}" for label in header.classes] or [""]
    outputs = [
        Attribute(f"{member.full_name()}-{number}{suffix}")
        for number, member in enumerate(members, 1)
        for suffix in suffixes
    ]
    return Header("Meta format", (*outputs, header.class_attribute), len(outputs))
