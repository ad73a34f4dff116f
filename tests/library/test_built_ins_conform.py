import pytest

from wekalike import Classifier, Filter, check_scheme
from wekalike.discovery.registry import built_in_schemes

# Smaller than the defaults, to save time.
OPTIONS = {
    "Approximator": "-N 100 -H 2 -W J48",
    "EnsembleSelector": "-I 2 -E 0",
    "RandomForest": "-I 5",
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "scheme",
    [*built_in_schemes(Classifier), *built_in_schemes(Filter)],
    ids=lambda scheme: scheme.full_name().removeprefix("weka."),
)
def test_built_in_passes_the_checks(scheme):
    report = check_scheme(f"{scheme.full_name()} {OPTIONS.get(scheme.__name__, '')}")
    assert report.passed, str(report)
