import numpy as np
import pytest

from wekalike.filters import SMOTE
from wekalike.plugin import Attribute, DataError, Dataset, Header, OptionError

HEADER = Header(
    "r", (Attribute.nominal("a", "uv"), Attribute("x"), Attribute.nominal("c", "pq")), 2
)
MAJORITY = [[0, 50 + row, 1] for row in range(6)]


def new_rows(rows, **options):
    data = Dataset(HEADER, np.array([*rows, *MAJORITY], dtype=float))
    fitted, grown = SMOTE(**options).fit(data)
    assert len(fitted.transform(data)) == len(data)
    return grown.values[len(data) :]


def test_only_known_labels_vote():
    assert new_rows([[np.nan, 1, 0], [np.nan, 2, 0], [1, 3, 0]])[:, 0].tolist() == [1, 1, 1]
    assert np.isnan(new_rows([[np.nan, 1, 0], [np.nan, 2, 0]])[:, 0]).all()


def test_a_row_without_a_class_is_neither_copied_nor_a_neighbour():
    made = new_rows([[0, 1, 0], [0, 2, 0], [0, 900, np.nan]], percent=250)
    assert made[:, 2].tolist() == [0] * 5
    assert ((made[:, 1] >= 1) & (made[:, 1] <= 2)).all()


@pytest.mark.parametrize("label", ["2", "last", "q"])
def test_a_chosen_class_has_no_more_neighbours_than_rows(label):
    assert new_rows([[0, 1, 0]], label=label, neighbours=9)[:, 2].tolist() == [1] * 6


def test_a_class_that_cannot_be_used_is_named():
    with pytest.raises(DataError, match="'p'"):
        new_rows([[0, 1, 0]])
    with pytest.raises(OptionError, match="p, q"):
        new_rows([], label="3")
