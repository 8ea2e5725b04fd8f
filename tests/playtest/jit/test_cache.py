"""Which folders of compiled code are cleared away, and which must never be."""

import os
import time

import pytest

from etherflyer.playtest.jit import cache

CODE = f"engine_{'5' * 40}/games.play_games-13.py311.1.nbc"


@pytest.fixture(autouse=True)
def shared_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ETHERFLYER_CACHE", str(tmp_path))


def left(folder, days, names=(CODE, cache.SEAL)):
    """A folder of these files, last used so many days ago."""
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(folder.name)
    folder.mkdir(exist_ok=True)
    for path in (folder, *folder.rglob("*")):
        os.utime(path, (time.time() - days * cache.DAY,) * 2)
    return folder


def survives(path):
    cache.prune(cache.folder_for("here", "new"))
    return path.exists()


@pytest.mark.parametrize(
    ("installation", "code", "days", "kept"),
    [
        ("here", "new", 400, True),
        ("here", "old", 0.5, True),
        ("here", "old", 2, False),
        ("elsewhere", "old", 89, True),
        ("elsewhere", "new", 91, False),
    ],
)
def test_code_goes_once_it_is_superseded_or_long_unused(installation, code, days, kept):
    assert survives(left(cache.folder_for(installation, code), days)) == kept


def test_old_code_that_is_still_used_is_kept():
    claimed, read = (left(cache.folder_for(name, "old"), 400) for name in ("here", "released"))
    cache.claim(claimed)
    os.utime(read / cache.SEAL, (time.time(), 0))
    assert survives(claimed)
    assert survives(read)


@pytest.mark.parametrize(("days", "kept"), [(0, True), (2, False)])
def test_a_draft_goes_only_once_it_is_abandoned(days, kept):
    draft = cache.folder_for("here", "new")
    draft = left(draft.with_name(f"{draft.name}-x_1"), days, [CODE])
    assert survives(draft) == kept


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("campaign", [CODE, cache.SEAL]),
        ("a" * 20, []),
        ("a" * 20, [cache.SEAL]),
        ("a" * 20, [CODE, cache.SEAL, "notes.txt"]),
        ("a" * 20, [CODE.replace("games", "other"), cache.SEAL]),
    ],
)
def test_a_folder_that_is_not_plainly_ours_is_left_whole(tmp_path, name, files):
    folder = left(tmp_path / name, 400, files)
    assert survives(folder)
    assert all((folder / file).exists() for file in files)


def test_a_file_with_a_name_like_ours_is_left(tmp_path):
    assert survives(left(tmp_path, 400, ["a" * 20]) / ("a" * 20))


def test_the_first_of_two_runs_to_finish_keeps_its_code(tmp_path):
    folder = cache.folder_for("here", "new")
    for name in ("first", "second"):
        cache.keep(left(tmp_path / name, 0, [CODE]), folder)
    assert (folder / CODE).read_text() == "first"
    assert cache.claim(folder)
