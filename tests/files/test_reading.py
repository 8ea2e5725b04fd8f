"""Files are read however they were saved."""

import pytest

from etherflyer.errors import InputError
from etherflyer.files.reading import read_text
from etherflyer.rules import limits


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
