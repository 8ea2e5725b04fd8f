"""The values of a request, as players type them and as programs give them."""

import re
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Table
from etherflyer.battle.ownership import is_person
from etherflyer.errors import InputError, option, within
from etherflyer.files import values
from etherflyer.files.values import parse_class
from etherflyer.rules.house_rules import HouseRules
from etherflyer.words.figures import line
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import choose

# A foot is taken as wargamers take it, so that 6 x 4 feet is 180 x 120 cm.
_CM_PER_UNIT = {"": 1, "cm": 1, "m": 100, "ft": 30, "feet": 30, "'": 30, "in": 2.5, '"': 2.5}
LONGEST_NAME = 60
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
        ends = [_class(end) for end in re.split("[-–]", part)]
        found.update(range(min(ends), max(ends) + 1))
    return tuple(sorted(found))


def _class(value: object) -> int:
    with within(option("classes")):
        return parse_class(value)


def _of_type(name: str, value: Any, kind: Any, wanted: str) -> Any:
    if isinstance(value, kind) and (kind is bool or not isinstance(value, bool)):
        return value
    raise InputError(f"{option(name)} cannot be {quoted(value)}. Give {wanted}.")


def _number(name: str, value: object) -> Any:
    if isinstance(value, str):
        (text,) = _figures(r"([0-9]{1,20}(?:\.[0-9]+)?)", value, name, "12")
        return float(text) if "." in text else int(text)
    return _of_type(name, value, int | float, "a number")


def _whole(name: str, value: object) -> int:
    number = _number(name, value)
    if isinstance(number, float) and number.is_integer():
        return int(number)
    return int(_of_type(name, number, int, "a whole number"))


def _several(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple | range) else [value]


def _pair(name: str, figures: Sequence[object]) -> Sequence[object]:
    if len(figures) != 2:
        raise InputError(f"{option(name)} takes two figures, not {len(figures)}.")
    return figures


def _ships(name: str, value: object) -> tuple[int, ...]:
    ends = _several(value)
    ends = ends[:1] + ends[-1:] if len(ends) == 1 or isinstance(value, range) else ends
    return tuple(_whole(name, end) for end in _pair(name, ends))


def _classes(name: str, value: object) -> tuple[int, ...]:
    each = value if isinstance(value, set | frozenset) else _several(value)
    return tuple(sorted(set(map(_class, each))))


def _table(name: str, value: object) -> Table:
    sides = [value.width, value.depth] if isinstance(value, Table) else _several(value)
    return Table(*(_number(name, side) for side in _pair(name, sides)))


def _path(name: str, value: object) -> Path:
    path = Path(_of_type(name, value, str | PathLike, "the name of a file"))
    if value == "" or "\0" in str(path):
        raise InputError(f"{option(name)} cannot be {quoted(value)}. Give the name of a file.")
    return path


def _people(name: str, value: object) -> int | tuple[str, ...]:
    """A number, or names in a list or with commas between them."""
    if isinstance(value, str) and not value.strip().lstrip("-").isdecimal():
        value = [word for word in re.split("[,;\n]", value) if word.strip()]
    if not isinstance(value, list | tuple):
        return _whole(name, value)
    words = [_of_type(name, each, str, "a number, or names") for each in value]
    with within(option(name)):
        names = tuple(line(values.name(word)) for word in words)
    for each in names:
        if len(each) > LONGEST_NAME or not (is_person(each) and any(map(str.isalpha, each))):
            raise InputError(
                f"{option(name)}: {quoted(each)} is not a person's name. Give names, or one "
                f"number. The size of each team is given by {option('players')}."
            )
    return names


def _terrain(name: str, value: object) -> str:
    text = _of_type(name, value, str, "light or heavy")
    with within(option(name)):
        return choose(text, ("none", "light", "heavy"), "choice")


def _switch(name: str, value: object) -> Any:
    return _of_type(name, value, bool, "True or False")


_FROM_TEXT: dict[str, Callable[[str], object]] = {
    "ships": parse_ships,
    "players": parse_players,
    "classes": parse_classes,
    "powers": lambda text: tuple(map(str.strip, text.split(","))) if text else (),
    "table": parse_table,
    "minutes": parse_minutes,
    "tilt": parse_tilt,
}
_READERS: dict[str, Callable[[str, Any], object]] = {
    "kind": lambda name, value: str(_path(name, value)),
    "points": _number,
    "ships": _ships,
    "players": lambda name, value: tuple(_whole(name, each) for each in _several(value)),
    "people": _people,
    "classes": _classes,
    "powers": lambda name, value: tuple(_of_type(name, v, str, "names") for v in _several(value)),
    "table": _table,
    "tilt": lambda name, value: tuple(_number(name, each) for each in _several(value)),
    "terrain": _terrain,
    "rules": lambda name, value: _of_type(name, value, HouseRules, "a HouseRules"),
    **dict.fromkeys(("seed", "sides", "minutes", "turns"), _whole),
    **dict.fromkeys(("civilians", "variants", "mirror", "shared", "fleets_only"), _switch),
    **dict.fromkeys(("playtest", "thorough", "all_models"), _switch),
    **dict.fromkeys(("designs", "collection", "against", "rules_file"), _path),
}


def read_value(name: str, value: object) -> Any:
    """A request's field in the one form that it keeps, from the command's text or a plain value."""
    if isinstance(value, str) and name in _FROM_TEXT:
        return _FROM_TEXT[name](value)
    return _READERS[name](name, value)
