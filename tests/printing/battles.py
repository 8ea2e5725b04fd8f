"""Battles to print."""

from dataclasses import replace
from pathlib import Path
from random import Random

from etherflyer.battle.model import (
    COUNTED_OBJECTIVES,
    STANDARD_OBJECTIVES,
    Balance,
    Battle,
    Objective,
    Order,
    Ship,
    Side,
    SideBalance,
    Table,
    Terrain,
    Turn,
)
from etherflyer.rules.house_rules import CLASS_TABLE, HouseRules, Values
from etherflyer.service.opening import load_battle

PROSE = "The mails are overdue, and two squadrons have been sent to ask why. " * 7
AWKWARD_NAMES = (
    "SMS Kurfürst Friedrich Wilhelm der Grosse von Brandenburg und Preussen",
    "W" * 60,
    "Двенадцать Апостолов Ύδρα Błyskawica",
    "<b>R&D",
    "ÅÉÎ gjpqy " * 10,
    "I",
)


def fleet(*ships, **more):
    """Ships of one side, each given as its keys."""
    keys = ({"class_number": 3, "name": "", "side": "", **ship} for ship in ships)
    return Battle(tuple(Ship(**{"id": f"S{n}", **key}) for n, key in enumerate(keys, 1)), **more)


def six_a_side(players=1):
    ships = tuple(
        Ship(
            class_number,
            f"{letter}{n}",
            f"{side} {word}",
            side,
            at=(40 + 15 * n, y),
            heading=heading,
            speed=4,
            player=f"Player {n % players + 1}" if players > 1 else None,
        )
        for letter, side, y, heading in (("A", "Britain", 30, 0), ("B", "Russia", 90, 180))
        for n, (class_number, word) in enumerate(
            zip((1, 1, 2, 3, 4, 5), ("One", "Two", "Three", "Four", "Five", "Six"), strict=True), 1
        )
    )
    scores = tuple(
        SideBalance(name, 0.5, 0.5, 0.48, 0.52, 0.5, 0.5) for name in ("Britain", "Russia")
    )
    return Battle(
        ships,
        "Action off Phobos",
        turn_limit=12,
        table=Table(180, 120),
        side_notes=(Side("Britain", orders=PROSE), Side("Russia", 2, orders=PROSE)),
        objectives=(
            *STANDARD_OBJECTIVES,
            Objective("leave", "Russia", ("B1",), share=1, edge="south"),
            Objective("hold", points=2, at=(90, 60), radius=15),
        ),
        situation=f"{PROSE}\n\n{PROSE}",
        balance=Balance(4000, 1, 0.05, 11, 2, scores),
    )


def extremes():
    hulls = (200, 1, 37, 64, 3, 199)
    ships = tuple(
        Ship(
            1 + n % 5,
            "W" * 12 + str(n) if n % 2 else f"X{n}",
            name,
            AWKWARD_NAMES[n % 2],
            civilian=n == 1,
            hull=hull,
            guns=100 * (n % 2),
            max_speed=60,
            turn=6,
            base_mm=(15, 100, None)[n % 3],
            damage=hull // 2,
            design=AWKWARD_NAMES[n - 1],
            player=AWKWARD_NAMES[n % 3],
        )
        for n, (name, hull) in enumerate(zip(AWKWARD_NAMES, hulls, strict=True))
    )
    return Battle(ships, AWKWARD_NAMES[0] * 2, turn_limit=200, situation=PROSE * 14)


FINISHED = ("ambush", "convoy", "cutting-out", "duel", "melee")


def finished(kind, whole=False):
    """A game that the first release stored; or the same moves, scored in whole numbers."""
    battle = load_battle(Path(__file__).parents[1] / "released/format-1" / f"{kind}-finished.toml")
    if not whole:
        return battle
    more = (
        Objective("damage", ships=(battle.ships[0].id,), per_hit=2),
        Objective("protect", battle.sides[0].name, points=3, per_box=1),
        Objective("leave", battle.sides[1].name, points=4, per_box=2, edge="west"),
        Objective("hold", points=3, at=(60, 60), radius=25),
    )
    notes = (Side(battle.sides[1].name, handicap=7),)
    return replace(battle, objectives=(*COUNTED_OBJECTIVES, *more), side_notes=notes)


EVERY_RULE = HouseRules(
    classes=(Values(40, 16, 8, 2), *CLASS_TABLE[1:]),
    round_down="remainder",
    range=45.5,
    hit_on=5,
    reroll=False,
    arc=90,
    end_on_fraction=0.33,
    acceleration=(2, 3, 4, 5, 6),
    damage_bands=(30, 60, 90),
    boarding_reach=2.5,
    boarding_bonus=1,
    civilian_fraction=0.75,
    notes="A hulk may be towed at speed 4.\n<b>{{ 7 * 7 }}</b> # no *ramming*",
)


def strewn(pieces):
    """Six a side, with small rocks and clouds between the fleets."""
    chance = Random(pieces)
    terrain = tuple(
        Terrain(
            ("rock", "rock", "cloud")[n % 3],
            (round(chance.uniform(5, 175), 1), round(chance.uniform(40, 80), 1)),
            chance.choice((0.5, 1, 1.5, 2, 2.5, 3, 4, 5.5)),
        )
        for n in range(pieces)
    )
    return replace(six_a_side(), terrain=terrain, balance=None)


# In turn 1 a fort fires through a cloud. In turn 2 a rock blocks A1's shot at B2, which has yet to
# move, and A2 runs into another.
BELT = Battle(
    (
        Ship(3, "A1", "Nile", "Red", at=(40, 40), speed=6),
        Ship(4, "A2", "Hare", "Red", at=(55, 20), heading=60, speed=8, civilian=True),
        Ship(2, "B1", "Gibraltar", "Blue", at=(20, 58), fort=True),
        Ship(1, "B2", "Hoche", "Blue", at=(66, 58), heading=180, speed=8),
    ),
    "The Belt",
    turn_limit=8,
    table=Table(120, 90),
    terrain=(
        Terrain("rock", (53, 48), 4),
        Terrain("cloud", (29, 50), 6),
        Terrain("rock", (70, 30), 3),
        Terrain("cloud", (100, 70), 12),
    ),
    turns=(
        Turn((Order("B1", 0, "fire A1 |", hits=2),)),
        Turn((Order("A1", 6, "fire B2 3 | 3"), Order("A2", 8, "4 | 4"))),
    ),
)
