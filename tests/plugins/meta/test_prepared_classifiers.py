"""FilteredClassifier and AttributeSelectedClassifier."""

import math
from dataclasses import replace

import numpy as np
import pytest

from wekalike import Classifier, WekalikeError
from wekalike.errors import ModelFileError
from wekalike.store import model_bytes, model_from_bytes


def filtered_by(spec, *words):
    return Classifier.from_spec(["FilteredClassifier", "-F", spec, *words])


def test_rows_that_the_filter_drops_stay_unclassified(load):
    iris = load("iris")
    predictions = filtered_by("RemoveWithValues -C 1 -S 5").fit(iris).predict(iris)
    np.testing.assert_array_equal(np.isnan(predictions), iris.column(0) < 5)


def test_a_changed_class_is_refused_unless_allowed_and_then_matched_by_label(load):
    iris, without_first_class = load("iris"), "RemoveWithValues -L 1 -H"
    with pytest.raises(WekalikeError, match="changes the class"):
        filtered_by(without_first_class).fit(iris)
    fitted = filtered_by(without_first_class, "-doNotCheckForModifiedClassAttribute").fit(iris)
    assert fitted.predict(iris.take([50, 100])).tolist() == [1, 2]


def test_a_filter_must_leave_the_class(load):
    with pytest.raises(WekalikeError, match="removes the class"):
        filtered_by("Remove -R last").fit(load("iris"))


def test_the_measures_count_the_selection_and_pass_on_the_base_s(load):
    fitted = Classifier.from_spec("AttributeSelectedClassifier").fit(load("iris"))
    own = {"NumAttributesSelected": 2, "SelectionTime": math.nan, "Time": math.nan}
    expected = own | {"TreeSize": 9, "NumLeaves": 5, "NumRules": 5}
    assert fitted.model.measures(fitted.header) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("name", ["FilteredClassifier", "AttributeSelectedClassifier"])
def test_a_saved_model_with_a_foreign_base_is_refused(load, name):
    fitted = Classifier.from_spec(name).fit(load("iris"))
    foreign = Classifier.from_spec("J48").fit(load("glass"))
    with pytest.raises(ModelFileError, match="does not fit"):
        model_from_bytes(model_bytes(replace(fitted, model=replace(fitted.model, base=foreign))))


def test_a_filter_that_rescales_the_class_is_refused(cli):
    result = cli(
        'FilteredClassifier -t cpu.arff -F "Normalize -unset-class-temporarily" -W REPTree'
    )
    assert (result.status, "rescales the class" in result.err) == (1, True)
