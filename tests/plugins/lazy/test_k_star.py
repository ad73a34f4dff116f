import numpy as np
import pytest

import wekalike
from wekalike.classifiers import KStar
from wekalike.plugin import Attribute, Dataset, Header, Kind

CLASS = Attribute.nominal("class", "pq")
STEPS = np.array([[1, 0], [2, 0], [8, 1], [9, 1]], dtype=float)


def test_the_place_of_a_missing_attribute_does_not_matter():
    weather = wekalike.load_dataset("weather.numeric")
    row = Dataset(weather.header, np.array([[np.nan, *weather.values[1, 1:]]]))
    chances = [
        KStar().fit(weather.select(order)).distribution(row.select(order))[0, 0]
        for order in ([0, 1, 2, 3, 4], [1, 2, 3, 0, 4])
    ]
    assert chances[0] == pytest.approx(chances[1])
    assert 0.0014 < chances[0] < 0.034  # between one power per attribute and none


def test_dates_count_as_numbers():
    day = Attribute("day", Kind.DATE, date_format="yyyy-MM-dd")
    data = Dataset(Header("r", (day, CLASS), 1), STEPS * [86_400_000, 1])
    between = Dataset(data.header, np.array([[3 * 86_400_000, 0], [7 * 86_400_000, 0]], float))
    assert KStar().fit(data).predict(between).tolist() == [0, 1]


def test_a_label_of_an_attribute_without_training_values_counts_as_missing():
    header = Header("r", (Attribute.nominal("a", "uv"), Attribute("x"), CLASS), 2)
    fitted = KStar().fit(Dataset(header, np.column_stack([np.full(4, np.nan), STEPS])))
    assert fitted.distribution(Dataset(header, np.array([[0.0, 9, 0]])))[0, 1] > 0.999


def test_many_attributes_do_not_underflow():
    y = np.arange(20) % 2
    x = np.random.default_rng(1).normal(size=(20, 1500)) + y[:, None]
    features = tuple(Attribute(f"x{column}") for column in range(1500))
    data = Dataset(Header("r", (*features, CLASS), 1500), np.column_stack([x * 10, y]))
    assert (
        KStar().fit(data.take(slice(16))).predict(data.take(slice(16, 20))).tolist() == [0, 1] * 2
    )
