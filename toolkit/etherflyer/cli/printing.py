"""The `print` command."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from etherflyer.cli.common import Force, RulesFile, house_rules, say
from etherflyer.errors import InputError
from etherflyer.files.values import parse_length_mm
from etherflyer.printing.options import AIDS, CARD_SIZES, PACK_PARTS, PAPERS, PrintOptions

app = typer.Typer()

_USUAL = PrintOptions()
_FORMATS: dict[str, Literal["pdf", "svg", "stl"]] = {".pdf": "pdf", ".svg": "svg", ".stl": "stl"}


def _option(flag: str, metavar: str, text: str, panel: str | None = None) -> object:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=panel)


_PICKING, _MACHINES = "Reprinting (each may be repeated)", "Bases for cutters and 3D printers"

Aid = Annotated[
    str, typer.Argument(help=f"One of: {', '.join(AIDS)}.", autocompletion=lambda: AIDS)
]
Source = Annotated[
    str | None,
    typer.Argument(help="A battle file or a shelf scenario. Without one, the standard vessels."),
]
Out = Annotated[
    Path | None, _option("--out", "FILE", "Where to write it; output/AID.pdf unless given.")
]
Paper = Annotated[str, _option("--paper", "|".join(PAPERS), "The size of paper.")]
Base = Annotated[
    str | None,
    _option(
        "--base",
        "SIZE",
        "Bases across the flats, as 30mm or 1.25in, for ships with no size of their own.",
    ),
]
CardSize = Annotated[
    str, _option("--card-size", "|".join(CARD_SIZES), "2.5 x 3.5 or 3.5 x 5 inches.")
]
InkSaving = Annotated[bool, typer.Option("--ink-saving", help="Black lines only, with no washes.")]
Fonts = Annotated[
    list[Path] | None, _option("--font", "FILE", "A TrueType font for names in other scripts.")
]
TemplateFolder = Annotated[
    Path | None, _option("--templates", "DIR", "A folder of your own wording.")
]
Parts = Annotated[
    list[str] | None, _option("--only", "PART", f"Of the pack: {', '.join(PACK_PARTS)}.", _PICKING)
]
Sides = Annotated[list[str] | None, _option("--side", "NAME", "This side's vessels.", _PICKING)]
Ships = Annotated[
    list[str] | None, _option("--ship", "ID", "This vessel, by id or name.", _PICKING)
]
CutColour = Annotated[str, _option("--cut-colour", "COLOUR", "Of the SVG's cuts.", _MACHINES)]
EngraveColour = Annotated[str, _option("--engrave-colour", "COLOUR", "Of its markings.", _MACHINES)]
Peg = Annotated[str, _option("--peg", "SIZE", "The hole for a flight peg; 0 for none.", _MACHINES)]
Thickness = Annotated[str, _option("--thickness", "SIZE", "Of the STL's bases.", _MACHINES)]


@app.command("print")
def print_aid(
    aid: Aid,
    file: Source = None,
    out: Out = None,
    paper: Paper = _USUAL.paper,
    base: Base = None,
    card_size: CardSize = _USUAL.card_size,
    ink_saving: InkSaving = False,
    font: Fonts = None,
    templates: TemplateFolder = None,
    only: Parts = None,
    side: Sides = None,
    ship: Ships = None,
    cut_colour: CutColour = _USUAL.cut_colour,
    engrave_colour: EngraveColour = _USUAL.engrave_colour,
    peg: Peg = f"{_USUAL.peg_mm:g}mm",
    thickness: Thickness = f"{_USUAL.thickness_mm:g}mm",
    rules: RulesFile = None,
    force: Force = False,
) -> None:
    """Make a game aid to print at true size, or the whole pack.

    \b
    Examples:
      etherflyer print cards
      etherflyer print pack scenario.toml --paper letter --ink-saving
      etherflyer print pack scenario.toml --ship A1 --only cards --only tracks
      etherflyer print bases scenario.toml --base 1.25in --out bases.stl
    """
    from etherflyer.files.storage import write_file
    from etherflyer.printing.render import render_aid

    path = out or Path("output", f"{aid.lower()}.pdf")
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: name a file that ends in .pdf, or for bases in .svg or .stl.")
    options = PrintOptions(
        paper=paper,
        ink_saving=ink_saving,
        card_size=card_size,
        base_mm=None if base is None else parse_length_mm(base),
        rules=house_rules(rules) if rules else None,
        fonts=tuple(font or ()),
        templates=templates,
        parts=tuple(part.strip() for parts in only or () for part in parts.split(",")),
        sides=tuple(side or ()),
        ships=tuple(ship or ()),
        format=_FORMATS[path.suffix.lower()],
        cut_colour=cut_colour,
        engrave_colour=engrave_colour,
        thickness_mm=parse_length_mm(thickness),
        peg_mm=parse_length_mm(peg),
    )
    battle = None
    if file is not None:
        from etherflyer.files.shelf import load_battle

        battle = load_battle(file)
    write_file(path, render_aid(aid, battle, options), force=force)
    say(f"Wrote {path}." + " Print it at actual size." * (options.format == "pdf"))
