"""A plugin's filter gets only the first batch that it declares it can take."""

import numpy as np
import pytest

import wekalike
from wekalike.plugin import (
    Attribute,
    CapabilityError,
    DataError,
    Dataset,
    Filter,
    FilterModel,
    Handles,
    Header,
    Kind,
)

HEADER = Header("sizes", (Attribute("width"), Attribute("class")), 1)


class Unchanged(FilterModel):
    def transform(self, data):
        return data


class Demanding(Filter):
    handles = Handles.NUMERIC_ATTRIBUTES
    min_rows = 2

    def train(self, data):
        return Unchanged()


@pytest.mark.parametrize("method", ["fit", "fit_without_output", "fit_nested"])
@pytest.mark.parametrize(
    ("cells", "message"),
    [([[1, 0]], "2 or more training rows"), ([[1, 0], [np.nan, 1]], "missing values of 'width'")],
)
def test_too_few_rows_and_undeclared_gaps_are_refused(method, cells, message):
    with pytest.raises(CapabilityError, match=message):
        getattr(Demanding(), method)(Dataset(HEADER, np.array(cells, dtype=float)))


def test_weights_and_unlabelled_rows_pass():
    data = Dataset(HEADER, np.array([[1, 0], [2, np.nan]]), np.array([1.0, 3.0]))
    assert Demanding().fit(data)[1].weights.tolist() == [1, 3]


def test_a_frame_is_met_with_advice(load):
    with pytest.raises(TypeError, match="from_pandas"):
        Demanding().fit(wekalike.to_pandas(load("iris")))


def test_forgotten_pools_are_named():
    with pytest.raises(DataError, match=r"'note' .* pools=data\.pools"):
        Dataset(Header("notes", (Attribute("note", Kind.STRING),)), np.zeros((1, 1)))
