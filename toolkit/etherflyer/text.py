"""Reading the words that players type, and showing them back safely."""

import re
import unicodedata
from collections.abc import Iterable

from etherflyer.errors import InputError
from etherflyer.rules.vessels import NUMERALS

MM_PER_UNIT = {"": 1, "mm": 1, "cm": 10, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
LONGEST_QUOTE = 40

_CLASS = re.compile(r"(?:CLASS|CL\.?)?[\s-]*(?:(I{1,3}|IV|V)|([1-5])(?:[.,]0+)?)\.?")
_LENGTH = re.compile(r'([0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)\s*([a-z"]*)')
# Control characters drive a terminal, direction overrides reorder what it shows, and lone
# surrogates (from undecodable file names) cannot be written at all.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def parse_class(value: object) -> int:
    """A class number from 3, 3.0, "iii" or "Class III"."""
    found = None
    if isinstance(value, str | float) or (type(value) is int and 0 < value < 10):
        found = _CLASS.fullmatch(unicodedata.normalize("NFKC", str(value)).strip().upper())
    if found is None:
        raise InputError(f"{quoted(value)} is not a class. Use I, II, III, IV or V, or 1 to 5.")
    return NUMERALS.index(found[1]) + 1 if found[1] else int(found[2])


def parse_length_mm(text: str) -> float:
    """Millimetres from "30mm", "3cm" or "1.25in". A bare number is in millimetres."""
    found = _LENGTH.fullmatch(text.strip().lower())
    if found is None or found[2] not in MM_PER_UNIT:
        raise InputError(f"{quoted(text)} is not a length. Write it like 30mm, 3cm or 1.25in.")
    return round(float(found[1].replace(",", ".")) * MM_PER_UNIT[found[2]], 6)


def suggest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a mistyped word most likely stands for."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word[:100].casefold(), folded, n=1, cutoff=0.7)
    return folded[close[0]] if close else None


def plain(text: str) -> str:
    """Text that cannot drive a terminal: control characters but newline are shown as escapes."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object) -> str:
    """A user's value as a message shows it: in backticks, on one line, and never at length."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if not text:
        return "empty text"
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - 3] + "..."
    return "`" + plain(text).replace("\n", "\\n") + "`"
