import pytest

from etherflyer.errors import InputError
from etherflyer.files.values import parse_class, parse_length_mm
from etherflyer.words.quoting import plain, quoted
from etherflyer.words.suggest import suggest


@pytest.mark.parametrize("value", [3, 3.0, "3", "3,0", "III", " iii ", "Class III", "class-3", "Ⅲ"])
def test_spellings_of_a_class(value):
    assert parse_class(value) == 3


@pytest.mark.parametrize("value", [0, 6, 2.5, True, "", "VI", "IIII", None, [3], float("nan")])
def test_what_is_not_a_class(value):
    with pytest.raises(InputError, match="is not a class"):
        parse_class(value)


@pytest.mark.parametrize(
    ("text", "mm"), [("30", 30), ("30 MM", 30), ("3,2cm", 32), ("1.25in", 31.75), ('1"', 25.4)]
)
def test_lengths(text, mm):
    assert parse_length_mm(text) == mm


@pytest.mark.parametrize("text", ["", "-3mm", "nan", "inf", "3 furlongs", "9" * 400])
def test_what_is_not_a_length(text):
    with pytest.raises(InputError, match="is not a length"):
        parse_length_mm(text)


def test_only_a_close_word_is_suggested():
    assert suggest("BRITIAN", ["France", "Britain"]) == "Britain"
    assert suggest("Mars", ["France", "Britain"]) is None


def test_text_cannot_drive_a_terminal():
    assert plain("\x1b[31mÉclair\r\u202e\n[b]") == "\\x1b[31mÉclair\\r\\u202e\n[b]"
    assert quoted("a\nb" + "c" * 99) == "`a\\nb" + "c" * 34 + "...`"
