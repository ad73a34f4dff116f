import numpy as np
import pytest

import wekalike
from wekalike.classifiers import RotationForest
from wekalike.plugin import Attribute, Dataset, Header


@pytest.mark.parametrize("name", ["iris", "labor", "cpu"])
@pytest.mark.parametrize("options", ["-R 1.0", "-R 0.8 -C"])
def test_the_built_in_projection_is_that_of_the_filter(name, options):
    data = wekalike.load_dataset(name)
    data = data.select(range(4 * (name == "labor"), len(data.header.attributes)))
    chained = f'MultiFilter -F "PrincipalComponents {options}"'
    direct, filtered = (
        RotationForest(iterations=1, removed_percent=0, base="ZeroR", projection=each, seed=3)
        .fit(data)
        .model
        for each in (f"PrincipalComponents {options}", chained)
    )
    (ours,), (theirs,) = direct.member_inputs(data), filtered.member_inputs(data)
    if name != "labor":  # Its indicators have equal terms, which rounding orders in a name.
        assert ours.header == theirs.header
    assert ours.x == pytest.approx(theirs.x, abs=1e-6)


def test_a_sample_in_which_nothing_varies_still_gets_a_projection():
    header = Header("r", (Attribute("x"), Attribute.nominal("class", "pq")), 1)
    data = Dataset(header, np.repeat([[0.0, 0], [1, 1]], 10, axis=0))
    assert RotationForest().fit(data).predict(data).tolist() == data.y.tolist()


def test_groups_can_be_counted_in_place_of_sized():
    scheme = RotationForest.from_options("-N -G 3 -H 3 -I 1")
    (rotation,) = scheme.fit(wekalike.load_dataset("iris")).model.rotations
    assert list(map(len, rotation.groups)) == [2, 1, 1]
    assert sorted(sum(rotation.groups, ())) == [0, 1, 2, 3]
