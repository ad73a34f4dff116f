import pytest

from wekalike.files import atomic_write, write_text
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
