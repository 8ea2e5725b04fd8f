import errno
import os

import pytest

from etherflyer.errors import InputError
from etherflyer.files.storage import write_file, write_files

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links and file modes")


def test_a_file_that_differs_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "new" / "folder" / "a"
    write_file(path, b"one", force=False)
    write_file(path, b"one", force=False)
    with pytest.raises(InputError, match="`force`"):
        write_files({tmp_path / "b": b"", path: b"two"}, force=False)
    assert path.read_bytes() == b"one"
    assert not (tmp_path / "b").exists()
    write_file(path, b"two", force=True)
    assert path.read_bytes() == b"two"


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_fault_on_the_last_file_leaves_all_as_they_were(tmp_path, monkeypatch, fault, raised):
    paths = [tmp_path / "a", tmp_path / "b"]
    write_files(dict.fromkeys(paths, b"old"), force=False)
    faults = [fault, None]

    def sync(descriptor):
        if fault := faults.pop():
            raise fault

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(raised):
        write_files(dict.fromkeys(paths, b"new"), force=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == dict.fromkeys(paths, b"old")


def test_force_does_not_put_a_file_in_place_of_a_folder_or_under_a_file(tmp_path):
    (tmp_path / "a").touch()
    with pytest.raises(InputError, match="is a folder"):
        write_file(tmp_path, b"", force=True)
    with pytest.raises(InputError, match="a is not a folder"):
        write_file(tmp_path / "a" / "b", b"", force=True)


@posix_only
def test_links_and_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_file(link, b"new", force=True)
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o600)
