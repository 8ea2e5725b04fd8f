"""Showing a new scenario or set of fleets."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from etherflyer.battle.model import Balance, Battle, Ship
from etherflyer.battle.wording import ship_type
from etherflyer.cli.common import emit_json, say, show_table
from etherflyer.rules.vessels import HouseRules, numeral
from etherflyer.words.figures import figure, line, percent


def as_json(
    battle: Battle, seed: int, files: Sequence[Path], changes: Sequence[str] | None
) -> None:
    sides = [
        {
            "name": side.name,
            "role": side.role,
            "handicap": side.handicap,
            "points": round(battle.fleet_points(side.name), 2),
            "ships": [_ship_facts(ship, battle.rules) for ship in battle.fleet(side.name)],
        }
        for side in battle.sides
    ]
    emit_json(
        {
            "seed": seed,
            "kind": battle.kind,
            "title": battle.title,
            "command": battle.command,
            "turn_limit": battle.turn_limit,
            "sides": sides,
            "balance": battle.balance and asdict(battle.balance),
            "files": [str(path) for path in files],
        }
        | ({} if changes is None else {"changes": changes})
    )


def _ship_facts(ship: Ship, rules: HouseRules) -> dict[str, object]:
    values = ship.vessel(rules)._asdict()
    return {
        "id": ship.id,
        "name": ship.name,
        "class": numeral(values.pop("class_number")),
        **values,
        "design": ship.design,
        "damage": ship.damage,
        "player": ship.player,
        "points": ship.cost(rules),
    }


def as_text(
    battle: Battle, seed: int, files: Sequence[Path], changes: Sequence[str] | None
) -> None:
    say(f"{battle.title or 'The battle'} (seed {seed})")
    players = any(ship.player for ship in battle.ships)
    headers = ["Id", "Vessel", "Class", "Hull", "Guns", "Speed", "Turn", "Points"]
    for side in battle.sides:
        role = f", {side.role}" if side.role else ""
        say(f"\n{side.name}{role}: {figure(battle.fleet_points(side.name))} points")
        rows = (_row(ship, battle.rules, players) for ship in battle.fleet(side.name))
        show_table(headers + ["Player"] * players, rows, "lllrrrrr")
    say()
    if changes is not None:
        say("\n  ".join(["Changed:", *changes]) + "\n" if changes else "Nothing was changed.\n")
    if battle.balance:
        _show_balance(battle, battle.balance)
    else:
        say("Balance has not been measured.")
    for path in files:
        say(f"Wrote {path}")
    if not files:
        say(f"To save these, give the same command with --seed {seed} --out fleets.toml")


def _row(ship: Ship, rules: HouseRules, players: bool) -> list[object]:
    vessel = ship.vessel(rules)
    hull = f"{vessel.hull - ship.damage}/{vessel.hull}" if ship.damage else vessel.hull
    values = (hull, vessel.guns, vessel.max_speed, vessel.turn, figure(ship.cost(rules)))
    return [ship.id, line(ship.name), ship_type(ship), *values, *[ship.player or ""] * players]


def _show_balance(battle: Battle, balance: Balance) -> None:
    say(
        f"Computer captains fought it {balance.games:,} times on fresh dice, "
        f"and drew {percent(balance.draw)}."
    )
    handicaps = {side.name: side.handicap for side in battle.sides}
    rows = (
        (
            side.name,
            *map(percent, (side.target, side.score)),
            f"{percent(side.score_low)} to {percent(side.score_high)}",
            *map(percent, (side.brawler, side.skirmisher)),
            figure(handicaps[side.name]),
        )
        for side in balance.sides
    )
    headers = ("Side", "Aim", "Admirals", "95% interval", "Brawlers", "Skirmishers", "Handicap")
    show_table(headers, rows, "lrrrrrr")
    for shortfall in balance.shortfalls:
        say(f"The search fell short: {shortfall}")
    say()
