"""`print`: the game aids."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from etherflyer.cli import options
from etherflyer.cli.options import flag
from etherflyer.cli.output import as_flags, say
from etherflyer.errors import InputError
from etherflyer.printing.options import AIDS, PRINT_OPTIONS, PrintOptions

Printing = Annotated[PrintOptions, options.print_options(*PRINT_OPTIONS)]
_SPELLINGS = {"aid": "AID", "format": "--out"} | {
    name: f"--{each.flag}" for name, each in PRINT_OPTIONS.items() if name != "turn"
}


def print_(
    aid: Annotated[
        str, typer.Argument(help=f"One of: {', '.join(AIDS)}.", autocompletion=lambda: list(AIDS))
    ],
    file: Annotated[
        Path | None,
        typer.Argument(help="A battle file or a ready scenario; or else the standard vessels."),
    ] = None,
    *,
    out: Annotated[Path | None, flag("By default, output/AID.pdf.", "FILE")] = None,
    printing: Printing,
    rules_file: options.RulesFile = None,
    force: options.Force = False,
) -> None:
    """Make a game aid to print at true size, the whole pack, or a game's report.

    \b
    Examples:
      etherflyer print cards
      etherflyer print pack scenario.toml --paper letter --ink-saving
      etherflyer print pack scenario.toml --ship A1 --only cards --only tracks
      etherflyer print bases scenario.toml --base 1.25in --out bases.stl
      etherflyer print report game.toml --out report.png
    """
    from etherflyer.service.printing import print_aid

    parts = tuple(part.strip() for parts in printing.parts for part in parts.split(","))
    try:
        paths = print_aid(aid, file, replace(printing, parts=parts), rules_file, out, force)
    except InputError as error:
        raise InputError(*error.worded(_spelt)) from None
    for path in paths:
        true_size = path.suffix.lower() == ".pdf" and aid.lower() != "report"
        say(f"Wrote {path}." + " Print it at actual size." * true_size)


def _spelt(name: str, value: object) -> str:
    return _SPELLINGS.get(name) or as_flags(name, value)
