"""`ship`: one vessel's values, damage bands and points."""

from typing import Annotated, Any

import typer

from etherflyer.cli import common
from etherflyer.cli.common import emit_json, say, show_table
from etherflyer.rules import firing
from etherflyer.rules.damage import Band, band, damage_track, present_values
from etherflyer.rules.points import points
from etherflyer.rules.vessels import Vessel, numeral

app = typer.Typer()

BAND_NAMES = ("sound", "25%", "50%", "75%", "hulk")


@app.command()
def ship(
    class_name: Annotated[str, typer.Argument(metavar="CLASS", help="I to V, or 1 to 5.")],
    civilian: common.Civilian = False,
    hull: common.Hull = None,
    guns: common.Guns = None,
    max_speed: common.MaxSpeed = None,
    turn: common.TurnValue = None,
    damage: common.Damage = 0,
    rules_file: common.RulesFile = None,
    json: common.Json = False,
) -> None:
    """Show one vessel's values, damage bands and points.

    Examples:

    \b
      etherflyer ship III
      etherflyer ship II --civilian --damage 4
      etherflyer ship IV --guns 6 --max-speed 16
    """
    rules = common.house_rules(rules_file)
    vessel = common.vessel_from(class_name, civilian, hull, guns, max_speed, turn, damage, rules)
    facts = {
        "class": numeral(vessel.class_number),
        "civilian": civilian,
        **present_values(vessel, damage, rules)._asdict(),
        "acceleration": vessel.class_number,
        "damage": damage,
        "band": BAND_NAMES[band(vessel.hull, damage)],
        "points": points(vessel, damage, rules),
        "undamaged_points": points(vessel, 0, rules),
        "bands": [band_facts(row) for row in damage_track(vessel, rules)],
    }
    if json:
        emit_json(facts)
    else:
        _show_ship(title(vessel, damage), facts)


def band_facts(row: Band) -> dict[str, Any]:
    return {
        "band": BAND_NAMES[row.number],
        "first": row.first,
        "last": row.last,
        "guns": row.values.guns,
        "end_on": firing.gun_dice(row.values.guns, True),
        "max_speed": row.values.max_speed,
        "turn": row.values.turn,
    }


def title(vessel: Vessel, damage: int) -> str:
    name = f"Class {numeral(vessel.class_number)}{' civilian' if vessel.civilian else ''}"
    return f"{name} with {damage} damage" if damage else name


def damage_span(row: dict[str, Any]) -> str:
    return f"{row['first']}-{row['last']}" if row["last"] > row["first"] else str(row["first"])


def _show_ship(name: str, facts: dict[str, Any]) -> None:
    scored = f" in a fleet; scoring uses its undamaged {facts['undamaged_points']:g}"
    say(f"{name}: {facts['points']:g} points{scored if facts['damage'] else ''}")
    line = "Hull {hull}, gun dice {guns}, max speed {max_speed}, Turn {turn}, "
    say((line + "acceleration {acceleration}\n").format(**facts))
    rows = [
        (
            row["band"],
            damage_span(row),
            *(row[key] for key in ("guns", "end_on", "max_speed", "turn")),
            "< now" if facts["damage"] and row["band"] == facts["band"] else "",
        )
        for row in facts["bands"]
    ]
    show_table(("Band", "Damage", "Broadside", "End-on", "Speed", "Turn", ""), rows, "lrrrrr")
