"""A column's cells as values of a ship, in the unit that the cell or its heading gives."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.files.collection.headings import Heading
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted

DASHES = {"-", "–", "—"}
BLANKS = {"", "n/a", *DASHES}
LENGTHS = {
    **dict.fromkeys(("mm", "millimetres", "millimeters"), "mm"),
    **dict.fromkeys(("cm", "cms", "centimetres", "centimeters"), "cm"),
    **dict.fromkeys(("in", "ins", "inch", "inches", '"'), "in"),
}
# For each key that holds a number: what it is counted in, and the words that only say so.
MEASURES = {
    "quantity": ("models", "models ships pcs owned total stock collection"),
    "hull": ("hull points", "hull points pts hp boxes max total"),
    "damage": ("hull points", "hull points pts hp boxes taken"),
    "guns": ("dice", "dice d6 total"),
    "turn": ("hex sides a turn", "hex sides hexsides value max per / turn"),
    "max_speed": ("cm, mm or inches a turn", "max maximum top per / turn"),
    "base_mm": ("mm, cm or inches", "across flats the hex size width"),
}
_OWN_UNIT = re.compile(rf"(.*\d) ?({'|'.join(LENGTHS)})\.?")
_IDLE = {"optional", "if", "any", "variant", "number", "no", "of", "a"}


class Column(NamedTuple):
    place: int
    heading: str
    key: str
    unit: str = ""  # a length that the heading gives


def heading_unit(heading: Heading) -> str:
    """The length that a heading gives, if any. A unit that cannot be honoured is refused."""
    if heading.key not in MEASURES:
        return ""
    measure, idle = MEASURES[heading.key]
    words = heading.unit
    if words[:1] == ["in"] and words[1:2] not in ([], ["/"], ["per"]):
        words = words[1:]
    words = [word for word in words if word not in _IDLE and word not in idle.split()]
    if not words:
        return ""
    if len(words) == 1 and words[0] in LENGTHS and heading.key in ("max_speed", "base_mm"):
        return LENGTHS[words[0]]
    raise InputError(
        f"{quoted(' '.join(words))} cannot be honoured, as this column is read in {measure}. "
        "Convert it, or give it another heading to have it passed over."
    )


def cell_value(column: Column, cell: str) -> Any:
    """What a battle file would hold for a cell, or None for the usual value."""
    if column.key == "owned":
        return cell.lower() not in BLANKS and values.flag(cell)
    if column.key == "quantity" and cell in DASHES:
        raise InputError(f"{quoted(cell)} could mean none or one. Write 0 or 1.")
    if cell.lower() in BLANKS:
        return None
    if column.key == "quantity":
        return values.whole(re.sub(r"(?i)^[x×] ?(?=\d)|(?<=\d) ?[x×]$", "", cell), 0, limits.SHIPS)
    if column.key not in ("max_speed", "base_mm"):
        return cell
    figures, unit = cell, column.unit
    if own := _OWN_UNIT.fullmatch(re.sub("[″”]|''", '"', cell.lower())):
        figures, unit = own[1], LENGTHS[own[2]]
    if unit in ("", "cm" if column.key == "max_speed" else "mm"):
        return figures
    # No length here is as much as 999 of anything, so "1.250" is never a thousand and something.
    mm = values.number(figures, 0, 999) * values.MM_PER_UNIT[unit]
    return int(mm / 10 + 0.5) if column.key == "max_speed" else round(mm, 6)


def reads(reader: Callable[[str], object], cell: str) -> bool:
    try:
        reader(cell)
    except InputError:
        return False
    return True


def fitting(key: str, cells: Sequence[str]) -> int:
    """How many cells are of the kind that a key holds."""
    if key in MEASURES:
        return sum(any(map(str.isdigit, cell)) for cell in cells)
    if key in ("class", "civilian"):
        reader = values.parse_class if key == "class" else values.flag
        return sum(reads(reader, cell) for cell in cells)
    return len(cells)
