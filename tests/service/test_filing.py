"""Keeping a folder's files, so that none is lost."""

import os
import shlex
import subprocess

import pytest

from etherflyer.errors import InputError
from etherflyer.service import filing, listing
from etherflyer.service.folder import Folder, file_stem
from etherflyer.service.shortcut import make_shortcut
from tests.web.battles import SKIRMISH


def texts(folder):
    return {name: folder.text(name) for name in folder.files()}


def test_a_rename_gives_a_title_too_and_takes_no_other_files_name(folder):
    for name in ("a", "b"):
        folder.add(name, ".toml", SKIRMISH.encode())
    assert filing.rename(folder, "a.toml", "Fire / Water?") == "Fire Water.toml"
    with pytest.raises(InputError, match="already exists"):
        filing.rename(folder, "b.toml", "Fire Water")
    renamed = SKIRMISH.replace('"Skirmish"', '"Fire / Water?"')
    assert texts(folder) == {"Fire Water.toml": renamed, "b.toml": SKIRMISH}


def test_copies_and_uploads_replace_nothing(folder):
    names = [filing.upload(folder, "C:\\club\\box.CSV", text) for text in (b"one", b"two")]
    names += [filing.copy(folder, "box.csv") for _ in range(2)]
    assert names == ["box.csv", "box 2.csv", "box (copy).csv", "box (copy) 2.csv"]
    assert list(map(folder.text, names)) == ["one", "two", "one", "one"]


def test_what_is_deleted_comes_back_even_if_its_place_is_taken(folder):
    name = folder.add("scenario", ".toml", b"first", near="convoy-7/x")
    first = filing.delete(folder, name)
    assert texts(folder) == {}
    folder.add("scenario", ".toml", b"second", near=name)
    second = filing.delete(folder, name)
    assert filing.lately_binned(folder) == [second, first]
    for binned in (second, first):
        filing.restore(folder, binned)
    assert texts(folder) == {name: "second", "convoy-7/scenario 2.toml": "first"}
    assert not (folder.root / filing.BIN).exists()


@pytest.mark.parametrize(
    ("words", "stem"),
    [("../..", "Untitled"), ("nul", "_nul"), ("a\r\nb\u202e", "ab"), ("Я" * 99, "Я" * 60)],
)
def test_any_words_make_a_name_that_any_system_takes(words, stem):
    assert file_stem(words) == stem


def test_files_are_told_apart_by_what_they_hold(folder):
    held = {"battle": SKIRMISH, "designs": "[[Design]]", "recipe": "[[role]]", "rules": "[rules]"}
    for sort, text in held.items():
        folder.add(sort, ".toml", text.encode())
    assert listing.sorts(folder) == {f"{sort}.toml": sort for sort in held}


def test_a_long_list_comes_a_page_at_a_time(folder):
    for number in range(listing.ON_A_PAGE + 1):
        (folder.root / f"{number}.toml").write_text(SKIRMISH)
    pages = [listing.contents(folder, page) for page in (1, 2)]
    assert [page.more for page in pages] == [True, False]
    assert {entry.name for page in pages for entry in page.battles} == set(folder.files())


@pytest.mark.skipif(os.name == "nt", reason="it runs a shell script")
def test_a_shortcut_starts_the_page_for_its_folder(tmp_path):
    folder = Folder(tmp_path.resolve() / "Ann's 100% $club")
    script = folder.root / make_shortcut(folder, "darwin")
    quiet = os.environ | {"BROWSER": "true"}
    with subprocess.Popen([script], stdout=subprocess.PIPE, text=True, env=quiet) as page:
        said = page.stdout.readline() + page.stdout.readline()
        page.terminate()
    assert said.startswith("http://127.0.0.1:") and str(folder.root) in said
    entry = (folder.root / make_shortcut(folder, "linux")).read_text()
    assert shlex.split(entry.partition("Exec=")[2])[-1].endswith(r"Ann's 100%% \$club")
    assert "100%% $club" in (folder.root / make_shortcut(folder, "win32")).read_text()
