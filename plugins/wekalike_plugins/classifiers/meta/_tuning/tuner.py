"""The options and folds of a wrapper that chooses something for a metric."""

from typing import Annotated, Any, Self

from wekalike.plugin import Dataset, Fitted, Handles, Header, Option, Random, Seed
from wekalike.plugin.ensembles import WrappedModel, Wrapper
from wekalike.plugin.evaluation import Folding, Split


class TunerModel(WrappedModel):
    member: Fitted

    @property
    def wrapped(self) -> Fitted:
        return self.member

    def validate(self, header: Header) -> None:
        """The rest of the member's header may differ, by a group column that became an ID."""
        if self.member.header.class_attribute != header.class_attribute:
            raise ValueError("the base predicts another class")


class Tuner(Wrapper):
    """Chooses by a cross-validation of its own training rows."""

    min_rows = 2
    takes_roles = True  # so that the encoding is learnt within each inner fold too

    positive: Annotated[
        str | None, Option("--positive", "The positive label (default: the rarer of two).")
    ] = None
    folds: Annotated[int, Option("-X", "Folds of the training rows that judge it.", min=2)] = 5
    group: Annotated[
        str | None, Option("--group", "Keep rows that agree in this column in one fold.")
    ] = None
    time: Annotated[
        str | None, Option("--time", "Test each fold on rows that come later in this column.")
    ] = None
    seed: Seed = 1

    def __post_init__(self) -> None:
        Folding(self.group, self.time)

    def capabilities(self) -> Handles:
        return self.base.capabilities() & ~Handles.UNLABELLED_ROWS

    def check_header(self, header: Header) -> None:
        if header.needs_encoding:
            self.base.for_header(header).check_header(header)
        else:
            super().check_header(header)

    def as_trained(self, model: Any) -> Self:
        return self

    def folded(self, data: Dataset) -> tuple[Dataset, list[Split]]:
        """The rows to learn from, and their folds."""
        folding = Folding(self.group, self.time)
        splits = folding.splits(data, min(self.folds, len(data)), Random(self.seed))
        return folding.features(data), splits
