import numpy as np
import pytest

import wekalike
from wekalike.classifiers import IB1, LWL, IBk
from wekalike.plugin import Attribute, Dataset, Header, OptionError

HEADER = Header("r", (Attribute("x"), Attribute("z"), Attribute.nominal("class", "pq")), 2)


def rows(*cells):
    return Dataset(HEADER, np.array(cells, dtype=float))


@pytest.mark.parametrize("scheme", [IB1(), LWL(neighbours=1)])
def test_an_outlier_widens_no_range_for_the_rows_after_it(scheme):
    fitted = scheme.fit(rows([0, 0, 0], [1, 1, 1]))
    assert fitted.predict(rows([100, 0, 0], [0.1, 0.6, 0]))[1] == 0


def test_ib1_takes_the_first_of_equally_near_rows():
    assert IB1().fit(rows([0, 0, 1], [0, 0, 0], [0, 0, 0])).predict(rows([1, 1, 0])).tolist() == [1]


def test_lwl_needs_a_base_that_uses_weights():
    with pytest.raises(OptionError, match="OneR"):
        LWL(base="OneR")


@pytest.mark.parametrize("search", ["KDTree", "BallTree"])
def test_the_tree_searches_find_what_the_linear_one_does(search):
    data = wekalike.load_dataset("labor")
    linear = IBk(neighbours=5).fit(data).distribution(data)
    assert np.array_equal(IBk(neighbours=5, search=search).fit(data).distribution(data), linear)
    with pytest.raises(OptionError, match="only EuclideanDistance"):
        IBk(search=f"{search} -A ChebyshevDistance")
