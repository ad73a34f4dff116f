import numpy as np
import pytest
from scipy.stats import chi2_contingency

import wekalike
from wekalike.evaluators import ChiSquaredAttributeEval


def test_the_merits_are_pearsons_statistic():
    data = wekalike.load_dataset("weather.nominal")
    tables = (np.histogram2d(x, data.y, (len(set(x)), 2))[0] for x in data.x.T)
    expected = [chi2_contingency(table, correction=False).statistic for table in tables]
    assert ChiSquaredAttributeEval().merits(data) == pytest.approx(expected)
