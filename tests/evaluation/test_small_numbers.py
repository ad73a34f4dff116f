"""What is small only by its unit does not print as 0."""

import re

import numpy as np
import pytest

import wekalike
from wekalike.evaluation.costs import CostMatrix
from wekalike_plugins.classifiers.evaluation.output.prediction.csv import CSV

HEADER = "@relation r\n@attribute x numeric\n@attribute y numeric\n@data\n"


@pytest.fixture
def line(tmp_path):
    """Writes the class 1 to 20, in a unit."""

    def write(unit):
        rows = "".join(f"{row},{row}e{unit}\n" for row in range(1, 21))
        (tmp_path / "line.arff").write_text(HEADER + rows)
        return wekalike.read_data(tmp_path / "line.arff").with_default_class()

    return write


@pytest.mark.parametrize("unit", [-6, -15])
def test_the_errors_of_a_small_class(cli, line, unit):
    data = line(unit)
    report = cli("ZeroR -t line.arff -no-cv").out
    assert float(re.search(r"Mean absolute error +(\S+)", report)[1]) == float(f"5e{unit}")
    assert float(re.search(r"mean squared error +(\S+)", report)[1]) == float(f"5.77e{unit}")
    result = wekalike.evaluate(wekalike.Classifier.from_spec("ZeroR").fit(data), data)
    assert f"0.{'0' * (-unit - 1)}577" in result._repr_html_()


def test_the_rounding_error_of_an_exact_fit_is_still_0(cli, line):
    line(0)
    assert re.search(r"Mean absolute error +0 ", cli("LinearRegression -t line.arff -no-cv").out)
    listing = cli("LinearRegression -t line.arff -T line.arff -classifications CSV").out
    assert re.search(r"^3,3,3,-?0$", listing, re.MULTILINE)


@pytest.mark.parametrize("layout", ["PlainText", "CSV", "HTML", "XML"])
def test_listed_predictions(cli, line, layout):
    line(-6)
    listing = cli(f"ZeroR -t line.arff -T line.arff -classifications {layout}").out
    assert re.findall(r"0\.000\d+", listing)[:3] == ["0.000001", "0.0000105", "0.0000095"]


def test_typed_decimals_are_obeyed(cli, line):
    line(-6)
    listing = cli('ZeroR -t line.arff -T line.arff -classifications "CSV -decimals 3"').out
    assert "\n1,0,0,0\n" in listing


def test_a_listing_takes_its_decimals_by_keyword():
    assert CSV(decimals=5) == CSV.from_options("-decimals 5")


def test_small_weights_and_costs(load):
    data = load("weather.nominal")
    fitted = wekalike.Classifier.from_spec("ZeroR").fit(data)
    report = str(wekalike.evaluate(fitted, data.with_weights(np.full(14, 1e-6))))
    assert re.search(r"Total Number of Instances +0.000014\n", report)
    assert re.search(r"\n 0.000009 +0 \| +a = yes\n 0.000005 +0 \| +b = no\n", report)
    assert str(CostMatrix(((0.0, 0.001), (5.0, 0.0)))).split() == ["0", "0.001", "5", "0"]


@pytest.mark.parametrize("unit", [-5, -15])
def test_the_table_of_a_comparison(line, unit):
    result = wekalike.compare(["ZeroR", "IBk"], line(unit), runs=1, folds=5)
    shown = re.findall(r"(\S+) ± +(\d\S+)", str(result))
    for (mean, deviation), scheme in zip(shown, result.schemes, strict=True):
        assert float(mean) == pytest.approx(result["r", scheme].mean, rel=0.01, abs=0)
        assert float(deviation) == pytest.approx(
            result["r", scheme].deviation, rel=0.1, abs=10.0 ** (unit - 2)
        )


def test_the_table_of_a_tester(cli, line, tmp_path):
    line(-8)
    (tmp_path / "large.arff").write_text(HEADER.replace(" r", " s", 1) + "1,1\n2,5\n3,9\n4,2\n")
    cli(
        'Experiment -r -U 1 -T line.arff -T large.arff -D "InstancesResultListener -O r.arff" '
        "-P CrossValidationResultProducer -- -X 2 -W RegressionSplitEvaluator -- -W ZeroR"
    )
    table = cli("PairedTTester -t r.arff -D 1 -R 2 -F 3 -G 4 -c 10 -b 1 -n -csv").out
    expected = wekalike.cross_validate("ZeroR", line(-8), folds=2).mean_absolute_error
    assert float(re.search(r"^r,(.*)", table, re.MULTILINE)[1]) == pytest.approx(
        expected, rel=0.01, abs=0
    )
