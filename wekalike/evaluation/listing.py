"""What the formats of `-classifications` have in common."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from wekalike.data import Dataset, Header
from wekalike.data.text import cell_text
from wekalike.errors import OptionError
from wekalike.evaluation.statistics import Scored
from wekalike.java.numbers import num
from wekalike.scheme.base import Scheme
from wekalike.scheme.codecs import FILE, RANGE
from wekalike.scheme.model import predictions_from
from wekalike.scheme.option import Option
from wekalike.scheme.ranges import range_indices


class Prediction(NamedTuple):
    """One listed row. `actual` and `predicted` are class cells, NaN if unknown."""

    number: int
    data: Dataset
    actual: float
    predicted: float
    chances: list[float]
    shown: dict[int, str]
    """The text of each attribute asked for, by position."""

    @property
    def is_classified(self) -> bool:
        return not math.isnan(self.predicted)

    @property
    def is_wrong(self) -> bool:
        return self.is_classified and not math.isnan(self.actual) and self.actual != self.predicted

    @property
    def numbers(self) -> tuple[float, float, float]:
        """For a numeric class: the actual value, the prediction and the error."""
        return self.actual, self.predicted, self.predicted - self.actual

    @property
    def actual_label(self) -> str:
        """Such as `2:no`; WEKA numbers a missing class 1."""
        number = 1 if math.isnan(self.actual) else int(self.actual) + 1
        return f"{number}:{cell_text(self.data, self.data.header.class_position, self.actual)}"

    @property
    def predicted_label(self) -> str:
        if not self.is_classified:
            return "?"
        return f"{int(self.predicted) + 1}:{self.data.header.classes[int(self.predicted)]}"


class PredictionFormat(Scheme):
    """Lists predictions in place of statistics. Subclasses write the head and one entry."""

    attributes: Annotated[
        str | None, Option("-p", "Attributes to show beside each prediction.", codec=RANGE)
    ] = None
    distribution: Annotated[bool, Option("-distribution", "Show every class's probability.")] = (
        False
    )
    decimals: Annotated[
        int, Option("-decimals", "Decimals of the numbers.", min=0, max=1000, hide_default=True)
    ] = 3
    file: Annotated[str | None, Option("-file", "Also write the listing here.", codec=FILE)] = None
    suppress: Annotated[bool, Option("-suppress", "With -file, print no listing.")] = False

    def head(self, header: Header) -> str:
        return ""

    def entry(self, prediction: Prediction) -> str:
        return ""

    def foot(self) -> str:
        return ""

    def listing(self, batches: Sequence[Scored]) -> str:
        entries = (self.entry(row) for batch in batches for row in self._predictions(batch))
        return self.head(batches[0].data.header) + "".join(entries) + self.foot()

    @property
    def has_range(self) -> bool:
        return self.attributes not in (None, "0")

    def shown_columns(self, header: Header) -> list[int]:
        """In file order, and never the class."""
        try:
            text = self.attributes if self.attributes and self.has_range else ""
            return sorted(set(range_indices(text, len(header.attributes))) - {header.class_index})
        except OptionError as error:
            raise OptionError(f"-p: {error}") from None

    def number_text(self, value: float) -> str:
        return "?" if math.isnan(value) else num(value, self.decimals)

    def scores(self, prediction: Prediction) -> list[str]:
        """The predicted class's probability or, with `-distribution`, all, that one starred."""
        if not prediction.is_classified:
            return ["?"]
        if not self.distribution:
            return [num(prediction.chances[int(prediction.predicted)], self.decimals)]
        return [
            "*" * (index == prediction.predicted) + num(chance, self.decimals)
            for index, chance in enumerate(prediction.chances)
        ]

    def _predictions(self, batch: Scored) -> Iterator[Prediction]:
        data = batch.data
        columns = {index: data.column(index) for index in self.shown_columns(data.header)}
        predicted = predictions_from(batch.distribution, data.header).tolist()
        for row, actual in enumerate(data.targets.tolist()):
            shown = {index: cell_text(data, index, cells[row]) for index, cells in columns.items()}
            chances = batch.distribution[row].tolist()
            yield Prediction(row + 1, data, actual, predicted[row], chances, shown)
