import numpy as np
import pytest

from wekalike.classifiers import IBk
from wekalike.plugin import Attribute, Dataset, Header, SparseCells

UNSCALED = r'-A "LinearNNSearch -A \"EuclideanDistance -D\""'


def dataset(x, y=0, labels="ab", weights=None):
    x = np.asarray(x, dtype=float).reshape(len(x), -1)
    features = [Attribute(f"x{column}") for column in range(x.shape[1])]
    target = Attribute.nominal("class", tuple(labels)) if labels else Attribute("class")
    cells = np.column_stack([x, np.broadcast_to(y, len(x))])
    return Dataset(Header("r", (*features, target), x.shape[1]), cells, weights)


def test_a_row_widens_the_ranges_for_itself_alone():
    fitted = IBk().fit(dataset([[0, 0], [1, 1]], [0, 1]))
    rows = dataset([[100, 0], [0.1, 0.6], [3, 0]])
    # The last row is nearer to b as the training rows scale it, and to a once x0 runs to 3.
    assert fitted.predict_labels(rows).tolist() == ["a", "a", "a"]


@pytest.mark.parametrize("options", ["", UNSCALED, '-A "LinearNNSearch -A ManhattanDistance"'])
@pytest.mark.parametrize("sparse", [False, True])
def test_a_row_is_predicted_alone_as_in_a_batch(options, sparse):
    random = np.random.default_rng(1)
    x = random.normal(size=(150, 9)) * np.repeat([1, 3], [70, 80])[:, None]
    x[random.random(x.shape) < 0.05] = np.nan
    data = dataset(np.column_stack([x, np.zeros((150, 600 * sparse))]), random.random(150), None)
    if sparse:
        data = Dataset(data.header, SparseCells.from_dense(data.values))
    fitted = IBk.from_options(f"-K 3 -I {options}").fit(data.take(slice(70)))
    alone = [fitted.predict(data.take([row]))[0] for row in range(70, 150)]
    assert fitted.predict(data.take(slice(70, None))).tolist() == alone


def test_a_distance_over_one_gives_no_vote_by_similarity():
    fitted = IBk.from_options(f"-K 2 -F {UNSCALED}").fit(dataset([0, 9], [0, 1]))
    assert fitted.distribution(dataset([0.5])).tolist() == [[2 / 3, 1 / 3]]


def test_neighbours_that_are_all_too_far_for_similarity_vote_equally():
    scheme = IBk.from_options(f"-K 2 -F {UNSCALED}")
    fitted = scheme.fit(dataset([0, 10, 50], [100, 200, 900], None))
    assert fitted.predict(dataset([4], labels=None)).tolist() == [150]


def test_neighbours_without_weight_leave_the_mean():
    fitted = IBk().fit(dataset([0, 5, 6], [7, 100, 200], None, np.array([0, 1, 1])))
    assert fitted.predict(dataset([0], labels=None)).tolist() == [150]


def test_an_unscaled_column_without_values_makes_no_distance():
    data = dataset([[0, np.nan], [1, np.nan]], [0, 1])
    assert IBk.from_options(UNSCALED).fit(data).predict(data).tolist() == [0, 1]
