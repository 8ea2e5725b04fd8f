"""One print job: the options checked, and the vessels that they pick."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Ship
from etherflyer.battle.present import as_they_stand
from etherflyer.battle.rule_wording import end_arc
from etherflyer.battle.state import GameState
from etherflyer.errors import InputError, option, refuse, remark, within
from etherflyer.files import values
from etherflyer.printing.canvas.fonts import FONT_HINT, missing
from etherflyer.printing.canvas.style import Press
from etherflyer.printing.checks import checked
from etherflyer.printing.moment import game_after
from etherflyer.printing.options import PrintOptions
from etherflyer.rules.vessels import CLASS_NUMBERS, Vessel, numeral
from etherflyer.words.quoting import quoted

_TURNS_WITH_NO_LIMIT = 16
_WARSHIPS = ("Dreadnought", "Battleship", "Cruiser", "Gunboat", "Patrol Yacht")
_CIVILIANS = ("Ether Liner", "Freighter", "Merchantman", "Packet", "Lighter")


class Picked(NamedTuple):
    """A ship to be printed, as the game has left it."""

    ship: Ship
    vessel: Vessel
    side: int
    base_mm: float
    fate: str
    gone: bool
    arc: float  # the degrees of its front and rear arcs, or 0 if it has none that matter

    @property
    def name(self) -> str:
        return self.ship.name or self.ship.id

    @property
    def rating(self) -> str:
        kind = " FORT" if self.ship.fort else " CIVILIAN" * self.vessel.civilian
        return f"CLASS {numeral(self.vessel.class_number)}{kind}"

    @property
    def look(self) -> tuple[int, bool, bool]:
        """What picks its silhouette."""
        return self.vessel.class_number, self.vessel.civilian, self.ship.fort


@dataclass(frozen=True)
class Job:
    aid: str
    battle: Battle  # as it opens, which is what scoring and balance go by
    state: GameState | None  # once a turn has been played
    entries: tuple[Picked, ...]
    options: PrintOptions
    press: Press
    standard: bool  # there is no battle: these are the standard vessels

    @property
    def title(self) -> str:
        return self.battle.title or "Ether Flyers of 1889"

    @property
    def played(self) -> int:
        return self.state.turn if self.state else 0

    @property
    def top_speed(self) -> int:
        """The most that any vessel of the battle can write, picked or not."""
        speeds = (ship.speed for ship in self.battle.ships)
        return max(*speeds, *(vessel.max_speed for vessel in self.battle.vessels))

    @property
    def top_class_speed(self) -> int:
        """The same, with room for a vessel of any class."""
        return max(self.top_speed, *(usual.max_speed for usual in self.battle.rules.classes))

    @property
    def turns_left(self) -> range:
        """The turns still to play, or more than most games last if there is no limit."""
        last = self.battle.turn_limit or self.played + _TURNS_WITH_NO_LIMIT
        return range(self.played + 1, max(last, self.played + 1) + 1)

    def deployed(self) -> "Job":
        """The same, with a place for every ship."""
        if self.state or self.standard:
            return self
        battle = deployed(self.battle)
        ships = {ship.id: ship for ship in battle.ships}
        entries = tuple(entry._replace(ship=ships[entry.ship.id]) for entry in self.entries)
        return replace(self, battle=battle, entries=entries)

    def fleets(self) -> dict[int, list[Picked]]:
        """The picked vessels, by side number."""
        fleets: dict[int, list[Picked]] = {}
        for entry in sorted(self.entries, key=lambda entry: entry.side):
            fleets.setdefault(entry.side, []).append(entry)
        return fleets


def prepare(battle: Battle | None, options: PrintOptions, aid: str = "pack") -> Job:
    standard, battle = battle is None, battle or _standard_vessels()
    if not battle.ships:
        raise InputError("There are no ships to print.")
    aid, options = checked(aid, battle, options)
    rules = options.rules or battle.rules
    with within(option("rules")):
        values.base_mm(rules.base_mm)
    # The turns were played on the file's bases, whatever size is to be printed.
    battle, state = game_after(replace(battle, rules=rules), options.turn)
    if options.base_mm is not None and aid != "report":
        battle = replace(battle, rules=replace(rules, base_mm=options.base_mm))
        if all(ship.base_mm for ship in battle.ships):
            remark("Every ship has a `base_mm` of its own, so the size that you gave is not used.")
    everyone = not (options.ships or options.sides or options.players)
    entries = tuple(
        Picked(
            ship,
            vessel,
            battle.side_numbers[ship.side],
            ship.base_cm(battle.rules) * 10,
            fate,
            gone,
            end_arc(battle.rules, ship.fort),
        )
        for (ship, fate, gone, *_), vessel in zip(
            as_they_stand(battle, state), battle.vessels, strict=True
        )
        if everyone
        or ship.side in options.sides
        or ship.id in options.ships
        or ship.player in options.players
    )
    press = Press(options.ink_saving, options.fonts)
    return Job(aid, battle, state, entries, options, press, standard)


def check_characters(ships: Collection[Ship], press: Press) -> None:
    """Refuse, naming each ship, any words of theirs that would print as blanks."""
    problems = []
    for ship in ships:
        for key in ("id", "name", "side", "design", "player", "owner", "model"):
            if lacking := missing(getattr(ship, key) or "", "text", press.fonts):
                named = f"Ship {quoted(ship.id)} ({quoted(ship.name or ship.id)})"
                problems.append(f"{named}: no font has {lacking}, in its {key}. {FONT_HINT}")
    refuse(problems)


def _standard_vessels() -> Battle:
    ships = (
        Ship(number, f"{letter}{number}", names[number - 1], "", civilian=letter == "C")
        for letter, names in (("W", _WARSHIPS), ("C", _CIVILIANS))
        for number in CLASS_NUMBERS
    )
    return Battle(tuple(ships))
