"""The options of a request, written once: for each front, and for the command that is recorded."""

import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import astuple
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple

from etherflyer.generate.option_values import read_value
from etherflyer.generate.request import Request
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.vessels import numeral

# Short enough to note down.
LARGEST_PICKED_SEED = 99_999
FLEETS, MODELS, GAME = "Fleets", "Your models", "Game"


class Option(NamedTuple):
    heading: str
    kind: type  # of what is typed
    placeholder: str | None
    help: str


# By their fields in a Request, in the order in which a recorded command gives them.
OPTIONS = {
    "seed": Option("Options", int, "N", "The same seed gives the same result."),
    "people": Option(GAME, str, "WHO", "How many are coming, or their names: 5, or Ann,Bob,Cy."),
    "points": Option(FLEETS, float, "P", "Points a side, met within 5%."),
    "sides": Option(FLEETS, int, "N", "How many sides, up to 6."),
    "ships": Option(FLEETS, str, "N", "Vessels a side: 5, or 4-6."),
    "players": Option(FLEETS, str, "N", "Players a side: 2, or 3,2."),
    "classes": Option(FLEETS, str, "LIST", "Those allowed: I,III or II-IV."),
    "civilians": Option(FLEETS, bool, None, "Some on every side, or none at all."),
    "variants": Option(FLEETS, bool, None, "Allow monitors, fast cruisers and the like."),
    "designs": Option(FLEETS, Path, "FILE", "Your own variants, in TOML."),
    "powers": Option(FLEETS, str, "LIST", "Who fights: Britain,France. Join allies with +."),
    "table": Option(GAME, str, "SIZE", "180x120 in cm, or 6x4ft; 90x90 at least."),
    "terrain": Option(GAME, str, "HOW", "Lay rocks and clouds: light or heavy."),
    "minutes": Option(GAME, str, "TIME", "Size the game to fit: 90min or 2h."),
    "turns": Option(GAME, int, "N", "The turn limit."),
    "mirror": Option(FLEETS, bool, None, "Give every side the same make-up."),
    "collection": Option(MODELS, Path, "SHEET", "Use only these models: CSV, XLSX, ODS or TOML."),
    "all_models": Option(MODELS, bool, None, "Put every model of yours on the table."),
    "shared": Option(MODELS, bool, None, "Any model of yours may serve any side."),
    "against": Option(MODELS, Path, "FILE", "Keep this fleet as it is and find an opponent."),
    "tilt": Option(GAME, str, "A:B", "Each side's share of the wins: 60:40."),
    "playtest": Option(GAME, bool, None, "Search for a fair game, and measure it."),
    "thorough": Option(
        GAME, bool, None, "Settle the balance under the sea-lord. Allow two minutes."
    ),
    "rules_file": Option("Options", Path, "FILE", "Use the house rules in this TOML file."),
}
SCENARIO_ONLY = ("table", "terrain", "minutes", "turns", "thorough")
_FLAGS = {"minutes": "length", "collection": "from", "rules_file": "rules", "fonts": "font"}
# How each value that is typed as text is written back.
_TEXT: dict[str, Callable[[Any], str]] = {
    "ships": lambda span: "-".join(map(str, dict.fromkeys(span))),
    "players": lambda counts: ",".join(map(str, counts)),
    "people": lambda people: str(people) if isinstance(people, int) else ",".join(people),
    "classes": lambda classes: ",".join(map(numeral, classes)),
    "powers": ",".join,
    "table": lambda table: "x".join(map(_exact, astuple(read_value("table", table)))),
    "minutes": "{}min".format,
    "tilt": lambda shares: ":".join(map(_exact, shares)),
}


def _exact(value: object) -> str:
    if isinstance(value, Path):
        return value.name
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _shell_word(word: str) -> str:
    """A word as bash, PowerShell and cmd.exe all read it, where they have a spelling in common."""
    if re.fullmatch(r"\w[\w.,:+-]*", word):
        return word
    # Bash or PowerShell would act on these even between double quotes.
    return shlex.quote(word) if re.search(r'[$`!\\"“”„]', word) else f'"{word}"'


def command_words(name: str, value: object = None) -> list[str]:
    """An option as it stands in a command."""
    flag = f"--{'no-' * (value is False)}{_FLAGS.get(name, name).replace('_', '-')}"
    if value is None or isinstance(value, bool):
        return [flag]
    return [flag, _shell_word(_TEXT.get(name, _exact)(value))]


def request_from(typed: Mapping[str, Any]) -> Request:
    """The request for what a player typed, with a seed picked if none is given."""
    seed = SystemRandom().randint(1, LARGEST_PICKED_SEED)
    return Request(**{**typed, "seed": seed if typed.get("seed") is None else typed["seed"]})


def command_for(request: Request) -> str:
    """The command that asks for this again, from a folder that holds the same files."""
    words = ["fleet"] if request.fleets_only else ["generate", _shell_word(Path(request.kind).name)]
    for name in OPTIONS:
        if name == "seed" or getattr(request, name) != getattr(Request, name):
            words += command_words(name, getattr(request, name))
    return " ".join(["etherflyer", *words])


def house_rules_in(path: Path | None) -> HouseRules:
    if path is None:
        return STANDARD_RULES
    from etherflyer.files.battle.reader import read_house_rules  # slow to load, so only if needed

    return read_house_rules(path)
