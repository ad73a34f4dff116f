"""docs/differences.md, followed in an empty folder."""

from tools.manual import follow


def test_the_example_has_one_more_correct_row_than_weka(tmp_path):
    report = follow("differences.md", tmp_path).printed_by("IBk")
    assert "Incorrectly Classified Instances         6" in report
