"""Text that runs from the right, by the Unicode bidirectional algorithm."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import TypeVar

from bidi import get_base_level, get_display  # type: ignore[import-untyped]

Part = TypeVar("Part")

# The invisible marks that stand for a letter which runs from the left, and from the right.
MARKS = "\u200e\u200f"


def _from_right(text: str) -> int:
    """How many of its characters are such letters, or Arabic figures."""
    kinds = () if text.isascii() else map(unicodedata.bidirectional, text)
    return sum(kind in ("R", "AL", "AN") for kind in kinds)


def levels(text: str) -> list[int]:
    """Each character's level in a line. Those at an odd level run from the right."""
    if not _from_right(text):
        return [0] * len(text)
    # The library gives its levels only in this report, with one for each byte of UTF-8.
    report = str(get_display(text, debug=True)).rpartition("levels: [")[2]
    by_byte = re.findall(r"\d+", report.partition("]")[0])
    return [int(by_byte[end - 1]) for end in accumulate(len(c.encode()) for c in text)]


def from_the_left(parts: Sequence[tuple[int, Part]], level: int = 0) -> list[Part]:
    """A line's parts, each given with its level, in the order in which they stand on the page."""
    groups: list[list[Part]] = []
    for deeper, group in groupby(parts, lambda part: part[0] > level):
        if deeper:
            groups.append(from_the_left(list(group), level + 1))
        else:
            groups += ([part] for _, part in group)
    return [part for group in groups[:: -1 if level % 2 else 1] for part in group]


def paragraph_mark(text: str) -> str:
    """What each line must start with, to run the way that its whole paragraph does."""
    return MARKS[get_base_level(text)] if _from_right(text) else ""


def as_prose(text: str) -> str:
    """A sentence runs the way of most of its letters, even if it opens with a foreign name."""
    if text.startswith(tuple(MARKS)) or not (right := _from_right(text)):
        return text
    return MARKS[2 * right > sum(map(str.isalpha, text))] + text


def in_english(text: str) -> str:
    """Our own words run from the left, however many foreign names they hold."""
    return MARKS[0] + text if _from_right(text) else text
