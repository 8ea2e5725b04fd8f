"""One print job: the options checked, and the vessels that they pick."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from etherflyer.battle.model import Battle, Ship
from etherflyer.errors import InputError, refuse
from etherflyer.files import values
from etherflyer.printing.canvas.fonts import FONT_HINT, load_font, missing
from etherflyer.printing.canvas.style import Press
from etherflyer.printing.options import CARD_SIZES, PACK_PARTS, PAPERS, PrintOptions
from etherflyer.rules.vessels import CLASS_NUMBERS, Vessel, numeral
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import choose

_WARSHIPS = ("Dreadnought", "Battleship", "Cruiser", "Gunboat", "Patrol Yacht")
_CIVILIANS = ("Ether Liner", "Freighter", "Merchantman", "Packet", "Lighter")


class Picked(NamedTuple):
    """A ship to be printed."""

    ship: Ship
    vessel: Vessel
    side: int
    base_mm: float

    @property
    def name(self) -> str:
        return self.ship.name or self.ship.id

    @property
    def rating(self) -> str:
        return f"CLASS {numeral(self.vessel.class_number)}" + " CIVILIAN" * self.vessel.civilian


@dataclass(frozen=True)
class Job:
    battle: Battle
    entries: tuple[Picked, ...]
    options: PrintOptions
    press: Press
    standard: bool  # there is no battle: these are the standard vessels

    @property
    def title(self) -> str:
        return self.battle.title or "Ether Flyers of 1889"

    def fleets(self) -> dict[int, list[Picked]]:
        """The picked vessels, by side number."""
        fleets: dict[int, list[Picked]] = {}
        for entry in sorted(self.entries, key=lambda entry: entry.side):
            fleets.setdefault(entry.side, []).append(entry)
        return fleets


def prepare(battle: Battle | None, options: PrintOptions) -> Job:
    standard, battle = battle is None, battle or _standard_vessels()
    if not battle.ships:
        raise InputError("There are no ships to print.")
    options = replace(
        options,
        paper=choose(options.paper, PAPERS, "paper"),
        card_size=choose(options.card_size, CARD_SIZES, "card size"),
        parts=tuple(choose(part, PACK_PARTS, "part of the pack called") for part in options.parts),
    )
    rules = options.rules or battle.rules
    rules = replace(
        rules, base_mm=values.base_mm(rules.base_mm if options.base_mm is None else options.base_mm)
    )
    battle = replace(battle, rules=rules)
    for font in options.fonts:
        load_font(font)
    sides, roster = set(map(battle.find_side, options.sides)), battle.roster
    picked = {number for word in options.ships for number in roster.find_all(word)}
    entries = tuple(
        Picked(ship, vessel, battle.side_numbers[ship.side], ship.base_cm(rules) * 10)
        for number, (ship, vessel) in enumerate(zip(battle.ships, battle.vessels, strict=True))
        if not (picked or sides) or ship.side in sides or number in picked
    )
    return Job(battle, entries, options, Press(options.ink_saving, options.fonts), standard)


def check_characters(ships: Collection[Ship], press: Press) -> None:
    """Refuse, naming each ship, any words of theirs that would print as blanks."""
    problems = []
    for ship in ships:
        for key in ("id", "name", "side", "design", "player"):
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
