"""Everything that a player may ask of the generator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import chain, count
from pathlib import Path

from etherflyer.battle.model import Table
from etherflyer.errors import InputError, option, refuse
from etherflyer.generate.option_values import read_value
from etherflyer.rules import limits
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.limits import LARGEST_TABLE_CM, MOST_POINTS, SMALLEST_TABLE_CM
from etherflyer.rules.vessels import CLASS_NUMBERS
from etherflyer.words.suggest import folded

DEFAULT_KIND = "fleet-action"
MOST_PLAYERS = 12
MOST_PEOPLE = MOST_PLAYERS * limits.PLAYTEST_SIDES
LONGEST_EVENING = 24 * 60
LEAST_TILT = 0.1


@dataclass(frozen=True)
class Request:
    """What is wanted. None leaves a choice to the kind.

    A field also takes the text that the command takes, a list for a tuple, and one value for many.
    """

    kind: str = DEFAULT_KIND  # or the path of a recipe
    seed: int = 0
    points: float | None = None  # a side
    sides: int | None = None
    ships: tuple[int, int] | None = None  # the fewest and most a side
    players: tuple[int, ...] = ()  # a side, or for each side in turn
    classes: tuple[int, ...] = CLASS_NUMBERS
    civilians: bool | None = None  # True: one at least on each side
    variants: bool = True
    designs: Path | None = None
    powers: tuple[str, ...] = ()
    table: Table | None = None
    minutes: int | None = None
    turns: int | None = None
    mirror: bool = False
    collection: Path | None = None
    shared: bool = False  # any model in the collection may serve any side
    against: Path | None = None
    tilt: tuple[float, ...] = ()  # each side's share of the wins, in any unit
    rules: HouseRules = STANDARD_RULES
    rules_file: Path | None = None  # read, unless `rules` is given
    fleets_only: bool = False
    playtest: bool = True  # False takes the first draft, and measures nothing
    thorough: bool = False  # the balance is settled under the sea-lord
    people: int | tuple[str, ...] | None = None  # how many are coming, or their names
    all_models: bool = False  # every model in the collection is on the table
    terrain: str | None = None  # "light" or "heavy", besides any that the kind has; or "none"

    def __post_init__(self) -> None:
        for field in fields(self):
            if (value := getattr(self, field.name)) is not field.default:
                value = field.default if value is None else read_value(field.name, value)
                object.__setattr__(self, field.name, value)
        refuse(self._problems())
        if self.rules_file and self.rules is STANDARD_RULES:
            from etherflyer.files.battle.reader import read_house_rules  # slow to load

            object.__setattr__(self, "rules", read_house_rules(self.rules_file))

    @property
    def most_ships(self) -> int:
        return limits.SHIPS if self.fleets_only else limits.PLAYTEST_SHIPS

    @property
    def names(self) -> tuple[str, ...]:
        """Of those who are coming. Namesakes are numbered."""
        names: dict[str, str] = {}
        for name in self.people if isinstance(self.people, tuple) else ():
            numbered = chain([name], (f"{name} {number}" for number in count(2)))
            name = next(each for each in numbered if folded(each) not in names)
            names[folded(name)] = name
        return tuple(names.values())

    @property
    def head_count(self) -> int:
        return len(self.people) if isinstance(self.people, tuple) else self.people or 0

    def _problems(self) -> Iterator[str]:
        table = (self.table.width, self.table.depth) if self.table else ()
        for name, given, least, most, unit in (
            ("seed", (self.seed,), 0, limits.SEED, ""),
            ("points", (self.points,), 1, MOST_POINTS, ""),
            ("sides", (self.sides,), 1, limits.PLAYTEST_SIDES, ""),
            ("ships", self.ships or (), 1, self.most_ships, ""),
            ("players", self.players, 1, MOST_PLAYERS, " a side"),
            ("people", () if self.people is None else (self.head_count,), 1, MOST_PEOPLE, ""),
            ("classes", self.classes or (0,), 1, len(CLASS_NUMBERS), ""),
            ("table", table, SMALLEST_TABLE_CM, LARGEST_TABLE_CM, " cm each way"),
            ("minutes", (self.minutes,), 15, LONGEST_EVENING, " minutes"),
            ("turns", (self.turns,), 1, limits.TURNS, ""),
        ):
            if not all(value is None or least <= value <= most for value in given):
                yield f"{option(name)} must be from {least:,} to {most:,}{unit}."
        if self.ships and self.ships[0] > self.ships[1]:
            yield f"{option('ships')} takes the smaller number first, as in 4-6."
        if set(self.classes) == {CLASS_NUMBERS[-1]}:
            yield f"Nobody should command only a class V. Add another to {option('classes')}."
        yield from _tilt_problems(self.tilt)
        if self.shared and self.collection is None:
            yield f"{option('shared')} needs a collection to share. Add {option('collection')}."
        if self.all_models and self.collection is None:
            yield f"{option('all_models')} needs a collection. Add {option('collection')}."
        for name in ("table", "turns", "thorough", "terrain"):
            if self.fleets_only and getattr(self, name):
                yield f"{option(name)} is for a scenario. Leave it out, or {option('fleets_only')}."
        if self.thorough and not self.playtest:
            unplayed = option("playtest", False)
            yield f"{option('thorough')} is a longer playtest, so it cannot go with {unplayed}."
        if self.designs and self.collection:
            yield (
                f"{option('designs')} cannot be used with {option('collection')}. "
                "Give a model's values in its row instead."
            )


def _tilt_problems(tilt: Sequence[float]) -> Iterator[str]:
    if not all(0 < share < 1e300 for share in tilt) or min(tilt or [0]) < LEAST_TILT * sum(tilt):
        yield f"{option('tilt')} must leave each side {LEAST_TILT:.0%} of the wins at least."


def target_shares(tilt: Sequence[float], sides: int) -> tuple[float, ...]:
    """Each side's share of the wins: equal, unless a tilt is given."""
    if tilt and len(tilt) != sides:
        raise InputError(f"{option('tilt')} has {len(tilt)} figures for {sides} sides.")
    refuse(_tilt_problems(tilt))
    shares = tilt or (1,) * sides
    return tuple(share / sum(shares) for share in shares)
