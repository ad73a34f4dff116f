"""Models as releases saved them. These files never change, and every later release opens them."""

import csv
import json

import numpy as np
import pytest

from tools.saved_models import FOLDER, ORDERS, fingerprint, rows_for, samples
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


def test_a_released_model_with_roles_reads_the_raw_file(cli):
    path = FOLDER / "format-1" / "LogisticWithRoles.orders.model"
    rows = list(csv.DictReader(cli(["predict", str(path), str(ORDERS)]).out.splitlines()))[:56:14]
    assert [row["Order"] for row in rows] == ["A-1000", "A-1014", "A-1028", "A-1042"]
    found = [[float(row[f"probability_{label}"]) for label in ("yes", "no")] for row in rows]
    np.testing.assert_allclose(found, EXPECTED[path]["outputs"], atol=1e-6)


def test_every_scheme_has_a_model_in_the_current_format():
    saved = {path.stem for path in EXPECTED if path.parent.name == f"format-{FORMAT_VERSION}"}
    assert set(samples()) - saved == set(), "run tools.saved_models"
