"""The figures of [rules] as people type them, and those that would make no game."""

import re
from collections.abc import Iterator

from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.rules import limits
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.words.quoting import quoted


def gun_range(value: object) -> float:
    """In cm, or a length with its unit."""
    if isinstance(value, str) and value.strip()[-1:].casefold() in 'mnhs"':
        value = values.parse_length_mm(value) / 10
    if (found := values.number(value, -limits.LENGTH_CM, limits.RANGE_CM)) < 1:
        raise InputError(
            f"with a range of {quoted(value)} nobody could fire. Give 1 to {limits.RANGE_CM} cm."
        )
    return found


def hit_on(value: object) -> int:
    """From 5, or "5+"."""
    face = value.strip().removesuffix("+") if isinstance(value, str) else value
    if not 1 <= (found := values.whole(face, -limits.HITS, limits.HITS)) <= 6:
        raise InputError(f"a die has no face {found}. Give 1 to 6.")
    return found


def fraction(value: object) -> float:
    """From 0.25, "1/4" or "25%"."""
    text = value if isinstance(value, str) else ""
    if parts := re.fullmatch(r" *([0-9]{1,3}) *(?:/ *([1-9][0-9]{0,2})|%) *", text):
        value = round(int(parts[1]) / int(parts[2] or 100), 4)
    return values.number(value, 0, 1)


def _figures(value: object, least: int, most: int) -> tuple[int, ...]:
    """From a list, or from numbers in one text."""
    if isinstance(value, str):
        value = re.split(r"[ ,;/%]+", value.strip(" %"), maxsplit=10)
    items = value[:10] if isinstance(value, list | tuple) else [value]
    return tuple(values.whole(item, least, most) for item in items)


def acceleration(value: object) -> tuple[int, ...]:
    found, classes = _figures(value, 1, limits.SPEED), len(STANDARD_RULES.acceleration)
    if len(found) not in (1, classes):
        raise InputError("give one number for every class, or five for I to V: [1, 2, 3, 4, 5].")
    return found * (classes // len(found))


def damage_bands(value: object) -> tuple[int, ...]:
    found = _figures(value, 1, 100)
    if len(found) != len(STANDARD_RULES.damage_bands) or list(found) != sorted(found):
        raise InputError("give three per cents of the hull, from least to most: [25, 50, 75].")
    return found


def notes(value: object) -> str:
    """One text, or a list with a line for each rule."""
    lines = value if isinstance(value, list | tuple) else [value]
    return values.words("\n".join(map(values.words, lines)))


def conflicts(rules: HouseRules) -> Iterator[tuple[str, str]]:
    """Each key that makes no game beside the others, and why."""
    if rules.hit_on == 1 and rules.reroll:
        text = (
            "every die would hit and be rolled again for ever. Raise it, or add `reroll = false`."
        )
        yield "hit_on", text
