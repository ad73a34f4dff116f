import dataclasses
import math

import numpy as np
import pytest

from tools.programs import without_timings
from tools.record_parity import cases, recorded
from wekalike import DataError, Dataset, LimitError, OptionError
from wekalike.classifiers import MultilayerPerceptron
from wekalike.plugin import Job, fit_many
from wekalike.store import model_bytes
from wekalike_plugins.classifiers.functions._perceptron import planning, training
from wekalike_plugins.classifiers.functions._perceptron.layout import Layout

LEVELS = ["plain", "avx2", "best"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("case", cases("mlp"))
def test_every_printed_digit_is_wekas(cli, monkeypatch, case, level):
    """Weights print with 17 digits, so this holds them to the last bit."""
    monkeypatch.setenv("WEKALIKE_SIMD", level)
    assert without_timings(cli(case).out) == recorded("mlp")[case]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("by_unit", "parts"), [(True, 1), (False, 1), (False, 2)])
@pytest.mark.parametrize("name", ["labor", "cpu"])
def test_networks_that_share_vectors_learn_as_they_do_alone(
    load, monkeypatch, name, level, by_unit, parts
):
    data = load(name)
    jobs = [
        Job(
            MultilayerPerceptron(
                hidden_layers="9,3",
                seed=number,
                epochs=5 + 3 * number,
                validation_percent=20 * (number % 2),
                patience=1,
                decay=number % 3 == 0,
            ),
            data.take(slice(3 * number, None)),
        )
        for number in range(11)
    ]
    alone = [model_bytes(job.scheme.fit(job.data)) for job in jobs]
    monkeypatch.setenv("WEKALIKE_SIMD", level)
    monkeypatch.setattr(
        planning,
        "choose_layout",
        lambda sizes, _networks, lanes, _: Layout(sizes, lanes * parts, by_unit, parts),
    )
    assert [model_bytes(fitted) for fitted in fit_many(jobs)] == alone


def test_rows_fed_a_window_at_a_time_give_the_same_network(load, monkeypatch):
    scheme, data = MultilayerPerceptron(epochs=4, validation_percent=30), load("glass")
    resident = model_bytes(scheme.fit(data))
    monkeypatch.setattr(training, "RESIDENT_BYTES", 0)
    monkeypatch.setattr(training, "WINDOW_BYTES", 1000)
    assert model_bytes(scheme.fit(data)) == resident


def test_sparse_rows_count_as_dense(load):
    scheme, dense = MultilayerPerceptron(epochs=5), load("labor")
    sparse = Dataset(dense.header, dense.sparse_cells())
    assert (scheme.fit(sparse).distribution(sparse) == scheme.fit(dense).distribution(dense)).all()


def test_more_epochs_for_a_saved_network_equal_one_longer_run(cli):
    assert cli("MLP -t iris.arff -N 10 -no-cv -d net.model").status == 0
    more = cli("-l net.model -t iris.arff -T iris.arff -continue-iterating -N 15 -p 0")
    assert (more.status, more.out) == (0, cli("MLP -t iris.arff -T iris.arff -N 25 -p 0").out)


def test_divergence_without_restarts_names_the_cure(load):
    scheme = MultilayerPerceptron.from_options("-H 0 -L 0.9 -M 0.9 -R")
    with pytest.raises(DataError, match="Lower the rate with -L"):
        scheme.fit(load("cpu"))


@pytest.mark.parametrize("option", ["-L 1.5", "-M -1", "-N 0", "-V 100", "-E 0", "-S -4", "-H 2,0"])
def test_a_value_out_of_range_is_refused(cli, option):
    result = cli(f"MLP -t iris.arff {option}")
    assert (result.status, result.out) == (2, "")
    assert option.split()[0] in result.err


def test_the_window_and_absurd_sizes_are_refused(load):
    with pytest.raises(OptionError, match="Leave out -G"):
        MultilayerPerceptron.from_options("-G")
    with pytest.raises(LimitError, match="GB of memory"):
        MultilayerPerceptron(hidden_layers="1000000,1000000").fit(load("iris"))


@pytest.mark.parametrize(
    "forge",
    [
        lambda layers: (),
        lambda layers: layers[:1],
        lambda layers: layers[::-1],
        lambda layers: (dataclasses.replace(layers[0], biases=np.zeros(1)), layers[1]),
        lambda layers: (layers[0], dataclasses.replace(layers[1], weights=np.full(3, math.nan))),
    ],
)
def test_layers_that_do_not_fit_are_refused(load, forge):
    fitted = MultilayerPerceptron(epochs=1, hidden_layers="5").fit(load("iris"))
    with pytest.raises(ValueError, match="does not fit"):
        dataclasses.replace(fitted.model, layers=forge(fitted.model.layers)).validate(fitted.header)
