"""Models that WEKA saved print and predict here as they did there."""

import gzip
import re

import numpy as np
import pytest

from tools.fuzz.driver import fuzz, load_target
from tools.java_models import FOLDER, cases, comparable, groups, uses
from wekalike import LimitError, ModelFileError, load_dataset, load_model, save_model
from wekalike.plugin import Classifier
from wekalike.plugin.from_java import converted
from wekalike.store import model_from_bytes
from wekalike.store.java.stream import JavaObject, read_objects
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.from_java import SavedNode, linked_tree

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


def _tree_file(name):
    return FOLDER / "trees" / f"{name}.model.gz"


@pytest.mark.parametrize(("name", "words"), cases("trees").items(), ids=cases("trees"))
def test_a_tree_needs_no_header_behind_it_and_keeps_its_options(name, words):
    saved, _ = read_objects(gzip.decompress(_tree_file(name).read_bytes()))
    alone, fitted = converted(saved, None), load_model(_tree_file(name))
    assert (alone.header, str(alone)) == (fitted.header, str(fitted))
    options = words[5:] if words[3:4] == ["-c"] else words[3:]
    assert fitted.scheme == Classifier.from_spec([words[0], *options])


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("RandomForest-3.6.14", "RandomForest -I 3 -K 2 -S 5 -O"),
        ("RandomForest-3.9.3", "RandomForest -I 3 -K 2 -S 5"),
        ("J48-3.6.14", "J48 -R -B -N 4 -M 1"),
        ("REPTree-3.6.14", "REPTree"),
    ],
)
def test_an_older_release_s_model_predicts_as_that_release_did(name, spec):
    """Beside each model lies that release's `-p 0 -distribution` for the labor data."""
    listing = gzip.decompress((FOLDER / "older" / f"{name}.txt.gz").read_bytes()).decode()
    listed = re.findall(r"([\d.]+),\*?([\d.]+) *$", listing, re.MULTILINE)
    fitted = load_model(FOLDER / "older" / f"{name}.model.gz")
    assert fitted.scheme == Classifier.from_spec(spec.split())
    distribution = fitted.distribution(load_dataset("labor"))
    assert distribution == pytest.approx(np.array(listed, float), abs=0.00051)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("PART-3.6.14", "PART with -R"), ("SimpleLogistic-3.6.14", "LogisticBase in a version")],
)
def test_a_setting_or_version_that_is_not_covered_is_refused_by_name(name, cause):
    with pytest.raises(ModelFileError, match=cause):
        load_model(FOLDER / "older" / f"{name}.model.gz")


def test_a_node_that_is_its_own_child_is_refused():
    saved, _ = read_objects(gzip.decompress(_tree_file("RandomTree").read_bytes()))
    root = saved["m_Tree"]
    with pytest.raises(ValueError, match="do not form a tree"):
        linked_tree(root, lambda node: SavedNode(NodeKind.BELOW, children=[root]), 2)


def test_an_array_in_place_of_a_name_is_refused(monkeypatch):
    content = gzip.decompress(_tree_file("RandomTree").read_bytes())
    real = JavaObject.__getitem__

    def forged(saved, field):
        return np.zeros(2) if field == "m_RelationName" else real(saved, field)

    monkeypatch.setattr(JavaObject, "__getitem__", forged)
    with pytest.raises(ModelFileError, match="is no model"):
        model_from_bytes(content)


def test_nesting_is_bounded():
    array = b"\x75\x72\x00\x04[LA;" + bytes(8) + b"\x02\x00\x00\x78\x70\x00\x00\x00\x01"
    within = b"\x75\x71\x00\x7e\x00\x00\x00\x00\x00\x01"
    with pytest.raises(LimitError, match="nested over 5,000 deep"):
        model_from_bytes(b"\xac\xed\x00\x05" + array + within * 10_000 + b"\x70")


def test_forged_models_are_opened_or_refused(tmp_path):
    tally = fuzz(load_target("java_model"), (bytes([seed]) for seed in range(100)), tmp_path)
    assert tally.finds == {}
    assert tally.accepted > 0
    assert tally.refused > 0
