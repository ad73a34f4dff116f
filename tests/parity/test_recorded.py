import pytest

from tools.programs import difference
from tools.record_parity import cases, groups, recorded

RECORDED = {group: recorded(group) for group in groups()}


@pytest.mark.parametrize(
    ("group", "case"), [(group, case) for group in groups() for case in cases(group)]
)
def test_prints_what_weka_printed(cli, group, case):
    result = cli(case)
    assert result.status == 0, result.err
    assert difference(RECORDED[group][case], result.out, tolerance=1e-9) == ""
