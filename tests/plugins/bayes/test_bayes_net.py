from xml.etree import ElementTree

import numpy as np
import pytest
import scipy.special

import wekalike
from wekalike.classifiers import BayesNet
from wekalike.plugin import Attribute, DataError, Dataset, Header, OptionError
from wekalike_plugins.classifiers.bayes._network._gamma import log_gamma

WEATHER = wekalike.load_dataset("weather.nominal")


def test_a_search_counts_a_weight_as_so_many_copies():
    scheme = BayesNet(search="K2 -P 2 -S MDL")
    copies = scheme.fit(WEATHER.take(np.tile(np.arange(14), 10))).model.parents
    assert scheme.fit(WEATHER.with_weights(np.full(14, 10.0))).model.parents == copies
    assert sum(map(len, copies)) == 4 + 3


def test_the_options_of_its_parts_may_follow_dashes_or_stand_in_quotes():
    scheme = BayesNet.from_options("-D -Q K2 -- -P 2 -S MDL -E SimpleEstimator -- -A 0.1")
    assert scheme == BayesNet.from_options('-Q "K2 -P 2 -S MDL" -E "SimpleEstimator -A 0.1" -D')
    assert scheme == BayesNet.from_options(scheme.options())
    assert scheme.options()[-3:] == ["--", "-A", "0.10000000149011612"]


@pytest.mark.parametrize("options", ["-Q K2 -- -R", "-Q K2 -- -S BIC", "-- -P 2"])
def test_options_that_cannot_be_obeyed_are_refused(options):
    with pytest.raises(OptionError):
        BayesNet.from_options(options)


def test_names_stay_text_in_the_graph():
    header = Header("r", (Attribute.nominal("<a&b>", "uv"), Attribute.nominal("class", "pq")), 1)
    graph = BayesNet().fit(Dataset(header, np.eye(2))).graph()
    assert ElementTree.fromstring(graph).find("NETWORK/VARIABLE/NAME").text == "<a&b>"


def test_a_table_that_would_be_huge_is_refused_with_the_cure():
    attributes = tuple(Attribute.nominal(name, map(str, range(400))) for name in "abc")
    data = Dataset(Header("r", attributes, 2), np.zeros((2, 3)))
    with pytest.raises(DataError, match="-P 2"):
        BayesNet(search="K2").fit(data)


def test_the_log_of_gamma_is_scipys_over_the_whole_range():
    values = np.concatenate([np.arange(1, 200) / 12, np.geomspace(1e-9, 1e12, 200)])
    assert log_gamma(values) == pytest.approx(scipy.special.gammaln(values), rel=1e-14, abs=1e-15)


def test_the_printed_scores_have_the_last_digits_of_weka():
    lines = str(BayesNet().fit(wekalike.load_dataset("glass"))).splitlines()
    assert [line.split()[-1] for line in lines if line.startswith("LogScore")] == [
        "-1198.0237316679227",
        "-1456.049000474704",
        "-1452.7136174197258",
        "-1192.4637806911667",
        "-1289.4637806911667",
    ]
