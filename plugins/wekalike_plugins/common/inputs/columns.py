"""Which attribute, and which of its labels, each input stands for."""

import functools

import numpy as np

from wekalike.plugin import Header, Ints, Record
from wekalike_plugins.common.indicators import Indicators, one_hot

WHOLE_CELL = -1


class InputColumns(Record):
    """Column c is the cell of `attributes[c]` if `labels[c]` is -1, else 1 or 0 for that label.

    A nominal cell is the index of its label. A missing cell is missing in all its columns.
    """

    attributes: Ints
    labels: Ints

    def __len__(self) -> int:
        return len(self.attributes)

    def validate(self, header: Header, *, indicators: bool) -> None:
        expected = input_columns(header, indicators)
        pairs = (self.attributes, expected.attributes), (self.labels, expected.labels)
        for found, wanted in pairs:
            if found.dtype != wanted.dtype or not np.array_equal(found, wanted):
                raise ValueError("the input columns do not fit the header")


@functools.lru_cache(maxsize=4)  # All bags of all folds ask about one header.
def input_columns(header: Header, indicators: bool) -> InputColumns:
    """A column per feature or, with `indicators`, per label of one that has three or more."""
    coding = _coding(header, indicators)
    features = list(coding.output.feature_indices)
    labels = np.nan_to_num(coding.labels[features], nan=WHOLE_CELL).astype(np.intp)
    return InputColumns(attributes=coding.sources[features], labels=labels)


def input_names(header: Header, indicators: bool) -> list[str]:
    return [feature.name for feature in _coding(header, indicators).output.features]


def indicator_coding(header: Header) -> Indicators:
    """The filter whose features are the input columns."""
    return _coding(header, indicators=True)


def _coding(header: Header, indicators: bool) -> Indicators:
    expanded = header.feature_indices if indicators else ()
    return one_hot(header, expanded, nominal=False, all_labels=False, spread_weight=False)
