import errno
import os

import pytest

from etherflyer.errors import InputError
from etherflyer.files.storage import read_text, write_file, write_files
from etherflyer.rules import limits

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links and file modes")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Ajax", "É", "L’Épée", "Großer Kurfürst", "São Gabriel"])
def test_text_is_read_in_the_encoding_that_it_was_saved_in(tmp_path, encoding, name):
    text = f"name,class\r\n{name},3\r\n"
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a") == text


@pytest.mark.parametrize(
    "name",
    ["Орёл Ἀβέρωφ 三笠", "Œil ✓", "\u200b", "☠⚓★" * 40, "<b>R&D</b> {{é}} " * 20, "\x1b[2Jé" * 9],
)
def test_utf_8_is_utf_8_however_odd_the_text(tmp_path, name):
    text = f'[[ship]]\nname = "{name}"\n'
    (tmp_path / "a").write_bytes(text.encode())
    assert read_text(tmp_path / "a") == text


def test_what_cannot_be_read_is_named(tmp_path):
    (tmp_path / "big").write_bytes(b" " * (limits.FILE_BYTES + 1))
    (tmp_path / "picture").write_bytes(b"\x89PNG\x81\x8d\x00\x90\x9d")
    causes = {"big": "limit of 5 MB", "picture": "not text", "": "is a folder", "x": "no such file"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name)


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
