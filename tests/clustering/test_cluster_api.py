"""Clusterers in Python and in scikit-learn, and the page that documents them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

import wekalike
from wekalike.clusterers import EM, Cobweb, FilteredClusterer, SimpleKMeans
from wekalike.plugin.clustering import Clusterer, ClusterModel
from wekalike.sklearn import WekaClusterer

FRAME = pd.DataFrame({"size": [1.0, 2, 11, 12], "kind": list("aabb")}, index=list("wxyz"))


@parametrize_with_checks([WekaClusterer(), WekaClusterer("EM -N 3 -K 2")])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_the_adapter_takes_frames_and_nested_options():
    estimator = WekaClusterer().set_params(scheme__clusters=4)
    assert sorted(estimator.fit_predict(FRAME)) == [0, 1, 2, 3]
    assert (estimator.memberships(FRAME).argmax(axis=1) == estimator.labels_).all()
    assert estimator.cluster_centers_.shape == (4, 2)


def test_centres_and_assignments_are_frames():
    fitted = EM(clusters=2).fit(FRAME)
    centres, assigned = fitted.centres_frame(), fitted.assignments(FRAME)
    assert centres.sort_values("size").values.tolist() == [[1.5, "a"], [11.5, "b"]]
    assert centres["kind"][assigned["cluster"]].tolist() == list("aabb")
    assert assigned.index.equals(FRAME.index)
    assert list(assigned)[1:] == ["probability_0", "probability_1", "log_density"]


def test_new_rows_may_have_any_form():
    fitted = SimpleKMeans().fit(FRAME)
    forms = FRAME[["kind", "size"]][3:], {"size": 12, "kind": "b"}, np.array([12.0, 1])
    assert {fitted.predict(rows).item() for rows in forms} == {fitted.predict(FRAME)[3]}
    assert fitted.assignments(FRAME[:0]).shape == (0, 1)


def test_a_target_is_left_out_and_compared():
    fitted = SimpleKMeans().fit(FRAME, target="kind")
    assert fitted.header.names == ("size",)
    assert fitted.evaluate(FRAME, target="kind").comparison.errors == 0


def test_a_row_that_the_filter_drops_is_unclustered():
    scheme = FilteredClusterer(filter="RemoveWithValues -C 1 -S 2")
    assert scheme.fit(FRAME).evaluate(FRAME).unclustered == 1


def test_what_a_model_lacks_is_named():
    with pytest.raises(wekalike.OptionError, match="Cobweb has no centres"):
        Cobweb().fit(FRAME).centres()


class OneTooFew(ClusterModel):
    cluster_count = 1

    def assign(self, data):
        return np.ones(len(data), dtype=int)


class Miscounting(Clusterer):
    def train(self, data):
        return OneTooFew()


def test_a_cluster_out_of_range_fails_the_check():
    assert "outside 0 to 0" in str(wekalike.check_scheme(Miscounting))
