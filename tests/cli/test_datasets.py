import wekalike
from tools.programs import BUNDLED, run_wekalike


def test_the_list_names_every_set_with_its_size(cli):
    rows = {line.split()[0]: line.split()[1:] for line in cli("datasets").out.splitlines()[1:]}
    assert list(rows) == wekalike.dataset_names()
    assert (rows["iris"], rows["cpu"]) == (["150", "5", "3", "labels"], ["209", "7", "numeric"])


def test_a_copy_keeps_the_credits_and_may_be_made_twice(cli, tmp_path):
    for _ in range(2):
        assert cli("datasets iris glass") == (0, "iris.arff\nglass.arff\n", "")
    assert (tmp_path / "iris.arff").read_bytes() == (BUNDLED / "iris.arff").read_bytes()


def test_a_users_own_file_is_kept(tmp_path):
    (tmp_path / "glass.arff").write_text("mine")
    result = run_wekalike(["datasets", "iris", "glass"], tmp_path)
    assert (result.status, "Another glass.arff" in result.err) == (1, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("glass.arff", "mine")
    ]


def test_a_misspelt_name_gets_a_hint(cli):
    result = cli("datasets irsi")
    assert (result.status, "iris" in result.err) == (1, True)
