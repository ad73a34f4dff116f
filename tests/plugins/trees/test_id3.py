import numpy as np
import pytest

from wekalike.classifiers import Id3
from wekalike.plugin import Attribute, DataError, Dataset, Header

HEADER = Header(
    "r",
    (Attribute.nominal("a", "uvw"), Attribute.nominal("b", "st"), Attribute.nominal("c", "pq")),
    2,
)
ROWS = Dataset(HEADER, np.array([[0, 0, 0], [0, 1, 0], [0, 1, 0], [1, 0, 1], [1, 0, 1], [1, 1, 0]]))


def test_a_branch_without_rows_leaves_its_rows_unclassified():
    fitted = Id3().fit(ROWS)
    assert fitted.describe() == "Id3\n\n\na = u: p\na = v\n|  b = s: q\n|  b = t: p\na = w: null"
    assert np.isnan(fitted.predict(Dataset(HEADER, np.array([[2, 0, 0]])))).all()


def test_a_row_with_a_missing_value_is_refused_with_the_cure():
    with pytest.raises(DataError, match="ReplaceMissingValues"):
        Id3().fit(ROWS).predict(Dataset(HEADER, np.array([[0, np.nan, 0]])))
