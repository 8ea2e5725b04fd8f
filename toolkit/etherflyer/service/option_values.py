"""The values of a request, as players type them."""

import re

from etherflyer.battle.model import Table
from etherflyer.errors import InputError, option
from etherflyer.files.values import parse_class
from etherflyer.words.quoting import quoted

# A foot is taken as wargamers take it, so that 6 x 4 feet is 180 x 120 cm.
_CM_PER_UNIT = {"": 1, "cm": 1, "m": 100, "ft": 30, "feet": 30, "'": 30, "in": 2.5, '"': 2.5}
_FIGURE = r"([0-9]{1,6}(?:[.,][0-9]{1,6})?)"


def _figures(pattern: str, text: str, name: str, examples: str) -> tuple[str, ...]:
    found = re.fullmatch(pattern, "".join(text.lower().split()))
    if found is None:
        raise InputError(f"{option(name)} cannot be {quoted(text)}. Write it like {examples}.")
    return found.groups("")


def _value(figure: str) -> float:
    return float(figure.replace(",", ".") or 0)


def parse_table(text: str) -> Table:
    unit = f"({'|'.join(_CM_PER_UNIT)})"
    pattern = f"{_FIGURE}{unit}(?:[x×*]|by){_FIGURE}{unit}"
    width, first, depth, last = _figures(pattern, text, "table", "180x120 (in cm) or 6x4ft")
    # No table is a dozen centimetres across, so small bare figures are feet.
    last = last or first or ("ft" if max(_value(width), _value(depth)) <= 12 else "cm")
    return Table(
        round(_value(width) * _CM_PER_UNIT[first or last], 2),
        round(_value(depth) * _CM_PER_UNIT[last], 2),
    )


def parse_minutes(text: str) -> int:
    pattern = f"(?=.)(?:{_FIGURE}(?:h|hrs?|hours?|:))?(?:([0-9]{{1,6}})(?:m|mins?|minutes)?)?"
    hours, minutes = _figures(pattern, text, "minutes", "90min, 2h or 1h30")
    return round(60 * _value(hours) + _value(minutes))


def parse_ships(text: str) -> tuple[int, int]:
    least, most = _figures("([0-9]{1,9})(?:(?:-|–|to)([0-9]{1,9}))?", text, "ships", "5 or 4-6")
    return int(least), int(most or least)


def parse_players(text: str) -> tuple[int, ...]:
    pattern = "([0-9]{1,9}(?:[,:v][0-9]{1,9})*)"
    (counts,) = _figures(pattern, text, "players", "2, or 3,2 for sides that differ")
    return tuple(map(int, re.split("[,:v]", counts)))


def parse_tilt(text: str) -> tuple[float, ...]:
    shares = _figures(f"({_FIGURE}(?:[:/]{_FIGURE})+)", text, "tilt", "60:40")[0]
    return tuple(map(_value, re.split("[:/]", shares)))


def parse_classes(text: str) -> tuple[int, ...]:
    """Classes from a list such as "I,III" or a run such as "II-IV"."""
    found: set[int] = set()
    for part in text.split(","):
        ends = [parse_class(end) for end in part.split("-")]
        found.update(range(min(ends), max(ends) + 1))
    return tuple(sorted(found))
