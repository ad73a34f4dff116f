import io
import json
import random
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from tools.saved_models import FOLDER
from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.errors import ModelFileError, OptionError
from wekalike.learners.filter import Filter
from wekalike.plugin import Classifier, Fitted, Floats, Model
from wekalike.store import load_model, model_bytes, model_from_bytes, save_model
from wekalike.store.archive import read_archive, write_archive


class Holder(Model):
    content: object


@pytest.fixture(scope="module")
def fitted(load):
    return Classifier.from_spec("Bagging -I 2 -W J48").fit(load("labor"))


def holding(fitted, content):
    return Fitted(scheme=fitted.scheme, header=fitted.header, model=Holder(content=content))


def rezipped(content, name, change):
    source, result = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        for entry in source.namelist():
            archive.writestr(
                entry, change(source.read(entry)) if entry == name else source.read(entry)
            )
    return result.getvalue()


def forged(content, old, new):
    """With a checksum that fits, as only deliberate work would produce."""
    document, arrays = read_archive(content)
    text = json.dumps(document)
    assert old in text
    stream = io.BytesIO()
    write_archive(stream, json.loads(text.replace(old, new)), [arrays])
    return stream.getvalue()


@pytest.mark.parametrize("name", ["trees.model", "trees.model.gz"])
def test_a_reloaded_model_is_the_same(fitted, load, tmp_path, name):
    save_model(fitted, tmp_path / name)
    reloaded, data = load_model(tmp_path / name), load("labor")
    assert reloaded.distribution(data).tobytes() == fitted.distribution(data).tobytes()
    assert model_bytes(reloaded) == model_bytes(fitted)


def test_every_cut_and_flipped_bit_is_noticed_or_harmless(fitted):
    content, chance = model_bytes(fitted), random.Random(1)
    for size in range(0, len(content), 37):
        with pytest.raises(ModelFileError):
            model_from_bytes(content[:size])
    for _ in range(200):
        damaged = bytearray(content)
        damaged[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
        try:
            reloaded = model_from_bytes(bytes(damaged))
        except ModelFileError:
            continue
        assert model_bytes(reloaded) == content


def test_an_edited_file_is_refused(fitted):
    content = rezipped(model_bytes(fitted), "arrays.bin", lambda arrays: b"\x7f" + arrays[1:])
    with pytest.raises(ModelFileError, match="altered"):
        model_from_bytes(content)


def test_a_newer_format_asks_for_an_upgrade(fitted):
    content = rezipped(model_bytes(fitted), "wekalike.json", lambda _: b'{"format": 999}')
    with pytest.raises(ModelFileError, match="newer wekalike"):
        model_from_bytes(content)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("wekalike_plugins.BaggedModel", "os.system"),
        ("weka.classifiers.trees.J48", "antigravity"),
        ('"<f8"', '"|O8"'),
        ('"<f8"', '"<i8"'),
        ('"print_members": false', '"print_members": [1]'),
        ('["bad", "good"]', '["bad"]'),
        ("], 16]", "], true]"),
    ],
)
def test_a_forged_file_is_refused(fitted, old, new):
    with pytest.raises(ModelFileError):
        model_from_bytes(forged(model_bytes(fitted), old, new))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("LogisticWithRoles.orders", "[45, 1]", "[7, 1]"),
        ("LogisticWithRoles.orders", '"columns": [3], "cut": 2', '"columns": [2], "cut": 2'),
        ("LibLINEAR.labor", '"solver": 1', '"solver": 9'),
        ("BayesNetTAN.iris", ']], 4]], "model"', ']], 2]], "model"'),
    ],
)
def test_parts_that_do_not_fit_each_other_are_refused(name, old, new):
    content = (FOLDER / "format-1" / f"{name}.model").read_bytes()
    with pytest.raises(ModelFileError, match="not valid"):
        model_from_bytes(forged(content, old, new))


def test_a_filter_must_make_all_its_output(load):
    fitted, _ = Filter.from_spec("Remove -R 1").fit(load("iris"))
    with pytest.raises(ModelFileError, match="columns of its output"):
        model_from_bytes(forged(model_bytes(fitted), '"<i8", [4]', '"<i8", [1]'))


def test_a_cluster_of_infinite_weight_still_prints():
    fitted = load_model(FOLDER / "format-1" / "SimpleKMeans.labor.model")
    table = replace(fitted.model.table, counts=fitted.model.table.counts + np.inf)
    assert "Infinity (  0%)" in table.text(fitted.header)


def test_rules_with_thresholds_that_are_no_numbers_still_print():
    fitted = load_model(FOLDER / "format-1" / "M5Rules.cpu.model")
    model = replace(fitted.model, thresholds=fitted.model.thresholds * np.nan)
    assert "<= NaN" in replace(fitted, model=model).describe()


def test_what_needs_pickle_is_refused_before_the_file_is_touched(fitted, tmp_path):
    (tmp_path / "old.model").write_text("old")
    with pytest.raises(ModelFileError, match=r"Holder\.content holds a function"):
        save_model(holding(fitted, (lambda: 0,)), tmp_path / "old.model")
    assert (tmp_path / "old.model").read_text() == "old"


def test_a_stored_view_leaks_no_text_of_other_rows(fitted):
    header = Header("notes", (Attribute("note", Kind.STRING),))
    notes = Dataset(header, np.array([[0.0], [1.0]]), pools={0: ("secret", "shared")})
    kept = model_from_bytes(model_bytes(holding(fitted, notes.take([1])))).model.content
    assert (kept.pools, kept.values.tolist()) == ({0: ("shared",)}, [[0]])


def test_a_model_never_replaces_a_data_file(fitted, tmp_path):
    (tmp_path / "test.csv").write_text("a,b\n1,2\n")
    with pytest.raises(OptionError, match="is a data file"):
        save_model(fitted, tmp_path / "test.csv")
    assert (tmp_path / "test.csv").read_text() == "a,b\n1,2\n"


def test_a_model_replaces_a_model_under_any_name(fitted, tmp_path):
    save_model(fitted, tmp_path / "tree.data")
    save_model(holding(fitted, 7), tmp_path / "tree.data")
    assert load_model(tmp_path / "tree.data").model.content == 7


class Namesake(Model):
    inputs: Floats
    decision_threshold: float
    tuned_values: float
    class_densities: float

    def distribution(self, data):
        return np.tile(self.inputs, (len(data), 1))


@pytest.mark.parametrize(("name", "output"), [("labor", [0.2, 0.8]), ("cpu", [1.0])])
def test_a_field_may_have_the_name_of_an_optional_method(load, fitted, name, output):
    data = load(name)
    model = Namesake(
        inputs=np.array(output), decision_threshold=0.9, tuned_values=1.0, class_densities=1.0
    )
    saved = model_bytes(Fitted(scheme=fitted.scheme, header=data.header, model=model))
    loaded = model_from_bytes(saved)
    assert set(loaded.predict(data)) == {1}
    assert loaded.inputs.header == data.header
    assert (loaded.threshold, loaded.densities(data), loaded.tuned_values()) == (None, None, {})
