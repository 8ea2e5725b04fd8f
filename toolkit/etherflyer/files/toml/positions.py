"""Where each heading and key stands in a TOML text, which tomllib does not keep."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from etherflyer.errors import InputError
from etherflyer.files.values import parse_class
from etherflyer.rules import limits
from etherflyer.rules.vessels import numeral

# Keys and list positions from the top of the file down, such as ("ship", 2, "hull").
Where = tuple[str | int, ...]

KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_KEY = re.compile(rf"[ \t\ufeff]*+(\[{{0,2}})((?:[ \t]*+{KEY_PART}[ \t]*+\.?)++)")
_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#.*"
)
_TOKEN = re.compile(_STRING_OR_COMMENT + r"|[][{}\n]|\Z")
_PIECE = re.compile(_STRING_OR_COMMENT + r"""|[][{},=]|[^][{},=#"'\s]++""")
# What mail, chat and word processors make of a file, where it is not inside a string or a comment.
_PASTED = re.compile(
    _STRING_OR_COMMENT + r"""|(?P<mend>\xa0|(?m:^`(?=``\w*\s*$))|[“„][^"“”\n]*["“”])"""
)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


class Statement(NamedTuple):
    """A heading, or a key with its value. `text[start:end]` is its whole lines."""

    where: Where
    spelling: str  # of its key
    is_heading: bool
    line: int
    start: int
    end: int


class Brackets(NamedTuple):
    """A table in braces, or a list in square brackets."""

    start: int
    last: int  # just after the last thing inside that is not a comment
    close: int


def path_of(where: Where) -> tuple[str, ...]:
    return tuple(part for part in where if isinstance(part, str))


def fold_key(key: str, path: tuple[str, ...] = ()) -> str:
    """A key in its usual spelling, given the path to the table that holds it."""
    if path == ("rules", "class"):
        with suppress(InputError):
            return numeral(parse_class(key))
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def as_meant(text: str) -> str:
    """Pasted text as TOML. It keeps its length, so a position in one is the same in the other."""

    def mend(found: re.Match[str]) -> str:
        if (word := found["mend"]) is None:
            return found[0]
        return {"\xa0": " ", "`": "#"}.get(word) or f'"{word[1:-1]}"'

    text = re.sub(r"\r(?!\n)", "\n", text)
    return _PASTED.sub(mend, text) if any(sign in text for sign in "\xa0`“„") else text


def statements(text: str) -> Iterator[Statement]:
    counts: dict[Where, int] = {}
    table: Where = ()
    line = 1
    for start, end in _spans(text):
        if key := _KEY.match(text, start, end):
            where = _descend(() if key[1] else table, _parts(key[2]), key[1] == "[[", counts)
            table = where if key[1] else table
            yield Statement(where, key[2].strip(), bool(key[1]), line, start, end)
        line += text.count("\n", start, end)


def comments(text: str) -> list[str]:
    """Each comment in some whole statements, with the spaces before it."""
    found = (token[0] for token in re.finditer(rf"[ \t]*+(?:{_STRING_OR_COMMENT})", text))
    return [each.rstrip("\r") for each in found if each.lstrip().startswith("#")]


def key_lines(text: str) -> dict[Where, int]:
    """The line on which each key, table or list of tables is first met."""
    found: dict[Where, int] = {}
    for statement in statements(text):
        for depth in range(len(statement.where), 0, -1):
            if found.setdefault(statement.where[:depth], statement.line) != statement.line:
                break
    return found


def brackets(text: str, statement: Statement) -> dict[Where, Brackets]:
    """Each table and list in the value of a key, in a text that is sound TOML."""
    found: dict[Where, Brackets] = {}
    opened: list[tuple[Where, int]] = []
    where, key, last = statement.where, "", 0
    for piece in _PIECE.finditer(text, statement.start, statement.end):
        word = piece[0]
        if word in "[{":
            opened.append((where, piece.start()))
            where = (*where, 0) if word == "[" else where
        elif word in "]}":
            where, start = opened.pop()
            found[where] = Brackets(start, last, piece.start())
        elif word == "," and isinstance(number := where[-1], int):
            where = (*where[:-1], number + 1)
        elif word == "=" and opened:
            where = _descend(opened[-1][0], _parts(key), False, {})
        if not word.startswith("#"):
            key, last = "" if word in "{," else key + word, piece.end()
    return found


def _parts(key: str) -> list[str]:
    """The names in a dotted key, with any quotes and escapes undone."""
    names = []
    for part in re.findall(KEY_PART, key):
        names.append(part.strip("\"'"))
        if "\\" in part:
            with suppress(tomllib.TOMLDecodeError):
                names[-1] = tomllib.loads(f"name = {part}")["name"]
    return names


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Each line, or run of lines that a string or a bracket holds together."""
    start = depth = 0
    for token in _TOKEN.finditer(text):
        depth = max(0, depth + _NESTING.get(token[0], 0))
        if depth == 0 and token[0] in ("\n", ""):
            yield start, token.end()
            start = token.end()


def _descend(where: Where, keys: list[str], adds_table: bool, counts: dict[Where, int]) -> Where:
    """Follow dotted keys, into the latest table of any list of tables on the way."""
    for depth, key in enumerate(keys[: limits.KEY_DEPTH], 1):
        where = (*where, fold_key(key, path_of(where)))
        if adds_table and depth == len(keys):
            counts[where] = counts.get(where, 0) + 1
        if where in counts:
            where = (*where, counts[where] - 1)
    return where
