import errno
import itertools
import os
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from etherflyer.errors import InputError
from etherflyer.files.storage import (
    LOCK,
    add_to_file,
    check_writable,
    finish_writing,
    swap_file,
    write_file,
    write_files,
)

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


OLD = {"scenario.toml": b"old scenario", "pack.pdf": b"old pack"}
NEW = {"scenario.toml": b"new scenario", "briefing.md": b"new briefing", "pack.pdf": b"new pack"}


def held(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def bundle(folder, files):
    return {folder / name: data for name, data in files.items()}


def killed_at(step, write):
    """Whether a child that is killed before its so-manyth change to the disk is stopped by it."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    steps = itertools.count()

    def watch(event, arguments):
        if event.startswith(("os.", "open")) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(watch)
        write()
    finally:
        os._exit(0)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("old", [OLD, {}, {"pack.pdf": b"old"}], ids=["replaced", "new", "one"])
def test_a_kill_at_any_step_leaves_all_the_old_files_or_all_the_new(tmp_path, old):
    new, outcomes = {"pack.pdf": b"new"} if len(old) == 1 else NEW, []
    write_file(tmp_path / "first", b"so that the child has nothing to import", force=False)
    for step in itertools.count():
        (tmp_path / str(step)).mkdir()
        folder = tmp_path / str(step) / "convoy"
        write_files(bundle(folder, old), force=False)
        killed = killed_at(step, partial(write_files, bundle(folder, new), force=True))
        found = held(folder)
        assert found.items() <= old.items() or found.items() <= new.items()
        assert found in (old, new) or old == OLD
        finish_writing(folder)
        assert held(folder) in (old, new)
        outcomes.append(held(folder) == new)
        write_files(bundle(folder, new), force=True)
        assert {path.name for path in folder.iterdir()} - {LOCK} == set(new)
        if not killed:
            break
    assert outcomes == sorted(outcomes)
    assert {*outcomes} == {False, True}


def test_a_file_that_a_viewer_holds_open_stops_the_whole_bundle(tmp_path, monkeypatch):
    write_files(bundle(tmp_path, OLD), force=False)
    replace = Path.replace

    def as_windows(source, target):
        if tmp_path / "pack.pdf" in (source, target):
            raise PermissionError(errno.EACCES, "In use")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_windows)
    with pytest.raises(InputError, match=r"pack\.pdf: .* viewer .* close"):
        write_files(bundle(tmp_path, NEW), force=True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == OLD


def test_writers_at_once_all_land(tmp_path):
    (path := tmp_path / "game.toml").write_text("")

    def slowly(number, text):
        time.sleep(0.01)
        return f"{text}{number}\n"

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: add_to_file(path, partial(slowly, n), force=False), range(6)))
    assert sorted(path.read_text().split()) == list("012345")
    assert list(tmp_path.iterdir()) == [path]


def test_what_an_editor_saves_meanwhile_is_kept(tmp_path):
    (path := tmp_path / "game.toml").write_text("one")
    with pytest.raises(InputError, match="saved by another program"):
        add_to_file(path, lambda text: text * path.write_text("mine"), force=False)
    assert path.read_text() == "mine"


def test_a_read_only_file_needs_force(tmp_path):
    (path := tmp_path / "game.toml").write_text("one")
    path.chmod(0o444)
    with pytest.raises(InputError, match=r"read-only\. Add `force`"):
        add_to_file(path, str.upper, force=False)
    assert path.read_text() == "one"
    add_to_file(path, str.upper, force=True)
    assert path.read_text() == "ONE"


def test_a_shut_folder_is_found_before_any_work(tmp_path, monkeypatch):
    def shut(dir):  # as root may write anywhere
        raise PermissionError(errno.EACCES, f"{dir} is shut")

    monkeypatch.setattr(tempfile, "TemporaryFile", shut)
    with pytest.raises(InputError, match=f"pack.pdf: cannot be written: .*{tmp_path.name} is shut"):
        check_writable([tmp_path / "new" / "pack.pdf"], force=True)


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("utf-8", ""),
        ("utf-8", "\ufeff"),
        ("utf-16-le", "\ufeff"),
        ("utf-16-be", "\ufeff"),
        ("cp1251", ""),
    ],
)
def test_adding_leaves_the_bytes_that_were_there(tmp_path, encoding, mark):
    text, more = f'{mark}name = "Паллада"  # крейсер первого ранга\r\n', 'side = "Россия"\r\n'
    (path := tmp_path / "game.toml").write_bytes(text.encode(encoding))
    add_to_file(path, lambda read: read + more, force=False)
    assert path.read_bytes() == (text + more).encode(encoding)


def test_a_swap_replaces_only_what_was_seen_and_leaves_nothing_behind(tmp_path):
    (path := tmp_path / "game.toml").write_bytes(b"one")
    mode = path.stat().st_mode
    assert swap_file(path, b"one", b"two") and not swap_file(path, b"one", b"three")
    assert (path.read_bytes(), path.stat().st_mode) == (b"two", mode)
    assert list(tmp_path.iterdir()) == [path]
