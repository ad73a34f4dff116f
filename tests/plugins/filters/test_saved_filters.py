"""Filters inside model files: whole ones work as before, and forged ones do no harm."""

import contextlib
import dataclasses

import numpy as np
import pytest

from wekalike import Classifier, WekalikeError
from wekalike.errors import ModelFileError
from wekalike.formats import arff_text
from wekalike.store import model_bytes, model_from_bytes

ATTRIBUTES = "x numeric|n {a,b,c}|s string|y numeric"
ROWS = "-5,a,'u v',1|2,b,v,2|?,c,w,4|9,?,?,3"
SPARSE_ROWS = "{0 -5,2 'u v'}|{1 c,2 w,3 4}"

pytestmark = pytest.mark.parametrize(
    "spec",
    [
        "Remove -R 1",
        "Reorder -R 1,1,4",
        "Normalize",
        "ReplaceMissingValues",
        "unsupervised.attribute.Discretize -B 3",
        "unsupervised.attribute.NominalToBinary",
        "supervised.attribute.NominalToBinary",
        "RemoveWithValues -C 2 -L 1 -H",
        "StringToWordVector -I -N 1",
    ],
)


@pytest.fixture
def fitted(table, spec):
    allowing = "-doNotCheckForModifiedClassAttribute"
    scheme = Classifier.from_spec(["FilteredClassifier", allowing, "-F", spec, "-W", "ZeroR"])
    return scheme.fit(table(ATTRIBUTES, ROWS))


def forgeries(model):
    for name, array in vars(model).items():
        if isinstance(array, np.ndarray):
            forms = [array[:-1], np.tile(array, 2), array[None, :], np.zeros_like(array)]
            forms += [array + 99, array - 99] if array.dtype.kind == "i" else []
            yield from (dataclasses.replace(model, **{name: form}) for form in forms)


def test_a_loaded_filter_does_what_the_saved_one_did(table, fitted):
    loaded = model_from_bytes(model_bytes(fitted))
    for rows in (ROWS, SPARSE_ROWS):
        outputs = [
            each.model.filter.transform(table(ATTRIBUTES, rows)) for each in (fitted, loaded)
        ]
        assert arff_text(outputs[0]) == arff_text(outputs[1])
    assert loaded.describe() == fitted.describe()


def test_a_forged_filter_is_refused_or_harmless(table, fitted, spec):
    refused = 0
    for forged in forgeries(fitted.model.filter.model):
        held = dataclasses.replace(fitted.model.filter, model=forged)
        saved = dataclasses.replace(fitted, model=dataclasses.replace(fitted.model, filter=held))
        try:
            loaded = model_from_bytes(model_bytes(saved))
        except ModelFileError:
            refused += 1
            continue
        for rows in (ROWS, SPARSE_ROWS):
            with contextlib.suppress(WekalikeError):
                loaded.distribution(table(ATTRIBUTES, rows))
    assert refused or spec.startswith("RemoveWithValues")  # Any list of labels is a valid test.
