import json
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

from wekalike.apps.onnx_export import to_onnx
from wekalike.harness.inputs import read_training_data
from wekalike.plugin import Attribute, Classifier, Dataset, Header, Kind
from wekalike.plugin.roles import Roles
from wekalike.store import load_model

NETWORKS = {
    "Approximator -N 500 -H 20 -W MLP -- -N 20": 1e-5,
    "Approximator -R published -N 200 -W MLP -- -N 20": 1e-5,
    "TwoPhaseNetwork -V": 1e-5,
    "MLP -N 20": 1e-12,
    "MLP -N 20 -H 4,3 -B": 1e-12,
    "MLP -N 20 -H 0 -L 0.01": 1e-12,
}


def run(content, data):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
    return session.run(None, {"attributes": data.x})


def check(fitted, data, tolerance):
    model = to_onnx(fitted)
    onnx.checker.check_model(model, full_check=True)
    found, *labels = run(model.SerializeToString(), data)
    expected = fitted.distribution(data)
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance * np.abs(expected).max())
    if data.header.class_attribute.is_nominal:
        np.testing.assert_array_equal(labels[0], fitted.predict(data))


@pytest.mark.parametrize(("spec", "tolerance"), NETWORKS.items())
@pytest.mark.parametrize("class_name", ["class", "pension", "wage-increase-first-year"])
def test_onnxruntime_predicts_as_we_do(spec, tolerance, class_name, load):
    data = load("labor").with_class(class_name)
    check(Classifier.from_spec(spec).fit(data.take(slice(40))), data, tolerance)


@pytest.mark.parametrize(("spec", "tolerance"), NETWORKS.items())
def test_dates_and_columns_that_taught_nothing(spec, tolerance):
    attributes = (Attribute("when", Kind.DATE), Attribute("constant"), Attribute("unknown"))
    header = Header("odd", (*attributes, Attribute.nominal("class", "ab")), 3)
    cells = np.array([[1.7e12 + step, 3, np.nan, step > 9] for step in range(20)])
    fitted = Classifier.from_spec(spec).fit(Dataset(header, cells.copy()))
    cells[::2, 1:3] = 4
    check(fitted, Dataset(header, cells), tolerance)


def test_a_class_without_rows_wins_in_no_graph():
    header = Header("r", (Attribute("x"), Attribute.nominal("class", ("n", "a", "b"))), 1)
    data = Dataset(header, np.array([[0, 1], [1, 2]]))
    far = Dataset(header, np.array([[-1e4, 1], [0, 1], [1e4, 1]]))
    fitted = Classifier.from_spec("MLP -N 1 -H 0 -L 0.001").fit(data)
    assert (fitted.distribution(far)[:, 0] == 0).any()
    check(fitted, far, 1e-12)


@pytest.mark.parametrize("name", ["Approximator.labor", "ApproximatorPublished.iris"])
def test_students_of_format_1(name, load):
    fitted = load_model(Path(__file__).parents[1] / f"store/models/format-1/{name}.model")
    check(fitted, fitted.conform(load(name.partition(".")[2])), 1e-5)


def test_values_beyond_the_knots(load):
    iris = load("iris")
    fitted = Classifier.from_spec("Approximator -N 500 -H 8 -W J48").fit(iris)
    cells = iris.values[:4].copy()
    cells[:, :4] = np.array([[-30], [30], [np.nan], [0]])
    check(fitted, Dataset(fitted.header, cells), 1e-5)


def test_a_students_label_obeys_its_threshold(load):
    data = load("diabetes")
    check(Classifier.from_spec("Approximator -N 500 -H 4 -W TuneThreshold").fit(data), data, 1e-5)


def test_the_graph_of_a_raw_export_reads_its_features(cli, tmp_path, export):
    cli(f"distill -t {export} -c left -x 2 -N 500 -H 4 -d small.model J48")
    assert "reads the features" in cli("export small.model small.onnx").err
    fitted = load_model(tmp_path / "small.model")
    rows = read_training_data(tmp_path / export, "left", Roles(infer=True), schemes=[fitted.scheme])
    found, _ = run((tmp_path / "small.onnx").read_bytes(), fitted.model.encoding.transform(rows))
    np.testing.assert_allclose(found, fitted.distribution(rows), atol=1e-5)


def test_export_command(cli, tmp_path, load):
    assert cli("MLP -t vote.arff -N 5 -no-cv -d net.model").status == 0
    assert cli("export net.model net.onnx").status == 0
    found, _ = run((tmp_path / "net.onnx").read_bytes(), load("vote"))
    np.testing.assert_allclose(found, load_model(tmp_path / "net.model").distribution(load("vote")))
    metadata = {entry.key: entry.value for entry in onnx.load(tmp_path / "net.onnx").metadata_props}
    assert json.loads(metadata["class"])["labels"] == ["democrat", "republican"]
    assert json.loads(metadata["attributes"])[0]["name"] == "handicapped-infants"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("boost.model out.onnx", "wekalike distill"),
        ("boost.model boost.model", "ends in .onnx"),
        ("absent.model out.onnx", "absent.model"),
    ],
)
def test_export_refusals(words, message, cli, tmp_path):
    cli("AdaBoostM1 -t iris.arff -no-cv -d boost.model")
    result = cli(f"export {words}")
    assert result.status != 0
    assert message in result.err
    assert not (tmp_path / "out.onnx").exists()
