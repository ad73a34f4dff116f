"""Models that WEKA saved print and predict here as they did there."""

import gzip

import pytest

from tools.java_models import FOLDER, cases, comparable, groups, uses
from wekalike import ModelFileError, load_model, save_model
from wekalike.store import model_from_bytes

CASES = {
    FOLDER / group / f"{name}.model.gz": words
    for group in groups()
    for name, words in cases(group).items()
}
ZERO_R = gzip.decompress((FOLDER / "baselines" / "ZeroR.model.gz").read_bytes())


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.name[:-9]}")
def test_it_prints_and_predicts_as_in_weka(cli, tmp_path, path):
    recorded = gzip.decompress(path.with_name(path.name.replace(".model", ".txt")).read_bytes())
    save_model(load_model(path), tmp_path / "ours.model")
    for model in (path, tmp_path / "ours.model"):
        results = [cli(use) for use in uses(CASES[path], model)]
        assert [result.status for result in results] == [0, 0], results
        assert comparable(*(result.out for result in results)) == recorded.decode()


def test_a_class_that_is_not_covered_is_refused_by_name():
    with pytest.raises(ModelFileError, match=r"cannot open WEKA's weka\.classifiers\.rules\.Ridor"):
        model_from_bytes(ZERO_R.replace(b"rules.ZeroR", b"rules.Ridor"))


@pytest.mark.parametrize("size", [4, 40, 400])
def test_a_cut_off_file_is_refused(size):
    with pytest.raises(ModelFileError, match="cut off"):
        model_from_bytes(ZERO_R[:size])
