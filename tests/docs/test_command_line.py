import pytest

from tools.manual import follow


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return follow("command-line.md", tmp_path_factory.mktemp("page"))


@pytest.mark.parametrize("has_options", [False, True])
def test_the_forms_of_one_command_give_one_result(results, has_options):
    scores = [
        output.out.partition("=== Stratified cross-validation ===")[2]
        for line, output in results.outputs.items()
        if "Bagging" in line and ("-M 5" in line) == has_options
    ]
    assert "Correctly Classified" in scores[0]
    assert scores == [scores[0]] * 3


def test_a_saved_model_gains_rounds(results):
    assert "Number of performed iterations: 5" in results.printed_by("-continue-iterating")


def test_a_saved_filter_gives_what_the_second_batch_does(results):
    test, later = ((results.folder / name).read_bytes() for name in ("test.arff", "later.arff"))
    assert test == later
