import gzip
import os

import pytest

from wekalike.files import atomic_write, check_writable, open_log, write_text
from wekalike.spreadsheet import csv_text


def fail_halfway(path):
    with atomic_write(path) as stream:
        stream.write(b"half")
        raise OSError(28, "No space left on device")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "résumé 1.txt"
    path.write_text("old")
    with pytest.raises(OSError, match="résumé 1"):
        fail_halfway(path)
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.posix
def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "private", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    write_text(link, "new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_missing_folder_is_reported_under_the_users_name(tmp_path):
    with pytest.raises(FileNotFoundError) as failure:
        write_text(tmp_path / "absent" / "out.txt", "")
    assert failure.value.filename.endswith("out.txt")


def test_text_is_never_a_formula_and_numbers_stay_numbers():
    row = ["=1+1", "@x", "-2+3", "-2.5", "+", "a,\rb", -1.5, None]
    assert csv_text([row]) == "'=1+1,'@x,'-2+3,-2.5,+,\"a,\rb\",-1.5,\n"


def test_a_trial_write_changes_nothing(tmp_path):
    (tmp_path / "old").write_text("old")
    check_writable(tmp_path / "old")
    check_writable(tmp_path / "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "old"}


@pytest.mark.parametrize("name", ["absent/model", "."])
def test_a_trial_write_names_the_path_that_fails(tmp_path, name):
    with pytest.raises(OSError, match=tmp_path.name) as caught:
        check_writable(tmp_path / name)
    assert ".part" not in str(caught.value)


def test_a_name_that_ends_in_gz_is_gzipped(tmp_path):
    write_text(tmp_path / "a.txt.GZ", "text")
    with open_log(tmp_path / "b.gz") as stream:
        stream.write(b"text")
    assert [gzip.decompress(path.read_bytes()) for path in tmp_path.iterdir()] == [b"text"] * 2


@pytest.mark.posix
def test_an_open_stream_is_added_to_under_any_of_its_names(tmp_path):
    with (log := tmp_path / "log").open("a") as stream:
        print("earlier", file=stream, flush=True)
        name = f"/dev/fd/{stream.fileno()}"
        (tmp_path / "link").symlink_to(name)
        check_writable(name)
        write_text(name, "one\n")
        write_text(tmp_path / "link", "two\n")
        assert os.path.samestat(os.fstat(stream.fileno()), log.stat())
    assert log.read_text() == "earlier\none\ntwo\n"
