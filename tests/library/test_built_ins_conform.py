import pytest

from tools.small_options import small
from wekalike import Scheme, check_scheme
from wekalike.discovery.registry import built_in_schemes
from wekalike.scheme.kind import kind_of


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "scheme",
    [scheme for scheme in built_in_schemes(Scheme) if kind_of(scheme).checks()],
    ids=lambda scheme: scheme.full_name().removeprefix("weka."),
)
def test_built_in_passes_the_checks_of_its_kind(scheme):
    report = check_scheme(small(scheme))
    assert report.passed, str(report)
