"""`print`: the game aids."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from etherflyer.cli import options
from etherflyer.cli.options import flag
from etherflyer.cli.output import as_flags, say
from etherflyer.errors import InputError
from etherflyer.printing.options import AIDS, CARD_SIZES, COLOURS, PACK_PARTS, PrintOptions

USUAL = PrintOptions()
PICKING, MACHINES = "Reprinting (each may be repeated)", "Bases for cutters and 3D printers"
Words = list[str] | None
# Where this command's spelling is not the one that the others give to a name.
_SPELLINGS = {
    **{"aid": "AID", "format": "--out", "parts": "--only", "sides": "--side", "ships": "--ship"},
    **{f"{name}_mm": f"--{name}" for name in ("base", "peg", "thickness")},
}


def print_(
    aid: Annotated[
        str, typer.Argument(help=f"One of: {', '.join(AIDS)}.", autocompletion=lambda: AIDS)
    ],
    file: Annotated[
        Path | None,
        typer.Argument(help="A battle file or a ready scenario; or else the standard vessels."),
    ] = None,
    *,
    out: Annotated[Path | None, flag("By default, output/AID.pdf.", "FILE")] = None,
    printing: options.Printing,
    base: Annotated[
        str | None, flag("For ships with no size of their own: 30mm or 1.25in.", "SIZE")
    ] = None,
    card_size: Annotated[
        str, flag("2.5 x 3.5 or 3.5 x 5 inches.", "|".join(CARD_SIZES))
    ] = USUAL.card_size,
    turn: Annotated[
        int | None, flag("The game after this turn; 0 is the opening. By default, the latest.", "N")
    ] = None,
    only: Annotated[Words, flag(f"{', '.join(PACK_PARTS)}.", "PART", PICKING)] = None,
    side: Annotated[Words, flag("This side's vessels.", "NAME", PICKING)] = None,
    ship: Annotated[Words, flag("This vessel, by id or name.", "ID", PICKING)] = None,
    cut_colour: Annotated[
        str,
        flag(f"Of the SVG's cuts: {', '.join(COLOURS)}, or hex like ff8000.", "COLOUR", MACHINES),
    ] = USUAL.cut_colour,
    engrave_colour: Annotated[
        str, flag("Of its markings.", "COLOUR", MACHINES)
    ] = USUAL.engrave_colour,
    peg: Annotated[
        str, flag("The hole for a peg; 0 for none.", "SIZE", MACHINES)
    ] = f"{USUAL.peg_mm:g}mm",
    thickness: Annotated[
        str, flag("Of the STL's bases.", "SIZE", MACHINES)
    ] = f"{USUAL.thickness_mm:g}mm",
    rules_file: options.RulesFile = None,
    force: options.Force = False,
) -> None:
    """Make a game aid to print at true size, or the whole pack.

    \b
    Examples:
      etherflyer print cards
      etherflyer print pack scenario.toml --paper letter --ink-saving
      etherflyer print pack scenario.toml --ship A1 --only cards --only tracks
      etherflyer print bases scenario.toml --base 1.25in --out bases.stl
    """
    from etherflyer.service.printing import print_aid

    printing = replace(
        printing,
        card_size=card_size,
        turn=turn,
        parts=tuple(part.strip() for parts in only or () for part in parts.split(",")),
        sides=tuple(side or ()),
        ships=tuple(ship or ()),
        cut_colour=cut_colour,
        engrave_colour=engrave_colour,
    )
    sizes = {"base_mm": base, "thickness_mm": thickness, "peg_mm": peg}
    try:
        paths = print_aid(aid, file, printing, sizes, rules_file, out, force)
    except InputError as error:
        raise InputError(*error.worded(_spelt)) from None
    for path in paths:
        say(f"Wrote {path}." + " Print it at actual size." * (path.suffix.lower() == ".pdf"))


def _spelt(name: str, value: object) -> str:
    return _SPELLINGS.get(name) or as_flags(name, value)
