"""Models as releases saved them. These files never change, and every later release opens them."""

import json

import numpy as np
import pytest

from tools.saved_models import FOLDER, fingerprint, rows_for, samples
from wekalike.store import FORMAT_VERSION, load_model

EXPECTED = {
    index.parent / f"{name}.model": entry
    for index in sorted(FOLDER.glob("*/expected.json"))
    for name, entry in json.loads(index.read_text()).items()
}


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_model_prints_and_predicts_as_it_did(path):
    found = fingerprint(load_model(path), rows_for(path.stem))
    assert found["text"] == EXPECTED[path]["text"]
    # NaiveBayes computes its far tails, where the release that saved a model had a floor.
    np.testing.assert_allclose(found["outputs"], EXPECTED[path]["outputs"], rtol=1e-12, atol=1e-17)


def test_every_scheme_has_a_model_in_the_current_format():
    saved = {path.stem for path in EXPECTED if path.parent.name == f"format-{FORMAT_VERSION}"}
    assert set(samples()) - saved == set(), "run tools.saved_models"
