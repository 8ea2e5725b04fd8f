"""Laying rocks and clouds where the fleets will fight, but clear of their first moves."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from etherflyer.battle.model import Battle, Ship, Terrain, TerrainKind
from etherflyer.generate.chance import between, pick
from etherflyer.generate.setup.positions import Point
from etherflyer.rules import limits
from etherflyer.rules.measure import EDGES, corner_radius, direction
from etherflyer.rules.speed import acceleration_of
from etherflyer.rules.terrain import line_meets

# The fewest and most rocks, and the same for clouds, for about a dozen vessels.
DENSITIES = {"light": ((2, 3), (1, 2)), "heavy": ((5, 7), (3, 5))}
USUAL_SHIPS = 12
RADII: dict[TerrainKind, tuple[int, int]] = {"rock": (3, 7), "cloud": (6, 9)}
# Any two rocks leave room for so many bases to pass between them abreast.
CHANNEL = 3
# How far a piece may lie to one side of the way from a vessel to where it is going.
ASIDE = 16
TRIES = 40


class Patch(NamedTuple):
    """So many pieces of one kind, each somewhere that `place` picks."""

    kind: TerrainKind
    pieces: tuple[int, int]
    radius: tuple[int, int]
    place: Callable[[Random, float], Point]  # the float grows from 1 as places are hard to find


def on_the_way(battle: Battle, density: str) -> list[Patch]:
    """Patches between the vessels and what they will make for: a mark, an edge or the enemy."""

    def place(rng: Random, spread: float) -> Point:
        ship = pick(rng, battle.ships)
        (x, y), (to_x, to_y) = _at(ship), pick(rng, _aims(battle, ship))
        part, aside = 0.25 + 0.6 * rng.random(), ASIDE * spread * (2 * rng.random() - 1)
        across = aside / (math.dist((x, y), (to_x, to_y)) + 1)
        east, north = to_x - x, to_y - y
        return x + part * east + across * north, y + part * north - across * east

    more = min(4, max(1, len(battle.ships) / USUAL_SHIPS) ** 0.5)
    return [
        Patch(kind, (round(fewest * more), round(most * more)), RADII[kind], place)
        for kind, (fewest, most) in zip(RADII, DENSITIES[density], strict=True)
    ]


def _at(ship: Ship) -> Point:
    assert ship.at is not None
    return ship.at


def _aims(battle: Battle, ship: Ship) -> list[Point]:
    assert battle.table is not None
    (x, y), table = _at(ship), battle.table
    exits = dict(zip(EDGES, ((x, table.depth), (table.width, y), (x, 0), (0, y)), strict=True))
    own = [aim for aim in battle.objectives if aim.side in (None, ship.side)]
    places = [aim.at or exits[aim.edge or ""] for aim in own if aim.at or aim.edge]
    enemies = [_at(other) for other in battle.ships if other.side != ship.side]
    return places * (1 + len(enemies) // 2) + enemies


def with_terrain(battle: Battle, patches: Sequence[Patch], seed: str, paired: bool) -> Battle:
    """If `paired`, each piece has a twin across the centre, so that two like sides fare alike.

    Each piece has its own stream, so that a small change to the set-up moves few of them.
    """
    assert battle.table is not None
    pieces: list[Terrain] = []
    middle = 2 * int(battle.table.width / 2), 2 * int(battle.table.depth / 2)
    for number, patch in enumerate(patches):
        count = between(Random(f"{seed} {number}"), *patch.pieces)
        for each in range(-(-count // 2) if paired else count):
            rng = Random(f"{seed} {number} {each}")
            for attempt in range(TRIES):
                radius = between(rng, *patch.radius)
                x, y = map(round, patch.place(rng, 1 + attempt / 10))
                places = [(x, y), (middle[0] - x, middle[1] - y)][: 1 + paired]
                new = [Terrain(patch.kind, at, radius) for at in places]
                if all(_fits(one, [*pieces, *new[:n]], battle) for n, one in enumerate(new)):
                    pieces += new
                    break
    pieces = sorted(pieces[: limits.TERRAIN], key=lambda one: (one.kind != "rock", one.at))
    return replace(battle, terrain=tuple(pieces))


def _fits(piece: Terrain, others: Iterable[Terrain], battle: Battle) -> bool:
    assert battle.table is not None
    (x, y), radius, table = piece.at, piece.radius, battle.table
    channel = CHANNEL * battle.rules.base_mm / 10
    if min(x, y, table.width - x, table.depth - y) < radius:
        return False
    for other in others:
        apart = channel if piece.kind == other.kind == "rock" else 1
        if math.dist(piece.at, other.at) < radius + other.radius + apart:
            return False
    if piece.kind == "cloud":
        return True
    on_mark = any(math.dist(piece.at, at) < radius + size / 2 for at, size in battle.marks)
    return not (on_mark or any(_endangers(piece, ship, battle) for ship in battle.ships))


def _endangers(rock: Terrain, ship: Ship, battle: Battle) -> bool:
    """Whether it is beside a vessel's berth, or too close ahead to be steered round."""
    vessel, base = ship.vessel(battle.rules), ship.base_cm(battle.rules)
    slowing = acceleration_of(ship.class_number, battle.rules)
    steers = vessel.turn > 0 and ship.damage < vessel.hull / 4
    ahead = ship.speed + 2 * base if steers else ship.speed**2 / (2 * slowing) + ship.speed
    (x, y), (east, north) = _at(ship), direction(ship.heading)
    berth = rock.radius + corner_radius(base) + (1 if ship.fort else base)
    return line_meets(ahead * east, ahead * north, rock.at[0] - x, rock.at[1] - y, berth)
