"""A new scenario or set of fleets: what was made, how fair it is, and where it was written."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from etherflyer.battle.balance_wording import balance_table, stronger_play
from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.wording import ship_type
from etherflyer.rules.vessels import numeral
from etherflyer.service.results import Told, as_data
from etherflyer.words.figures import Listing, figure, line, percent


@dataclass(frozen=True)
class Generated:
    battle: Battle
    seed: int
    files: Sequence[Path]
    changes: Sequence[str] | None = None  # that rebalancing made

    def data(self) -> Any:
        battle = self.battle
        sides = [
            {"name": side.name, "role": side.role, "handicap": side.handicap}
            | {"points": round(battle.fleet_points(side.name), 2)}
            | {"ships": list(map(self._ship_data, battle.fleet(side.name)))}
            for side in battle.sides
        ]
        about = {key: getattr(battle, key) for key in ("kind", "title", "command", "turn_limit")}
        rest = {"sides": sides, "balance": battle.balance, "files": self.files}
        changes = {} if self.changes is None else {"changes": self.changes}
        return as_data({"seed": self.seed, **about, **rest, **changes})

    def told(self) -> Told:
        battle, players = self.battle, any(ship.player for ship in self.battle.ships)
        headers = ["Id", "Vessel", "Class", "Hull", "Guns", "Speed", "Turn", "Points"] + [
            "Player"
        ] * players
        told: list[str | Listing] = [f"{battle.title or 'The battle'} (seed {self.seed})"]
        for side in battle.sides:
            name, role = side.name, f", {side.role}" if side.role else ""
            rows = [self._ship_row(ship)[: len(headers)] for ship in battle.fleet(name)]
            told += [
                f"\n{name}{role}: {figure(battle.fleet_points(name))} points",
                Listing(headers, rows, "lllrrrrr"),
            ]
        if (changes := self.changes) is not None:
            told.append(
                "\n  ".join(["\nChanged:", *changes]) if changes else "\nNothing was changed."
            )
        return [*told, "", *self._balance(), *(f"Wrote {path}" for path in self.files)]

    def _ship_data(self, ship: Ship) -> dict[str, object]:
        figures = ship.vessel(self.battle.rules)._asdict()
        names = {"id": ship.id, "name": ship.name, "class": numeral(figures.pop("class_number"))}
        notes = {"design": ship.design, "damage": ship.damage, "player": ship.player}
        return {**names, **figures, **notes, "points": ship.cost(self.battle.rules)}

    def _ship_row(self, ship: Ship) -> list[object]:
        _, hull, *figures, _ = ship.vessel(self.battle.rules)
        left, cost = (
            f"{hull - ship.damage}/{hull}" if ship.damage else hull,
            figure(ship.cost(self.battle.rules)),
        )
        return [ship.id, line(ship.name), ship_type(ship), left, *figures, cost, ship.player or ""]

    def _balance(self) -> Told:
        if (balance := self.battle.balance) is None:
            return ["Balance has not been measured."]
        headers, *scores = balance_table(balance)
        rows = [
            (*row, figure(side.handicap))
            for row, side in zip(scores, self.battle.sides, strict=True)
        ]
        return [
            f"Computer captains fought it {balance.games:,} times on fresh dice, "
            f"and drew {percent(balance.draw)}.",
            Listing((*headers, "Handicap"), rows, "lrrrrrr"),
            *stronger_play(balance),
            *(f"The search fell short: {shortfall}" for shortfall in balance.shortfalls),
            "",
        ]
