"""Everything that a player may ask of the generator, and the command that asks it."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from etherflyer.battle.model import Table
from etherflyer.errors import InputError
from etherflyer.files.values import parse_class
from etherflyer.generate.recipes.schema import LARGEST_TABLE_CM, MOST_POINTS, SMALLEST_TABLE_CM
from etherflyer.rules import limits
from etherflyer.rules.vessels import CLASS_NUMBERS, STANDARD_RULES, HouseRules, numeral
from etherflyer.words.quoting import quoted

DEFAULT_KIND = "fleet-action"
LARGEST_SEED = 2**63 - 1
MOST_PLAYERS = 12
LONGEST_EVENING = 24 * 60
LEAST_TILT = 0.1

# A foot is taken as wargamers take it, so that 6 x 4 feet is 180 x 120 cm.
_CM_PER_UNIT = {"": 1, "cm": 1, "m": 100, "ft": 30, "feet": 30, "'": 30, "in": 2.5, '"': 2.5}
_FIGURE = r"([0-9]{1,6}(?:[.,][0-9]{1,6})?)"


@dataclass(frozen=True)
class Request:
    """What is wanted. None leaves a choice to the kind."""

    kind: str = DEFAULT_KIND  # or the path of a recipe
    seed: int = 0
    points: float | None = None  # a side
    sides: int | None = None
    ships: tuple[int, int] | None = None  # the fewest and most a side
    players: tuple[int, ...] = (1,)  # a side, or for each side in turn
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
    rules_file: Path | None = None  # where `rules` came from, for the command
    fleets_only: bool = False
    playtest: bool = True  # False takes the first draft, and measures nothing

    def __post_init__(self) -> None:
        if problems := list(self._problems()):
            raise InputError(*problems)

    @property
    def most_ships(self) -> int:
        return limits.SHIPS if self.fleets_only else limits.PLAYTEST_SHIPS

    def _problems(self) -> Iterator[str]:
        table = (self.table.width, self.table.depth) if self.table else ()
        for option, given, least, most, unit in (
            ("--seed", (self.seed,), 0, LARGEST_SEED, ""),
            ("--points", (self.points,), 1, MOST_POINTS, ""),
            ("--sides", (self.sides,), 1, limits.PLAYTEST_SIDES, ""),
            ("--ships", self.ships or (), 1, self.most_ships, ""),
            ("--players", self.players or (0,), 1, MOST_PLAYERS, " a side"),
            ("--classes", self.classes or (0,), 1, len(CLASS_NUMBERS), ""),
            ("--table", table, SMALLEST_TABLE_CM, LARGEST_TABLE_CM, " cm each way"),
            ("--length", (self.minutes,), 15, LONGEST_EVENING, " minutes"),
            ("--turns", (self.turns,), 1, limits.TURNS, ""),
        ):
            if not all(value is None or least <= value <= most for value in given):
                yield f"{option} must be from {least:,} to {most:,}{unit}."
        if self.ships and self.ships[0] > self.ships[1]:
            yield "--ships takes the smaller number first, as in 4-6."
        if set(self.classes) == {CLASS_NUMBERS[-1]}:
            yield "Nobody should command only a class V. Add a larger class, as in --classes IV,V."
        yield from _tilt_problems(self.tilt)
        if self.shared and self.collection is None:
            yield "--shared needs a collection to share. Add --from SHEET."
        if self.designs and self.collection:
            yield "--designs cannot be used with --from. Give a model's values in its row instead."

    def command(self) -> str:
        """The command that asks for this again, from a folder that holds the same files."""
        words = ["fleet"] if self.fleets_only else ["generate", Path(self.kind).name]
        classes = sorted(set(self.classes))
        options: dict[str, object] = {
            "seed": str(self.seed),
            "points": self.points and _exact(self.points),
            "sides": self.sides,
            "ships": self.ships and "-".join(map(str, dict.fromkeys(self.ships))),
            "players": self.players != (1,) and ",".join(map(str, self.players)),
            "classes": tuple(classes) != CLASS_NUMBERS and ",".join(map(numeral, classes)),
            "civilians": self.civilians is True,
            "no-civilians": self.civilians is False,
            "no-variants": not self.variants,
            "designs": self.designs and self.designs.name,
            "powers": ",".join(self.powers),
            "table": self.table and f"{_exact(self.table.width)}x{_exact(self.table.depth)}",
            "length": self.minutes and f"{self.minutes}min",
            "turns": self.turns,
            "mirror": self.mirror,
            "from": self.collection and self.collection.name,
            "shared": self.shared,
            "against": self.against and self.against.name,
            "tilt": ":".join(map(_exact, self.tilt)),
            "no-playtest": not self.playtest,
            "rules": self.rules_file and self.rules_file.name,
        }
        for option, value in options.items():
            if value:
                words += [f"--{option}"] if value is True else [f"--{option}", str(value)]
        return shlex.join(["etherflyer", *words])


def _tilt_problems(tilt: Sequence[float]) -> Iterator[str]:
    if not all(share > 0 and share >= LEAST_TILT * sum(tilt) for share in tilt):
        yield f"--tilt must leave each side {LEAST_TILT:.0%} of the wins at least."


def target_shares(tilt: Sequence[float], sides: int) -> tuple[float, ...]:
    """Each side's share of the wins: equal, unless a tilt is given."""
    if tilt and len(tilt) != sides:
        raise InputError(f"--tilt needs a figure for each of the {sides} sides, not {len(tilt)}.")
    for problem in _tilt_problems(tilt):
        raise InputError(problem)
    shares = tilt or (1,) * sides
    return tuple(share / sum(shares) for share in shares)


def _exact(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _figures(pattern: str, text: str, option: str, examples: str) -> tuple[str, ...]:
    found = re.fullmatch(pattern, "".join(text.lower().split()))
    if found is None:
        raise InputError(f"{option} cannot be {quoted(text)}. Write it like {examples}.")
    return found.groups("")


def _value(figure: str) -> float:
    return float(figure.replace(",", ".") or 0)


def parse_table(text: str) -> Table:
    unit = f"({'|'.join(_CM_PER_UNIT)})"
    pattern = f"{_FIGURE}{unit}(?:[x×*]|by){_FIGURE}{unit}"
    width, first, depth, last = _figures(pattern, text, "--table", "180x120 (in cm) or 6x4ft")
    # No table is a dozen centimetres across, so small bare figures are feet.
    last = last or first or ("ft" if max(_value(width), _value(depth)) <= 12 else "cm")
    return Table(
        round(_value(width) * _CM_PER_UNIT[first or last], 2),
        round(_value(depth) * _CM_PER_UNIT[last], 2),
    )


def parse_minutes(text: str) -> int:
    pattern = f"(?=.)(?:{_FIGURE}(?:h|hrs?|hours?|:))?(?:([0-9]{{1,6}})(?:m|mins?|minutes)?)?"
    hours, minutes = _figures(pattern, text, "--length", "90min, 2h or 1h30")
    return round(60 * _value(hours) + _value(minutes))


def parse_ships(text: str) -> tuple[int, int]:
    least, most = _figures("([0-9]{1,9})(?:(?:-|–|to)([0-9]{1,9}))?", text, "--ships", "5 or 4-6")
    return int(least), int(most or least)


def parse_players(text: str) -> tuple[int, ...]:
    pattern = "([0-9]{1,9}(?:[,:v][0-9]{1,9})*)"
    (counts,) = _figures(pattern, text, "--players", "2, or 3,2 for sides that differ")
    return tuple(map(int, re.split("[,:v]", counts)))


def parse_tilt(text: str) -> tuple[float, ...]:
    shares = _figures(f"({_FIGURE}(?:[:/]{_FIGURE})+)", text, "--tilt", "60:40")[0]
    return tuple(map(_value, re.split("[:/]", shares)))


def parse_classes(text: str) -> tuple[int, ...]:
    """Classes from a list such as "I,III" or a run such as "II-IV"."""
    found: set[int] = set()
    for part in text.split(","):
        ends = [parse_class(end) for end in part.split("-")]
        found.update(range(min(ends), max(ends) + 1))
    return tuple(sorted(found))
