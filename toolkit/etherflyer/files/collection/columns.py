"""Which column of a sheet means what. The cells settle a doubtful heading, or the player must."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from etherflyer.errors import InputError, within
from etherflyer.files import values
from etherflyer.files.collection.cells import BLANKS, Column, fitting, heading_unit, reads
from etherflyer.files.collection.headings import (
    HEADING_COLUMNS,
    HEADINGS,
    Heading,
    read_heading,
    slip_for,
)
from etherflyer.files.collection.rows import UNSAVED, Row
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded

NUMBERS = {"number", "no", "nr", "num", "#"}
# Headings that a club may use for something else, which their cells then show.
LOOSE = {*NUMBERS, "owned", "amount", "merchant", "transport", "speed", "turns", "base", "dice"}
# Beside one of these, a speed may be the one that a vessel is flying at.
POSITIONS = {"heading", "at", "position", "x", "y", "east", "north"}


@dataclass
class Columns:
    used: dict[str, Column] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)  # as a remark names them
    problems: list[str] = field(default_factory=list)
    classless: str = ""  # why this is no list of models, if it is not


class _Offer(NamedTuple):
    """A column whose heading is known."""

    place: int
    text: str
    heading: Heading
    cells: list[str]  # those that are filled


def read_columns(headings: Sequence[str], rows: Sequence[Row]) -> Columns:
    width = min(HEADING_COLUMNS, max([len(headings), *(len(row.cells) for row in rows)]))
    headings = [*headings, *[""] * width][:width]
    filled = [_filled(rows, place) for place in range(width)]
    offers = defaultdict(list)
    for place, text in enumerate(headings):
        if heading := read_heading(text):
            offer = _Offer(place, text, heading, filled[place])
            offers["owned" if _is_ticked(offer) else heading.key].append(offer)
    columns = Columns()
    for key, rivals in offers.items():
        try:
            if chosen := _chosen(key, sorted(rivals, key=_rank), headings):
                with within(f"column {quoted(chosen.text)}"):
                    unit = heading_unit(chosen.heading)
                columns.used[key] = Column(chosen.place, chosen.text, key, unit)
        except InputError as error:
            columns.problems += error.problems
    places = {column.place for column in columns.used.values()}
    missing = HEADINGS.keys() - offers.keys()
    for place, text in enumerate(headings):
        meant = None if read_heading(text) else slip_for(text, missing)
        if meant and fitting(meant.key, filled[place]):
            missing.remove(meant.key)
            columns.problems.append(
                f"column {quoted(text)}: did you mean `{meant.word}`? "
                "Correct it, or rename it if not."
            )
        elif place not in places and (text or filled[place]):
            columns.unused.append(_unused(text, place, columns))
    if "class" in missing or "class" in offers:
        columns.classless = _why_classless(offers["class"])
    return columns


def _why_classless(offers: list[_Offer]) -> str:
    if not offers:
        return "there is no `class` column"
    cells = [cell for offer in offers for cell in offer.cells]
    if not cells or UNSAVED in cells or fitting("class", cells):
        return ""
    offer = next(offer for offer in offers if offer.cells)
    return f"column {quoted(offer.text)} holds no classes: {quoted(cells[0])} is not a class"


def _unused(text: str, place: int, columns: Columns) -> str:
    heading = read_heading(text)
    if heading and heading.word == "size" and "base_mm" not in columns.used:
        return f"{quoted(text)} (head it `base` if it is the size of the bases)"
    return quoted(text) if text else f"{place + 1} (no heading)"


def _filled(rows: Sequence[Row], place: int) -> list[str]:
    cells = (row.cell(place) for row in rows if place not in row.carried)
    return [cell for cell in cells if cell.lower() not in BLANKS]


def _rank(offer: _Offer) -> tuple[int, bool]:
    return offer.heading.rank, bool(offer.heading.unit)


def _is_ticked(offer: _Offer) -> bool:
    """Whether a column says which models are owned, rather than how many."""
    cells = offer.cells
    ticks = all(reads(values.flag, cell) for cell in cells)
    return offer.heading.word == "owned" and ticks and fitting("quantity", cells) < len(cells)


def _chosen(key: str, offers: list[_Offer], headings: Sequence[str]) -> _Offer | None:
    """The one to use of the columns that may stand for a key."""
    if key == "class":
        offers = _holding_classes(offers)
    elif key != "owned":
        offers = [each for each in offers if _may_hold(each, headings)]
    if not offers:
        return None
    first, *others = offers
    for other in others:
        if _rank(other) == _rank(first):
            raise InputError(f"two columns are headed {quoted(first.text)}. Rename one.")
        if _are_rivals(first, other):
            raise InputError(
                f"columns {quoted(first.text)} and {quoted(other.text)} could each be the {key}, "
                "and they differ. Rename the one that is not."
            )
    if fitting(key, first.cells) and (doubt := _doubt(first, headings)):
        meaning = HEADINGS[key].partition(",")[0]
        raise InputError(
            f"column {quoted(first.text)} could be the {meaning} or {doubt}. Head it `{meaning}` "
            "if it is the first, or `note` to have it passed over."
        )
    return first


def _holding_classes(offers: list[_Offer]) -> list[_Offer]:
    """`Class` may hold "Majestic class", beside a `Rate` that holds what the rules call one."""
    holding = [each for each in offers if 2 * fitting("class", each.cells) > len(each.cells)]
    return holding or [max(offers, key=lambda each: fitting("class", each.cells))]


def _may_hold(offer: _Offer, headings: Sequence[str]) -> bool:
    """False where the cells show that a loose heading means something else."""
    cells, word = offer.cells, offer.heading.word
    if word not in LOOSE or UNSAVED in cells:
        return True
    if not cells:
        return word not in NUMBERS
    if word in NUMBERS:
        numbers = _wholes(cells)
        counted = len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
        # 1, 2, 3 may well be quantities, but not when they lead a list of names.
        named = any(each and each.key == "name" for each in map(read_heading, headings))
        return bool(numbers) and not (counted and named and offer.place == 0)
    if word == "amount":
        return len(_wholes(cells)) == len(cells)
    if word == "turns":
        return any(number <= limits.TURN for number in _wholes(cells))
    return fitting(offer.heading.key, cells) > 0


def _wholes(cells: Sequence[str]) -> list[int]:
    found = (re.fullmatch(r"[x×]?([0-9]{1,9})(?:[.,]0*|[x×])?", cell) for cell in cells)
    return [int(each[1]) for each in found if each]


def _are_rivals(first: _Offer, other: _Offer) -> bool:
    """Whether nothing says which of two columns to believe."""
    if first.heading.key == "class":
        one, two = (
            [values.parse_class(cell) for cell in each.cells if reads(values.parse_class, cell)]
            for each in (first, other)
        )
        return "class" not in first.heading.word and one != two
    return other.heading.word == "owned" and bool(other.cells) and first.cells != other.cells


def _doubt(offer: _Offer, headings: Sequence[str]) -> str | None:
    """What else a column could be, where its cells do not say."""
    word, numbers = offer.heading.word, _wholes(offer.cells)
    if word in NUMBERS:
        # Labels seldom repeat, unless they count upwards afresh for each side or class.
        repeat = 3 * len(set(numbers)) <= 2 * len(numbers)
        counting = all(b in (1, a, a + 1) for a, b in pairwise([0, *numbers]))
        if set(numbers) - {1} and (counting or not repeat):
            return "a number that labels each model"
    doubts = {
        "amount": "a price",
        "turns": "a count of the game's turns",
        "size": "a size of some other kind",
        "power": "a strength",
        "fleet": "a count of models",
    }
    if word == "speed" and offer.cells and POSITIONS & set(map(folded, headings)):
        return "the speed that it is flying at"
    return doubts.get(word) if numbers else None
