"""Places as a player measures them: from their own vessel, in degrees or by the clock.

That vessel stands at (0, 0) heading north, so east is its starboard and north is ahead.
"""

import math
import re
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from etherflyer.battle.model import Ship, Terrain, TerrainKind
from etherflyer.errors import InputError, within
from etherflyer.files import values
from etherflyer.files.values import parse_class
from etherflyer.referee.geometry import Base, ahead, gap
from etherflyer.referee.records import Point
from etherflyer.rules import limits
from etherflyer.rules.damage import present_values
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.speed import acceleration_of
from etherflyer.words.figures import line
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import choose, did_you_mean

OWN_SIDE, OTHER_SIDE = "Friends", "Enemies"
USUAL_CLASS = "III"
# Numbers with no key are these, in this order.
BARE = ("distance", "bearing", "heading")
OFFSETS = {"ahead": (0, 1), "astern": (0, -1), "starboard": (1, 0), "port": (-1, 0)}
SPOT_KEYS = (*BARE, *OFFSETS)
VESSEL_KEYS = (*SPOT_KEYS, "gap", "class", "speed", "damage", "hull", "base")
VESSEL_FLAGS = ("hulk", "friend", "civilian", "fort")
_NUMBER = re.compile(r"[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)")
_O_CLOCK = re.compile(r"\b([0-9]{1,2})(:[0-9]{2})? ?(?:o['’]? ?clock|oc)\b")
_CLOCK = re.compile(r"(0?[0-9]|1[0-2]):([0-5][0-9])")


class Spot(NamedTuple):
    at: Point
    heading: float | None  # None: facing any way


def parse_spot(text: str) -> Spot:
    """A place from `20 45 120` (distance, bearing, heading), or `ahead=12 port=5 heading=-60`."""
    with within(f"The spot {quoted(text)}"):
        words = _words(text, SPOT_KEYS)
        return Spot(_place(words), _number(words, "heading") % 360 if "heading" in words else None)


def parse_other(text: str, own_base_cm: float, rules: HouseRules) -> Ship:
    """Another vessel from `B1 20 45 180 class=II speed=8`: its id, its place, and what it is."""
    with within(f"The other vessel {quoted(text)}"):
        name, *rest = text.split(maxsplit=1) or [""]
        if not rest or "=" in name or _NUMBER.fullmatch(name):
            raise InputError("Give an id, a distance, a bearing and a heading: `B1 20 45 180`.")
        return _other(name, _words(rest[0], VESSEL_KEYS, VESSEL_FLAGS), own_base_cm, rules)


def parse_piece(text: str) -> Terrain:
    """A piece of terrain from `rock 20 45 radius=6`: its kind, and the place of its centre."""
    with within(f"The terrain {quoted(text)}"):
        kind, *rest = text.split(maxsplit=1) or [""]
        words = _words("".join(rest), (*BARE[:2], *OFFSETS, "radius"), bare=(*BARE[:2], "radius"))
        if "radius" not in words:
            raise InputError("Give its kind, a distance, a bearing and a radius: `rock 20 45 6`.")
        with within("the radius"):
            radius = values.number(_number(words, "radius"), *limits.TERRAIN_RADII_CM)
        known: Any = choose(kind, get_args(TerrainKind), "kind")
        return Terrain(known, _place(words), radius)


def _other(name: str, words: dict[str, str], own_base_cm: float, rules: HouseRules) -> Ship:
    ship = Ship(
        class_number=parse_class(words.get("class", USUAL_CLASS)),
        id=name,
        name=name,
        side=OWN_SIDE if "friend" in words else OTHER_SIDE,
        civilian="civilian" in words,
        fort="fort" in words,
        hull=_whole(words, "hull", 1, limits.HULL) if "hull" in words else None,
        base_mm=values.base_mm(words["base"]) if "base" in words else None,
        heading=_number(words, "heading") % 360,
    )
    vessel = ship.vessel(rules)
    damage = vessel.hull if "hulk" in words else _whole(words, "damage", 0, vessel.hull)
    speed = _whole(words, "speed", 0, 0 if ship.fort else limits.SPEED)
    # The speed given is this turn's, so one above its maximum is what it has braked to.
    if speed > present_values(vessel, damage, rules).max_speed:
        speed += acceleration_of(ship.class_number, rules)
    if "gap" in words:
        across = ship.base_cm() if ship.base_mm else own_base_cm
        at = _place_by_gap(words, own_base_cm, Base((0, 0), ship.heading, across))
    else:
        at = _place(words)
    return replace(ship, at=at, speed=speed, damage=damage)


def _words(
    text: str, keys: tuple[str, ...], flags: tuple[str, ...] = (), bare: tuple[str, ...] = BARE
) -> dict[str, str]:
    words: dict[str, str] = {}
    text = _O_CLOCK.sub(lambda found: found[1] + (found[2] or ":00"), line(text.lower()))
    parts = "=".join(part.strip() for part in text.split("=")).split()
    for part in parts:
        key, equals, value = part.partition("=")
        if not equals and part not in flags:
            free = [
                one for one in bare if one not in words and (one, "gap" in words) != (BARE[0], True)
            ]
            if free and not part[0].isalpha():
                key, value = free[0], part
            else:
                raise _unknown(part, keys, flags)
        elif equals and key not in keys:
            raise _unknown(key, keys, flags)
        if key in words:
            raise InputError(f"`{key}` is given twice.")
        words[key] = value
    return words


def _unknown(word: str, keys: tuple[str, ...], flags: tuple[str, ...]) -> InputError:
    known = [*(f"{key}=" for key in keys), *flags]
    return InputError(f"{quoted(word)} is not understood. {did_you_mean(word, known)}")


def _number(words: dict[str, str], key: str) -> float:
    angle = key in ("bearing", "heading")
    text = words.get(key, "0").removesuffix("°" if angle else "cm")
    if angle and ":" in text:
        if not (clock := _CLOCK.fullmatch(text)):
            raise InputError(f"The {key} {quoted(text)} is not on the clock, from 1:00 to 12:59.")
        return 30 * (int(clock[1]) % 12 + int(clock[2]) / 60)
    least = 0 if key in ("distance", "gap") else -limits.LENGTH_CM
    if not _NUMBER.fullmatch(text):
        raise InputError(f"The {key} must be a number such as 12.5, not {quoted(words[key])}.")
    with within(f"the {key}"):
        return values.number(float(text), least, limits.LENGTH_CM)


def _whole(words: dict[str, str], key: str, least: int, most: int) -> int:
    with within(f"the {key}"):
        return values.whole(words.get(key, 0), least, most)


def _place(words: dict[str, str]) -> Point:
    offsets = [key for key in OFFSETS if key in words]
    if offsets and not words.keys() & {"distance", "bearing"}:
        east, north = (
            sum(OFFSETS[key][axis] * _number(words, key) for key in offsets) for axis in (0, 1)
        )
        return east, north
    if offsets or not words.keys() >= {"distance", "bearing"}:
        raise InputError("Give either a distance and a bearing, or `ahead=` and `starboard=`.")
    return ahead((0, 0), _number(words, "bearing"), _number(words, "distance"))


def _place_by_gap(words: dict[str, str], own_base_cm: float, other: Base) -> Point:
    """The point on a bearing that leaves a given gap between the two bases."""
    if "bearing" not in words or words.keys() & {"distance", *OFFSETS}:
        raise InputError("`gap=` takes the place of the distance, and needs a bearing after it.")
    wanted, bearing = _number(words, "gap"), _number(words, "bearing")
    own = Base((0, 0), 0, own_base_cm)
    near, far = 0.0, wanted + own.radius + other.radius + 1
    while not math.isclose(near, far, rel_tol=1e-12):
        middle = (near + far) / 2
        too_far = gap(own, other._replace(at=ahead((0, 0), bearing, middle))) > wanted
        near, far = (near, middle) if too_far else (middle, far)
    return ahead((0, 0), bearing, far)
