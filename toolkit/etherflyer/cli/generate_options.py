"""The options that `generate` and `fleet` share, and the request that they make."""

from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any

import typer

from etherflyer.cli.common import house_rules

if TYPE_CHECKING:
    from etherflyer.generate.request import Request

# Short enough to note down.
LARGEST_PICKED_SEED = 99_999


def _option(flag: str, metavar: str | None, text: str, panel: str = "Fleets") -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=panel, show_default=False)


Seed = Annotated[
    int | None, _option("--seed", "N", "The same seed gives the same result.", "Options")
]
Points = Annotated[float | None, _option("--points", "P", "Points a side, met within 5%.")]
Sides = Annotated[int | None, _option("--sides", "N", "How many sides, up to 6.")]
Ships = Annotated[str | None, _option("--ships", "N", "Vessels a side: 5, or 4-6.")]
Players = Annotated[str | None, _option("--players", "N", "Players a side: 2, or 3,2.")]
Classes = Annotated[str | None, _option("--classes", "LIST", "Those allowed: I,III or II-IV.")]
Civilians = Annotated[
    bool | None, _option("--civilians/--no-civilians", None, "Some on every side, or none at all.")
]
Variants = Annotated[
    bool, _option("--variants/--no-variants", None, "Allow monitors, fast cruisers and the like.")
]
Designs = Annotated[Path | None, _option("--designs", "FILE", "Your own variants, in TOML.")]
Powers = Annotated[str | None, _option("--powers", "LIST", "Who fights: Britain,France.")]
Mirror = Annotated[bool, _option("--mirror", None, "Give every side the same make-up.")]
Collection = Annotated[
    Path | None,
    _option("--from", "SHEET", "Use only these models: CSV, XLSX, ODS or TOML.", "Your models"),
]
Shared = Annotated[
    bool, _option("--shared", None, "Any model in --from may serve any side.", "Your models")
]
Against = Annotated[
    Path | None,
    _option("--against", "FILE", "Keep this fleet as it is and find an opponent.", "Your models"),
]
TableSize = Annotated[
    str | None, _option("--table", "SIZE", "180x120 in cm, or 6x4ft; 90x90 at least.", "Game")
]
Length = Annotated[
    str | None, _option("--length", "TIME", "Size the game to fit: 90min or 2h.", "Game")
]
Turns = Annotated[int | None, _option("--turns", "N", "The turn limit.", "Game")]
Playtest = Annotated[
    bool,
    _option("--playtest/--no-playtest", None, "Search for a fair game, and measure it.", "Game"),
]
Tilt = Annotated[
    str | None, _option("--tilt", "A:B", "Each side's share of the wins: 60:40.", "Game")
]


def request_from(
    *,
    seed: int | None,
    rules_file: Path | None,
    powers: str | None,
    ships: str | None,
    players: str | None,
    classes: str | None,
    table: str | None = None,
    length: str | None = None,
    tilt: str | None = None,
    **as_given: Any,
) -> "Request":
    """The request, with typed values read and a seed picked if none is given."""
    from etherflyer.generate import request

    typed = {
        "ships": (ships, request.parse_ships),
        "players": (players, request.parse_players),
        "classes": (classes, request.parse_classes),
        "table": (table, request.parse_table),
        "minutes": (length, request.parse_minutes),
        "tilt": (tilt, request.parse_tilt),
    }
    as_given |= {key: parse(text) for key, (text, parse) in typed.items() if text is not None}
    return request.Request(
        seed=SystemRandom().randint(1, LARGEST_PICKED_SEED) if seed is None else seed,
        powers=tuple(word.strip() for word in powers.split(",")) if powers else (),
        rules=house_rules(rules_file),
        rules_file=rules_file,
        **as_given,
    )
