"""What the formats of `-classifications` have in common."""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, NamedTuple

import numpy as np

from wekalike.data import Dataset, Header
from wekalike.data.text import cell_text
from wekalike.errors import OptionError
from wekalike.evaluation.pooled import range_of
from wekalike.evaluation.scored import Scored
from wekalike.java.numbers import nonzero_num, num
from wekalike.options.codecs import OUTPUT_FILE, RANGE
from wekalike.options.option import Option
from wekalike.options.ranges import range_indices
from wekalike.scheme.base import Scheme

_USUAL_DECIMALS = 3
_HALF_UNIT = 0.5 * 10.0**-_USUAL_DECIMALS
_NOISE = 1e-6  # as a share of the class's range


class Prediction(NamedTuple):
    """One row of a list of predictions. `actual` and `predicted` are cells, NaN if unknown."""

    number: int
    data: Dataset
    actual: float
    predicted: float
    chances: list[float]
    shown: dict[int, str]
    """The text of each attribute asked for, by position."""
    class_range: float = 1.0
    """The scale of a numeric class in this listing."""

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
    """A layout for `-classifications`. Subclasses write its heading and the entry for a row."""

    endings: ClassVar[tuple[str, ...]] = (".txt",)
    """Those of the names of its files. `-file` refuses the name of another format."""

    attributes: Annotated[
        str | None, Option("-p", "Attributes to show beside each prediction.", codec=RANGE)
    ] = None
    distribution: Annotated[bool, Option("-distribution", "Show every class's probability.")] = (
        False
    )
    decimals: Annotated[
        int | None,
        Option("-decimals", "Decimals (3, or more where a value would be 0).", min=0, max=1000),
    ] = None
    file: Annotated[
        str | None, Option("-file", "Also write the listing here.", codec=OUTPUT_FILE)
    ] = None
    suppress: Annotated[bool, Option("-suppress", "With -file, print no listing.")] = False

    def head(self, header: Header) -> str:
        return ""

    def entry(self, prediction: Prediction) -> str:
        return ""

    def foot(self) -> str:
        return ""

    def listing(self, batches: Sequence[Scored]) -> str:
        scale = range_of(
            np.concatenate([batch.data.targets for batch in batches]),
            np.concatenate([batch.distribution[:, 0] for batch in batches]),
        )
        entries = (self.entry(row) for batch in batches for row in self._predictions(batch, scale))
        return self.head(batches[0].data.header) + "".join(entries) + self.foot()

    @property
    def places(self) -> int:
        """The decimals of a probability, which is never widened."""
        return _USUAL_DECIMALS if self.decimals is None else self.decimals

    @property
    def has_range(self) -> bool:
        return self.attributes not in (None, "0")

    def shown_columns(self, header: Header) -> list[int]:
        """In file order, and never the class."""
        try:
            text = self.attributes if self.attributes and self.has_range else ""
            return sorted(set(range_indices(text, header.names)) - {header.class_index})
        except OptionError as error:
            raise OptionError(f"-p: {error}") from None

    def renumbered(self, training: Header, learnt: Header) -> "PredictionFormat":
        """`-p` counts the training file's columns, including empty ones that were left out."""
        kept = set(learnt.names)
        left_out = [each for each in training.attributes if each.name not in kept]
        if not (self.has_range and left_out and all(each.is_pooled for each in left_out)):
            return self
        shown = {training.names[column] for column in self.shown_columns(training)}
        numbers = (str(at) for at, name in enumerate(learnt.names, 1) if name in shown)
        return self.replace(attributes=",".join(numbers) or "0")

    def number_text(
        self, value: float, *, width: int | None = None, negligible: float = 0.0
    ) -> str:
        if math.isnan(value):
            return "?".rjust(width or 0)
        if self.decimals is not None:
            return num(value, self.decimals, width=width)
        return nonzero_num(value, _USUAL_DECIMALS, width=width, negligible=negligible)

    def number_texts(self, prediction: Prediction, *, width: int | None = None) -> list[str]:
        """The `numbers`. An error prints as 0 only if it would on a class of range 1 as well."""
        noise = _NOISE * prediction.class_range
        is_small = 0 < max(abs(prediction.actual), abs(prediction.predicted)) < _HALF_UNIT
        floors = (0.0, noise, noise if is_small else _HALF_UNIT * prediction.class_range)
        return [
            self.number_text(value, width=width, negligible=floor)
            for value, floor in zip(prediction.numbers, floors, strict=True)
        ]

    def scores(self, prediction: Prediction) -> list[str]:
        """The predicted class's probability or, with `-distribution`, all, that one starred."""
        if not prediction.is_classified:
            return ["?"]
        if not self.distribution:
            return [num(prediction.chances[int(prediction.predicted)], self.places)]
        return [
            "*" * (index == prediction.predicted) + num(chance, self.places)
            for index, chance in enumerate(prediction.chances)
        ]

    def _predictions(self, batch: Scored, class_range: float) -> Iterator[Prediction]:
        data = batch.data
        columns = {index: data.column(index) for index in self.shown_columns(data.header)}
        predicted = batch.predicted.tolist()
        for row, actual in enumerate(data.targets.tolist()):
            shown = {
                index: cell_text(data, index, cells[row], None) for index, cells in columns.items()
            }
            chances = batch.distribution[row].tolist()
            yield Prediction(row + 1, data, actual, predicted[row], chances, shown, class_range)
