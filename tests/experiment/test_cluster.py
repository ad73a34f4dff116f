"""A real scheduler and two worker processes, all on the loopback address."""

import contextlib
import json
import os
import subprocess
import sys
import time
from unittest.mock import Mock

import numpy as np
import pytest

import wekalike
from wekalike.experiment import cluster as on_cluster

distributed = pytest.importorskip("distributed")

LOOPBACK_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SCORES = [*range(7, 55), 64, 65]


@pytest.fixture
def cluster(tmp_path, plugins):
    """The address and the workers, which work in an empty folder. One dies at its fifth Mishap."""
    home, announcement = tmp_path / "elsewhere", tmp_path / "scheduler.json"
    home.mkdir()
    settings = {"DIE_AT_FIT": "5", "DASK_TEMPORARY_DIRECTORY": str(home)}
    with contextlib.ExitStack() as stack:

        def start(role, *options):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK_ONLY]
            command += ["--scheduler-file", str(announcement), *options]
            process = subprocess.Popen(command, cwd=home, env=os.environ | settings)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        while not (announcement.exists() and announcement.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(announcement.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


def test_a_cluster_gives_the_local_results_or_says_why_not(
    cluster, tmp_path, monkeypatch, load, plugins
):
    address, workers = cluster
    monkeypatch.chdir(tmp_path)
    (tmp_path / "costs.txt").write_text("2 2\n0 1\n1 0\n")
    schemes, data = ["J48", "Mishap", "MLP -N 2"], [load("iris"), load("labor"), load("cpu")]
    local = wekalike.compare(schemes, data, runs=4, folds=3)

    sent, reduce = [], wekalike.Dataset.__reduce__
    monkeypatch.setattr(wekalike.Dataset, "__reduce__", lambda one: sent.append(one) or reduce(one))
    remote = wekalike.compare(
        schemes, data, runs=4, folds=3, out="out", report=False, scheduler=address
    )
    assert sorted(worker.poll() is None for worker in workers) == [False, True]
    assert sent == data
    assert str(remote) == str(local)
    assert set(remote.failures) == {("cpu", "J48"), ("cpu", "Mishap")}
    np.testing.assert_array_equal(remote.results.values[:, SCORES], local.results.values[:, SCORES])
    assert len(wekalike.load_comparison("out").results) == len(local.results)

    costs = "CostSensitiveClassifier -C costs.txt"
    lacking = wekalike.compare(costs, load("labor"), runs=1, folds=2, scheduler=address)
    assert "is missing or differs" in lacking.failures["labor-neg-data", costs]

    def mishap():
        return wekalike.compare("Mishap", data[0], runs=1, folds=3, scheduler=address)

    plugin = plugins / "mishap.py"
    plugin.write_text(plugin.read_text().replace('"OneR"', '"ZeroR"'))
    assert mishap()["iris", "Mishap"].mean < 40

    with monkeypatch.context() as patch:
        patch.setattr(wekalike, "__version__", "99")
        assert "not 99 (source" in mishap().failures["iris", "Mishap"]
        patch.setattr(distributed.versions, "get_package_info", lambda _: {"dask": "1.0"})
        patch.setattr(on_cluster, "_submit", Mock(side_effect=distributed.CancelledError))
        with pytest.raises(wekalike.WekalikeError, match=r"dropped the work.* this machine has"):
            mishap()
        patch.setattr(distributed.Client, "_update_scheduler_info", Mock(side_effect=TypeError))
        with pytest.raises(wekalike.WekalikeError, match=r"Cannot work with.* this machine has"):
            mishap()

    plugin.write_text(plugin.read_text().replace("FITS.append(None)", "os._exit(1)"))
    monkeypatch.setattr(on_cluster, "PATIENCE", 0.3)
    with pytest.raises(wekalike.WekalikeError, match=r"last worker of .* has died"):
        mishap()


def test_an_address_that_is_none(cli):
    result = cli("compare -t iris.arff J48 --scheduler pigeon://127.0.0.1")
    assert result.status == 2
    assert "is not an address" in result.err
