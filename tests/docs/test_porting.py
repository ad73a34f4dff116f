import pytest

from tools.manual import follow


@pytest.mark.posix
def test_the_script_runs_and_is_checked(tmp_path):
    results = follow("porting.md", tmp_path)
    assert results.printed_by("port").endswith("WEKA calls: 1 will work.\n")
    written = {path.name for path in tmp_path.iterdir()}
    assert written == {"experiment.sh", "glass.arff", "iris.arff"}
