"""Showing the words that players type back to them safely."""

import re

LONGEST_QUOTE = 40

# Control characters drive a terminal, direction overrides reorder what it shows, and lone
# surrogates (from undecodable file names) cannot be written at all.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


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
