"""How attributes become the numeric columns that a network or a logistic model reads."""

from typing import Self

import numpy as np

from wekalike.plugin import Header, Ints, Record

WHOLE_CELL = -1


class InputColumns(Record):
    """Column c is the cell of `attributes[c]` if `labels[c]` is -1, else 1 or 0 for that label.

    A nominal cell is the index of its label. A missing cell is missing in all its columns.
    """

    attributes: Ints
    labels: Ints

    @classmethod
    def of(cls, header: Header, *, indicators: bool = True) -> Self:
        """A column per feature or, with `indicators`, per label of one that has three or more."""
        attributes: list[int] = []
        labels: list[int] = []
        for index, feature in zip(header.feature_indices, header.features, strict=True):
            count = len(feature.labels)
            own_labels = range(count) if indicators and count > 2 else [WHOLE_CELL]
            attributes += [index] * len(own_labels)
            labels += own_labels
        return cls(attributes=np.array(attributes, np.intp), labels=np.array(labels, np.intp))

    def __len__(self) -> int:
        return len(self.attributes)

    def names(self, header: Header, *, indicators: bool = True) -> list[str]:
        """The cell of a two-label attribute counts as the indicator of its second label."""
        names = []
        for index, label in zip(self.attributes.tolist(), self.labels.tolist(), strict=True):
            attribute = header.attributes[index]
            is_indicator = indicators and len(attribute.labels) > 1
            names.append(
                f"{attribute.name}={attribute.labels[label]}" if is_indicator else attribute.name
            )
        return names

    def validate(self, header: Header, *, indicators: bool = True) -> None:
        expected = self.of(header, indicators=indicators)
        for found, wanted in (
            (self.attributes, expected.attributes),
            (self.labels, expected.labels),
        ):
            if found.dtype != wanted.dtype or not np.array_equal(found, wanted):
                raise ValueError("the input columns do not fit the header")
