"""Awkward battles for the simulator: any heading, variants, mixed bases, many sides, crowding."""

import math
from dataclasses import replace
from random import Random

from etherflyer.battle.model import (
    STANDARD_OBJECTIVES,
    Battle,
    Objective,
    Ship,
    Side,
    Table,
    Terrain,
)
from etherflyer.battle.score import standing
from etherflyer.referee.game import play_battle
from etherflyer.rules.house_rules import CLASS_TABLE, HouseRules, Values
from etherflyer.rules.scoring import STATUSES


def fleets(*classes, **battle):
    ships = (
        Ship(number, f"{side}{place}", f"{side} {place}", side)
        for side, fleet in zip("ABCDEF", classes, strict=False)
        for place, number in enumerate(fleet, 1)
    )
    return Battle(tuple(ships), **battle)


def random_rules(rng):
    """Keys of [rules], each given in about half of them."""
    reroll = rng.random() < 0.5
    keys = {
        "range": rng.choice([8, 20, 45, round(rng.uniform(5, 60), 1)]),
        "hit_on": rng.choice([5, 5, 4, rng.randint(2, 6)]),
        "reroll": reroll,
        "arc": rng.choice([0, 30, 90, 120, 180, round(rng.uniform(1, 179), 1)]),
        "end_on_fraction": rng.choice([0, 0.25, 0.75, 1]),
        "acceleration": tuple(rng.randint(1, 9) for _ in range(5)),
        "damage_bands": tuple(sorted(rng.choice([100, rng.randint(1, 99)]) for _ in range(3))),
        "boarding_reach": rng.choice([0, 0.5, 3, 6]),
        "boarding_bonus": rng.randint(-3, 6),
        "civilian_fraction": rng.choice([0, 0.25, 0.75, 1]),
    }
    return {key: value for key, value in keys.items() if rng.random() < 0.5}


def expanded_battle(seed):
    """An awkward battle under random house rules, with rocks, clouds and forts."""
    rng, battle = Random(f"expanded {seed}"), awkward_battle(seed)
    rules = replace(battle.rules, **random_rules(rng))
    ships = [
        replace(ship, damage=min(ship.damage, ship.vessel(rules).hull)) for ship in battle.ships
    ]
    moored = {"speed": 0, "max_speed": None, "turn": None, "arrives": None}
    ships = [replace(ship, fort=True, **moored) if rng.random() < 0.1 else ship for ship in ships]
    terrain, width = [], max(max(ship.at) for ship in ships)
    for _ in range(rng.randint(0, 14)):
        at, kind = (rng.uniform(0, width), rng.uniform(0, width)), rng.choice(["rock", "cloud"])
        room = min(math.dist(at, ship.at) - 3 for ship in ships) if kind == "rock" else math.inf
        if room > 0.5:
            terrain.append(Terrain(kind, at, min(room, rng.uniform(0.5, 13))))
    return replace(battle, ships=tuple(ships), rules=rules, terrain=tuple(terrain))


def awkward_battle(seed):
    rng = Random(seed)
    sides, width = "ABCDEF"[: rng.choice([2, 2, 2, 3, 4, 6])], rng.choice([60, 90, 150])
    rules = HouseRules(
        rng.choice([30, 25, 40]),
        rng.choice([CLASS_TABLE, (Values(20, 9, 10, 2), *CLASS_TABLE[1:])]),
        rng.choice(["loss", "remainder"]),
    )
    ships = []
    for number in range(rng.randint(len(sides), 14)):
        ships.append(_ship(rng, number, sides[number % len(sides)], width, ships, rules))
    table = Table(width, width * 0.8) if rng.random() < 0.85 else None
    return Battle(
        tuple(ships),
        table=table,
        rules=rules,
        turn_limit=rng.choice([None, 6, 15]),
        side_notes=(Side("A", handicap=rng.choice([0, 3.5])),),
        objectives=_objectives(rng, ships, width) if table and rng.random() < 0.7 else (),
    )


def _ship(rng, number, side, width, others, rules):
    def sometimes(value):
        return value if rng.random() < 0.2 else None

    while True:
        at = (rng.uniform(0.2, 0.8) * width, rng.uniform(0.1, 0.7) * width)
        if all(math.dist(at, other.at) > 6 for other in others):
            break
    ship = Ship(
        rng.randint(1, 5),
        f"{side} {number}" if rng.random() < 0.1 else f"{side}{number}",
        f"Vessel {number}",
        side,
        civilian=rng.random() < 0.15,
        hull=sometimes(rng.randint(1, 30)),
        guns=sometimes(rng.randint(0, 30)),
        max_speed=sometimes(rng.choice([0, 0, 5, 34])),
        turn=sometimes(rng.randint(0, 6)),
        base_mm=sometimes(rng.uniform(15, 50)),
        at=at,
        heading=rng.choice([0, 60, 90, rng.uniform(0, 360)]),
        speed=rng.choice([0, rng.randint(0, 16)]),
        arrives=sometimes(rng.randint(1, 4)),
    )
    damage = sometimes(rng.randint(0, ship.vessel(rules).hull)) or 0
    return Ship(**vars(ship) | {"damage": damage})


def _objectives(rng, ships, width):
    def wins_at(most):
        return rng.choice([None, None, most])

    return (
        *STANDARD_OBJECTIVES,
        Objective("leave", "A", share=1, edge=rng.choice(["north", "west"]), wins_at=wins_at(2)),
        Objective("protect", "B", (ships[1].id,), points=7),
        Objective("capture", None, (ships[0].id,), points=25, wins_at=wins_at(1)),
        Objective("hold", points=2, at=(width / 2, width / 3), radius=14, wins_at=wins_at(5)),
    )


def disagreements(report, number, battle=None):
    """Where the referee's replay of a simulated game differs from what the simulator recorded."""
    outcome, log = report.trial.logged(number)
    ruling = play_battle(battle or report.game(number))
    found = [fault.message for fault in ruling.violations]
    for state, ships in zip(ruling.states[report.turns_played + 1 :], log, strict=True):
        for now, ship in zip(state.ships, ships, strict=True):
            heading = math.radians(now.heading)
            gaps = (now.at[0] - ship["x"], now.at[1] - ship["y"], now.owed - ship["owed"])
            gaps += (math.sin(heading) - ship["east"][ship["facing"]],)
            gaps += (math.cos(heading) - ship["north"][ship["facing"]],)
            same = (now.speed, now.damage) == (ship["speed"], ship["damage"])
            if not same or now.status != STATUSES[ship["status"]] or max(map(abs, gaps)) > 1e-6:
                found.append(f"turn {state.turn}, ship {ship['number']}: {now}")
    result = ruling.standing
    winners = [side.name for n, side in enumerate(report.sides) if outcome["winners"] >> n & 1]
    scores = zip(result.score.values(), outcome["scores"], strict=False)
    if list(result.leaders) != winners or any(abs(a - b) > 1e-9 for a, b in scores):
        found.append(f"the result: {result}")
    ended = [standing(ruling.battle, state).ending for state in ruling.states[-2:]]
    if not ended[-1] or (len(log) and ended[0]):
        found.append(f"the ending: {ended}")
    return found
