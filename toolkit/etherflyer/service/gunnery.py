"""A vessel's guns as a screen shows them: where they bear, what stops them, and the odds."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from etherflyer.battle.model import Arc, Ship, Terrain
from etherflyer.battle.rule_wording import bonus_words, end_arc, fraction_words
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.geometry import Base, ahead, corners, gap
from etherflyer.referee.records import Point
from etherflyer.referee.wording import arc_words
from etherflyer.rules import firing
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.measure import NO_EDGE
from etherflyer.rules.scoring import NOBODY
from etherflyer.words.figures import count_dice, percent

_ARC_STEPS = 12


def arcs_rule(rules: HouseRules) -> str:
    if not end_arc(rules):
        return "All her dice bear all round."
    share = fraction_words(rules.end_on_fraction)
    return f"In the shaded arcs, ahead and astern, she fires {share} of her dice."


def hits_rule(rules: HouseRules) -> str:
    faces = f"{rules.hit_on}" + " or more" * (rules.hit_on < 6)
    again = "and is rolled again" if rules.reroll else "and no die is rolled again"
    return f"Each {faces} strikes one hull box, {again}"


def boarding_rule(rules: HouseRules) -> str:
    bonus = f" The attacker {bonus_words(rules)}." if rules.boarding_bonus else ""
    return f"Each rolls a die less its class number, and the attacker needs the higher.{bonus}"


def field_of_fire(flyer: Flyer, base: Base) -> dict[str, Any]:
    """The line that a target's base must touch, with the arcs and the dead ground within it."""
    import shapely

    rules = flyer.battle.rules
    rim = [
        ahead(corner, base.heading + 60 * n + 10 * step, rules.range)
        for n, corner in enumerate(corners(base))
        for step in range(7)
    ]
    field, far = shapely.polygons(rim), 2 * (rules.range + base.across)
    ends = (base.heading, base.heading + 180) if end_arc(rules, flyer.ship.fort) else ()
    arcs = [shapely.polygons([base.at, *_fan(base.at, way, rules.arc, far)]) for way in ends]
    shadows = [_behind(rock, base.at, far) for rock in flyer.battle.rocks.values()]

    def outlines(shapes: list[Any]) -> list[Any]:
        parts = shapely.get_parts(shapely.intersection(shapes, field)) if shapes else ()
        return [list(part.exterior.coords) for part in parts if part.area]

    return {"range": rim, "arcs": outlines(arcs), "shadows": outlines(shadows)}


def _fan(at: Point, bearing: float, degrees: float, far: float) -> list[Point]:
    steps = range(_ARC_STEPS + 1)
    return [ahead(at, bearing + degrees * (n / _ARC_STEPS - 0.5), far) for n in steps]


def _behind(rock: Terrain, at: Point, far: float) -> Any:
    """Where a centre is hidden from `at`."""
    import shapely

    (east, north), away = (rock.at[0] - at[0], rock.at[1] - at[1]), math.dist(at, rock.at)
    bearing = math.degrees(math.atan2(east, north))
    half = math.degrees(math.asin(min(1, rock.radius / away)))
    near = _fan(rock.at, bearing, 180 + 2 * half, rock.radius)
    return shapely.polygons([*reversed(near), *_fan(at, bearing, 2 * half, far + 2 * away)])


def aim_words(ship: Ship, arc: Arc, cloud: str | None) -> str:
    words = arc_words(arc, cloud)
    return words.replace("broadside", "all round", 1) if ship.fort else words


def shot_words(
    flyer: Flyer, left: int, away: float, arc: Arc, dice: int, cloud: str | None
) -> dict[str, str]:
    """`left` is the target's hull."""
    rules = flyer.battle.rules
    hit, hulk = (firing.chance_of_at_least(dice, hits, rules) for hits in (1, left))
    mean = round(float(firing.mean_hits(dice, rules)), 1)
    odds = f"{percent(hit, 0)} to hit, {mean:g} {'hit' if mean == 1 else 'hits'} on average"
    return {
        "brief": count_dice(dice),
        "words": f"{away:.1f} cm, {aim_words(flyer.ship, arc, cloud)}",
        "odds": odds + f", {percent(hulk, 0)} to leave a hulk" * (hulk >= 0.005),
    }


def boarding_words(flyer: Flyer, target: Flyer) -> dict[str, str]:
    if target.is_hulk:
        return {"brief": "no roll", "words": "a hulk", "odds": "It is taken at once"}
    chance = boarding_chance(flyer.ship.class_number, target.ship.class_number, flyer.battle.rules)
    return {
        "brief": f"{chance * 36} in 36",
        "words": "alongside" if target.ship.fort else "if it too writes speed 0",
        "odds": f"{percent(chance, 0)} to take it",
    }


def enemies_of(flyer: Flyer, flyers: Iterable[Flyer]) -> list[Flyer]:
    """Those that are worth firing at."""
    others = (one for one in flyers if one.ship.side != flyer.ship.side and not one.is_hulk)
    return [one for one in others if one.captor == NOBODY and one.edge == NO_EDGE]


def balked_shots(flyer: Flyer, bases: Iterable[Base], targets: list[Flyer]) -> Iterator[Any]:
    """Why there is no shot at each of some targets, if it is in range from one of the bases."""
    bases = list(bases)
    for target in targets if flyer.values.guns else ():
        near = (one for one in bases if firing.in_range(gap(one, target.base), flyer.battle.rules))
        if (base := next(near, None)) is None:
            continue
        arc, dice, cloud, rock = flyer.guns.line(base, target.base)
        if rock or not dice:
            why = f"she would have no dice ({aim_words(flyer.ship, arc, cloud)})"
            why = f"{rock} blocks the line of fire" if rock else why
            text = f"No shot at {target.ship.id}: {why}."
            yield {"text": text, "from": base.at, "to": target.base.at}
