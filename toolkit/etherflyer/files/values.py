"""Single values as people type them, in a battle file or a cell of a sheet.

Each reader returns the value, or raises an InputError that says what is wrong with it.
"""

import re
import unicodedata

from etherflyer.errors import InputError
from etherflyer.rules import limits
from etherflyer.rules.vessels import NUMERALS
from etherflyer.words.quoting import quoted

YES = {"true", "yes", "y", "x", "1", "1.0", "✓", "✔", "☑", "ja", "oui", "wahr", "vrai"}
NO = {"false", "no", "n", "-", "0", "0.0", "", "☐", "nein", "non", "falsch", "faux"}

MM_PER_UNIT = {"": 1, "mm": 1, "cm": 10, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
_CLASS_WORDS = {
    word: number
    for words in (
        NUMERALS,
        "12345",
        ("1ST", "2ND", "3RD", "4TH", "5TH"),
        ("FIRST", "SECOND", "THIRD", "FOURTH", "FIFTH"),
        ("ONE", "TWO", "THREE", "FOUR", "FIVE"),
    )
    for number, word in enumerate(words, 1)
}
_CLASS = re.compile(
    rf"(?:CLASS|CL\.?|RATE)?[\s-]*({'|'.join(_CLASS_WORDS)})(?:(?<=[0-9])[.,]0+)?\.?"
    r"(?:[\s-]*(?:CLASS|CL\.?|RATE))?"
)
_LENGTH = re.compile(r'([0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)\s*([a-z"]*)')
_NUMBER = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")
_THOUSANDS = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")


def number(value: object, least: float, most: float) -> float:
    return float(_within(value, least, most))


def whole(value: object, least: int, most: int) -> int:
    found = _within(value, least, most)
    if found != int(found):
        raise InputError(f"{quoted(value)} is not a whole number.")
    return int(found)


def _within(value: object, least: float, most: float) -> float:
    found = _spelt_number(value, most) if isinstance(value, str) else value
    if isinstance(found, bool) or not isinstance(found, int | float) or found != found:
        raise InputError(f"{quoted(value)} is not a number.")
    if found < least:
        raise InputError(f"{quoted(value)} is below the limit of {least:,}.")
    if found > most:
        raise InputError(f"{quoted(value)} is above the limit of {most:,}.")
    return found


def _spelt_number(text: str, most: float) -> float | None:
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if len(text) > 50 or not _NUMBER.fullmatch(text):
        return None
    found = float(text.replace(",", ".")) if not text.isdigit() else int(text)
    if (parts := _THOUSANDS.fullmatch(text)) and int(parts[1] + parts[2]) <= most:
        raise InputError(f"{quoted(text)} could mean {found:g} or {parts[1]}{parts[2]}. Write one.")
    return found


def base_mm(value: object) -> float:
    """A base's size: a number of millimetres, or a length with its unit."""
    size = value
    if isinstance(value, str):
        size = _spelt_number(value, limits.LARGEST_BASE_MM) or parse_length_mm(value)
    try:
        return number(size, limits.SMALLEST_BASE_MM, limits.LARGEST_BASE_MM)
    except InputError:
        raise InputError(
            f"{quoted(value)} is not within the limits of {limits.SMALLEST_BASE_MM} to "
            f"{limits.LARGEST_BASE_MM} mm across the flats."
        ) from None


def place(value: object) -> tuple[float, float]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(
            "give two numbers, cm east and cm north, with a point for any decimals: [30, 20.5]."
        )
    east, north = (number(part, -limits.LENGTH_CM, limits.LENGTH_CM) for part in value)
    return east, north


def flag(value: object) -> bool:
    if isinstance(value, str) or (isinstance(value, int | float) and value in (0, 1)):
        word = str(value).strip().casefold()
        if word in YES or word in NO:
            return word in YES
    raise InputError(f"{quoted(value)} is neither yes nor no. Write true or false.")


def words(value: object, longest: int = limits.PROSE_CHARACTERS) -> str:
    """Text with no stray spaces round it, and its accents joined to their letters."""
    if type(value) is int and value.bit_length() <= 64:
        return str(value)
    if not isinstance(value, str):
        raise InputError(f"{quoted(value)} is not text. Put text in double quotes.")
    if len(value) > longest:
        raise InputError(f"{quoted(value)} is longer than the limit of {longest:,} characters.")
    return unicodedata.normalize("NFC", value).strip()


def name(value: object) -> str:
    return words(value, limits.NAME_CHARACTERS)


def parse_class(value: object) -> int:
    """A class number from 3, 3.0, "iii", "Class III", "Third" or "3rd rate"."""
    found = None
    if isinstance(value, str | float) or (type(value) is int and 0 < value < 10):
        found = _CLASS.fullmatch(unicodedata.normalize("NFKC", str(value)).strip().upper())
    if found is None:
        raise InputError(f"{quoted(value)} is not a class. Use I, II, III, IV or V, or 1 to 5.")
    return _CLASS_WORDS[found[1]]


def parse_length_mm(text: str) -> float:
    """Millimetres from "30mm", "3cm" or "1.25in". A bare number is in millimetres."""
    found = _LENGTH.fullmatch(text.strip().lower())
    if found is None or found[2] not in MM_PER_UNIT:
        raise InputError(f"{quoted(text)} is not a length. Write it like 30mm, 3cm or 1.25in.")
    return round(float(found[1].replace(",", ".")) * MM_PER_UNIT[found[2]], 6)
