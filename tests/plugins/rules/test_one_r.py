import numpy as np
import pytest

from wekalike.classifiers import OneR, ZeroR
from wekalike.plugin import Attribute, Dataset, Header
from wekalike.store import model_bytes, model_from_bytes

CLASS = Attribute.nominal("class", ["never", "rare", "usual"])


@pytest.mark.parametrize("feature", [Attribute.nominal("x", "pqr"), Attribute("x")])
def test_a_missing_value_that_training_lacked_gets_the_majority(feature):
    header = Header("test", (feature, CLASS), 1)
    fitted = OneR(min_bucket_size=1).fit(Dataset(header, np.array([[0, 1]] * 2 + [[1, 2]] * 3)))
    new = Dataset(header, np.array([[np.nan, 0], [0, 0]]))
    assert model_from_bytes(model_bytes(fitted)).predict_labels(new).tolist() == ["usual", "rare"]


def test_a_label_that_training_lacked_gets_the_majority():
    header = Header("test", (Attribute.nominal("x", "pqr"), CLASS), 1)
    fitted = OneR().fit(Dataset(header, np.array([[0, 1]] * 2 + [[1, 2]] * 3)))
    assert "\tr\t-> usual\n" in fitted.describe()
    assert fitted.predict_labels(Dataset(header, np.array([[2, 0]]))).tolist() == ["usual"]


def test_the_baselines_mean_does_not_depend_on_the_size_of_the_weights():
    data = Dataset(Header("test", (Attribute("y"),), 0), np.array([[2], [6]]), np.full(2, 2**-30))
    assert ZeroR().fit(data).predict(data).tolist() == [4, 4]
