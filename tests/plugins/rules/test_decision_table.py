import numpy as np
import pytest

import wekalike
from wekalike.classifiers import DecisionTable
from wekalike.plugin import Attribute, CapabilityError, Dataset, Header, OptionError

HEADER = Header("r", (Attribute.nominal("a", "uvw"), Attribute.nominal("class", "pq")), 1)


def test_rows_without_a_class_count_for_none():
    cells = np.repeat([[0, 0], [1, 1], [0, np.nan]], [3, 4, 5], axis=0)
    fitted = DecisionTable().fit(Dataset(HEADER, cells))
    assert fitted.distribution(Dataset(HEADER, np.array([[2.0, 0]])))[0, 0] == pytest.approx(4 / 9)


def test_a_numeric_class_can_be_judged_by_folds():
    data = wekalike.load_dataset("cpu")
    fitted = DecisionTable(folds=5).fit(data)
    assert "CV (5 fold)" in fitted.describe()
    assert np.corrcoef(fitted.predict(data), data.y)[0, 1] > 0.85


def test_measures_and_searches_that_do_not_fit_are_refused():
    with pytest.raises(CapabilityError, match="-E auc"):
        DecisionTable(measure="auc").fit(wekalike.load_dataset("cpu"))
    with pytest.raises(OptionError, match="does not rank"):
        DecisionTable(search="Ranker")
