"""One print job: the options checked, and the vessels that they pick."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from etherflyer.battle.model import Battle, Ship
from etherflyer.errors import InputError
from etherflyer.printing.canvas.fonts import FONT_HINT, load_font, missing
from etherflyer.printing.canvas.style import Press
from etherflyer.printing.options import CARD_SIZES, PACK_PARTS, PAPERS, PrintOptions
from etherflyer.rules import limits
from etherflyer.rules.vessels import CLASS_NUMBERS, Vessel, numeral
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import suggest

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
    options = replace(options, paper=options.paper.lower(), card_size=options.card_size.lower())
    rules = options.rules or battle.rules
    if options.base_mm is not None:
        rules = replace(rules, base_mm=options.base_mm)
    battle = replace(battle, rules=rules)
    if problems := list(_option_problems(battle, options)):
        raise InputError(*problems)
    for font in options.fonts:
        load_font(font)
    picked = {name.casefold() for name in options.ships}
    sides = {name.casefold() for name in options.sides}
    entries = tuple(
        Picked(ship, vessel, battle.side_numbers[ship.side], ship.base_cm(rules) * 10)
        for ship, vessel in zip(battle.ships, battle.vessels, strict=True)
        if not (picked or sides)
        or ship.side.casefold() in sides
        or picked & {ship.id.casefold(), ship.name.casefold()}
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
    if problems:
        raise InputError(*problems)


def unknown(kind: str, word: str, choices: Collection[str]) -> Iterator[str]:
    """A complaint, unless the word is one of the choices in any case of letters."""
    if word.casefold() not in {choice.casefold() for choice in choices}:
        near, some = (
            suggest(word, choices),
            [quoted(choice) for choice in list(choices)[:12] if choice],
        )
        hint = f" Did you mean {quoted(near)}?" if near else f" Try {', '.join(some)}." * bool(some)
        yield f"There is no {kind} {quoted(word)}.{hint}"


def _option_problems(battle: Battle, options: PrintOptions) -> Iterator[str]:
    if not battle.ships:
        yield "There are no ships to print."
    yield from unknown("paper", options.paper, PAPERS)
    yield from unknown("card size", options.card_size, CARD_SIZES)
    for part in options.parts:
        yield from unknown("part of the pack called", part, PACK_PARTS)
    for side in options.sides:
        yield from unknown("side", side, battle.side_numbers)
    names = [ship.id for ship in battle.ships] + [ship.name for ship in battle.ships]
    for ship in options.ships:
        yield from unknown("ship", ship, names)
    if not limits.SMALLEST_BASE_MM <= battle.rules.base_mm <= limits.LARGEST_BASE_MM:
        yield (
            f"A base of {battle.rules.base_mm:g} mm is past the limit: bases run from "
            f"{limits.SMALLEST_BASE_MM} to {limits.LARGEST_BASE_MM} mm across the flats."
        )


def _standard_vessels() -> Battle:
    ships = (
        Ship(number, f"{letter}{number}", names[number - 1], "", civilian=letter == "C")
        for letter, names in (("W", _WARSHIPS), ("C", _CIVILIANS))
        for number in CLASS_NUMBERS
    )
    return Battle(tuple(ships))
