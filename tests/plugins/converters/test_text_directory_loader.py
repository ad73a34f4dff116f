import pytest


@pytest.fixture
def folder(tmp_path):
    files = {
        "pos/2": b"two\r\n",
        "pos/1": b"\xef\xbb\xbfone",
        "pos/3": b"",
        "neg/x": b"caf\xc3\xa9",
    }
    for label in ("pos", "neg", "empty"):
        (tmp_path / "d" / label).mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "d" / name).write_bytes(text)
    return tmp_path / "d"


def test_labels_and_files_are_sorted_and_the_labels_take_turns(cli, folder):
    header, rows = cli("TextDirectoryLoader -dir d").out.split("@data")
    assert "@attribute @@class@@ {empty,neg,pos}" in header
    assert rows.split() == ["caf\xe9,neg", "one,pos", r"'two\r\n',pos", "'',pos"]


def test_a_file_in_another_encoding_is_named(cli, folder):
    (folder / "neg" / "x").write_bytes(b"caf\xe9")
    refused = cli("TextDirectoryLoader -dir d")
    assert (refused.status, refused.out) == (1, "")
    assert "x is not text in UTF-8" in refused.err
    assert "caf\xe9,neg" in cli("TextDirectoryLoader -dir d -charset ISO-8859-1").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-dir e", "not a folder"),
        ("-dir d/pos", "no subfolder"),
        ("-dir d -charset hex", "no known encoding"),
    ],
)
def test_bad_options_are_refused(cli, folder, words, message):
    assert message in cli(f"TextDirectoryLoader {words}").err
