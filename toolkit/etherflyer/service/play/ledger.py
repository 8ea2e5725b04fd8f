"""What every view of a game has: the score, the vessels' records, and the speeds to be written."""

from collections.abc import Collection, Mapping
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.battle.score import standing
from etherflyer.battle.state import GameState, ShipState
from etherflyer.battle.wording import facing, from_edges, ship_name, side_name
from etherflyer.referee.flyer import Flyer
from etherflyer.rules.damage import damage_track, present_values
from etherflyer.rules.manoeuvres import lowest_speed_for
from etherflyer.rules.speed import phase_distances
from etherflyer.rules.vessels import numeral
from etherflyer.service.play.seating import Command
from etherflyer.words.figures import capital, count, figure, listed

_FATES = {"captured": "a prize", "left": "has left", "waiting": "still to come", "hulk": "a hulk"}


def scores(battle: Battle, state: GameState) -> list[dict[str, str]]:
    score = standing(battle, state).score.items()
    return [{"name": capital(side_name(name)), "score": figure(each)} for name, each in score]


def result(battle: Battle, state: GameState) -> str:
    leaders = [side_name(name) for name in standing(battle, state).leaders]
    return f"Won by {leaders[0]}" if len(leaders) == 1 else f"Drawn between {listed(leaders)}"


def records(battle: Battle, before: GameState, now: GameState) -> list[dict[str, Any]]:
    """Each vessel's card. Hits since the turn began are shown, and have no effect as yet."""
    found = []
    ships = zip(battle.ships, battle.vessels, before.ships, now.ships, strict=True)
    for ship, vessel, was, present in ships:
        fate = _FATES.get(present.status, "")
        if present.status == "hulk" and was.damage < vessel.hull:
            fate = "a hulk when the turn ends"
        found.append(
            {"id": ship.id, "name": ship_name(ship), "side": battle.side_numbers[ship.side]}
            | {"class": numeral(ship.class_number), "fate": fate, "damage": was.damage}
            | {"fresh": present.damage - was.damage, "fort": ship.fort}
            | {"speed": None if present.status == "waiting" else present.speed}
            | {"bands": [row.first for row in damage_track(vessel, battle.rules)[1:]]}
            | present_values(vessel, was.damage, battle.rules)._asdict()
        )
    return found


def order_of(flyers: Collection[Flyer]) -> list[dict[str, Any]]:
    """The order of movement, once the speeds are revealed."""
    speeds = [one.speed for one in flyers]
    return [
        {"id": one.ship.id, "speed": one.speed, "cm": phase_distances(one.speed)}
        | {"tied": speeds.count(one.speed) > 1}
        for one in flyers
    ]


def slate(
    battle: Battle, state: GameState, command: Command, flyers: Mapping[int, Flyer]
) -> dict[str, Any]:
    """What a command may write, and its own secrets."""
    own = [one for _, one in sorted(flyers.items()) if one.ship.id in command.ships]
    rows = [
        {"id": one.ship.id, "was": one.before.speed, "usual": one.speed}
        | {"speeds": {speed: _speed_words(one, speed) for speed in one.legal_speeds}}
        for one in own
        if not (one.is_hulk or one.ship.fort)
    ]
    to_come = [
        f"{ship.id} is due on turn {ship.arrives}, {place_words(battle, now)}."
        for number, (ship, now) in enumerate(zip(battle.ships, state.ships, strict=True))
        if ship.id in command.ships and now.status == "waiting" and number not in flyers
    ]
    return {"name": command.name, "side": command.side, "rows": rows, "secrets": to_come}


def place_words(battle: Battle, now: ShipState) -> str:
    bow = facing(now.at, now.heading, battle.table)
    return f"{listed(from_edges(now.at, battle.table))}, with her bow pointing {bow}"


def changes_at(flyer: Flyer, speed: int) -> int:
    """The most changes of heading that a vessel could make in a turn at a speed."""
    return sum(lowest_speed_for(n + 1) <= speed for n in range(flyer.values.turn))


def _speed_words(flyer: Flyer, speed: int) -> str:
    first, second = phase_distances(speed)
    changes = changes_at(flyer, speed)
    turning = f"up to {count(changes, 'change')}" if changes else "no change of heading"
    return f"{first} + {second} cm, {turning}" if speed else "stands still, and may board"
