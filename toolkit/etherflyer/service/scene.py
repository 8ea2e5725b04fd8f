"""The table at one moment, as data for a screen to draw. Lengths are in cm."""

from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState
from etherflyer.rules.vessels import numeral
from etherflyer.service.results import as_data


def scene_of(battle: Battle, state: GameState) -> Any:
    """The vessels that are on the table. One that is still to come may be a secret."""
    ships = [
        {
            "id": ship.id,
            "name": ship.name,
            "side": battle.side_numbers[ship.side],
            "class": numeral(ship.class_number),
            "civilian": ship.civilian,
            "fort": ship.fort,
            "across": ship.base_cm(battle.rules),
            "at": now.at,
            "heading": now.heading,
            "note": "hulk" * (now.status == "hulk"),
        }
        for ship, now in zip(battle.ships, state.ships, strict=True)
        if now.status in ("active", "hulk")
    ]
    aims = battle.scoring
    scene = {
        "table": battle.table,
        "sides": list(battle.side_numbers),
        "ships": ships,
        "terrain": [{"id": name, **vars(piece)} for name, piece in battle.pieces.items()],
        "places": [{"at": aim.at, "radius": aim.radius} for aim in aims if aim.at],
        "exits": [{"edge": aim.edge, "side": aim.side} for aim in aims if aim.edge],
    }
    return as_data(scene, places=3)
