import numpy as np
import pytest

from wekalike.errors import CapabilityError
from wekalike.learners.classifier import Classifier

ROWS = [f"{row},{row * 7 % 5},{'ab'[row % 9 > 3]}\n" for row in range(30)]
PLAIN = "x,z,kind\n" + "".join(ROWS)
WITH_NOTE = "note,x,z,kind\n" + "".join(f",{row}" for row in ROWS)
BY_RANGE = 'IBk -K 3 -A "LinearNNSearch -A \\"EuclideanDistance -R {}\\""'


@pytest.mark.parametrize(
    "spec", ["J48", "NaiveBayes", "IBk -K 3 -I", "RandomForest -I 3", "Bagging -I 2 -- MLP -N 5"]
)
def test_an_empty_column_changes_nothing(read, spec):
    scheme = Classifier.from_spec(spec)
    plain, noted = read(PLAIN, "plain.csv"), read(WITH_NOTE, "noted.csv")
    expected = scheme.fit(plain).distribution(plain)
    np.testing.assert_array_equal(scheme.fit(noted).distribution(noted), expected)


def test_a_range_of_attributes_counts_the_empty_column(read):
    plain, noted = read(PLAIN, "plain.csv"), read(WITH_NOTE, "noted.csv")
    expected = Classifier.from_spec(BY_RANGE.format(1)).fit(plain).distribution(plain)
    fitted = Classifier.from_spec(BY_RANGE.format(2)).fit(noted)
    np.testing.assert_array_equal(fitted.distribution(noted), expected)


def test_a_listing_counts_the_empty_column(cli, tmp_path):
    (tmp_path / "noted.csv").write_text(WITH_NOTE)
    assert "prediction (x)" in cli("J48 -t noted.csv -p 2").out


def test_strings_with_values_are_still_refused(read):
    data = read("@relation r\n@attribute s string\n@attribute c {a,b}\n@data\n?,a\nx,b\n")
    with pytest.raises(CapabilityError, match="string attribute 's'"):
        Classifier.from_spec("J48").fit(data)
