"""Files are read however they were saved."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from etherflyer.errors import InputError, InputWarning
from etherflyer.files.reading import read_decoded, read_text, reading_as
from etherflyer.rules import limits

pytestmark = pytest.mark.filterwarnings("error::etherflyer.errors.InputWarning")

WESTERN = ["É", "L’Épée", "Großer Kurfürst", "São Gabriel"]


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "a").write_bytes(data)
        return tmp_path / "a"

    return save


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Ajax", *WESTERN])
def test_unicode_is_read_without_remark_and_can_be_added_to(saved, mark, encoding, name):
    text = f"name,class\r\n{name},3\r\n"
    data = (mark + text).encode(encoding)
    assert read_decoded(saved(data)) == (data, encoding, text)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1252", name) for name in WESTERN),
        ("cp1250", "Jaskółka Ślązak"),
        ("cp1251", "Пётр Великий"),
        ("cp1253", "Ναύαρχος Μιαούλης"),
    ],
)
def test_a_code_page_is_read_and_reported_with_a_word(saved, encoding, name):
    text = f"class,name\r\n3,{name}"
    with pytest.warns(InputWarning, match=f"read as {encoding}, .* with `encoding`") as remarks:
        assert read_text(saved(text.encode(encoding))) == text
    assert str(remarks[0].message).split("`")[1] in name.split()


def test_a_named_encoding_is_used_for_all_but_unicode(saved):
    with reading_as("Mac-Roman"):
        with pytest.warns(InputWarning, match="read as mac-roman, which gives `Möwe`.$"):
            assert read_text(saved("Möwe,3".encode("mac-roman"))) == "Möwe,3"
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            assert read_text(saved("Möwe,3".encode(encoding))) == "Möwe,3"


@pytest.mark.parametrize("name", ["polish", "", "hex", "rot13", "undefined", "a\0", 1250])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match="`encoding`: there is no encoding"), reading_as(name):
        pass


def test_bytes_that_the_named_encoding_lacks_are_refused(saved):
    with reading_as("utf8"), pytest.raises(InputError, match=r"line 2: .* be read as utf-8"):
        read_text(saved("name,class\nMöwe,3".encode("cp1252")))


def test_any_utf_8_is_utf_8(saved):
    @given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
    def check(text):
        assert read_text(saved(text.encode())) == text

    check()


def test_utf_8_is_known_by_its_last_letter(saved):
    text = "a,3\n" * (limits.FILE_BYTES // 4 - 1) + "é"
    assert read_text(saved(text.encode())) == text


def test_unicode_is_read_without_loading_language_models(saved):
    code = (
        "import sys, pathlib, etherflyer.files.reading as reading, chardet.models as models;"
        "reading.read_text(pathlib.Path(sys.argv[1]));"
        "print(models._load_models_data.cache_info().currsize)"
    )
    assert int(subprocess.check_output([sys.executable, "-c", code, saved(b"class")])) == 0


@pytest.mark.parametrize(
    "name",
    [
        "Орёл Ἀβέρωφ 三笠",
        "Œil ✓",
        "\u200b",
        "☠⚓★" * 40,
        "<b>R&D</b> {{é}} " * 20,
        "\x1b[2Jé" * 9,
        "\n# coding: cp1250 é",
    ],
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
