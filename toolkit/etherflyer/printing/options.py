"""What can be printed, and how. A front reads this without loading ReportLab."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from etherflyer.rules import limits
from etherflyer.rules.house_rules import HouseRules


class Aid(NamedTuple):
    about: str
    formats: tuple[str, ...] = ("pdf",)


AIDS = {
    "cards": Aid("A card for each vessel."),
    "tracks": Aid("A record sheet of damage tracks for each side."),
    "bases": Aid("A hexagonal base for each vessel.", ("pdf", "svg", "stl")),
    "reference": Aid("The rules on one page."),
    "gauges": Aid("Tools to measure moves, turns, arcs and range."),
    "orders": Aid("Each player's own sheet, and the score sheet."),
    "counters": Aid("Vessels to play without models, markers, and the order of movement."),
    "terrain": Aid("Rocks and clouds to cut out."),
    "pack": Aid("Everything that an evening needs."),
    "report": Aid("An account of a game that has been played, for a newsletter.", ("pdf", "png")),
}
PACK_PARTS = (
    *("briefing", "map", "orders", "tracks", "reference"),
    *("cards", "bases", "counters", "gauges", "terrain"),
)
# Widths and heights in mm.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARD_SIZES = {"poker": (63.5, 88.9), "63x88": (63.0, 88.0), "large": (88.9, 127.0)}
COLOURS = {"red": "ff0000", "green": "00ff00", "blue": "0000ff", "black": "000000"}


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    ink_saving: bool = False
    card_size: str = "poker"
    base_mm: float | None = None  # for every ship that has no size of its own
    rules: HouseRules | None = None  # in place of the battle's
    fonts: tuple[Path, ...] = ()  # for characters that the built-in fonts lack
    templates: Path | None = None  # a folder of replacements for the built-in wording
    parts: tuple[str, ...] = ()  # of the pack; none means all
    sides: tuple[str, ...] = ()  # these sides and these ships; none of either means all
    ships: tuple[str, ...] = ()
    format: Literal["pdf", "svg", "stl", "png"] = "pdf"  # one of the aid's
    cut_colour: str = "red"  # or six hex digits
    engrave_colour: str = "blue"
    thickness_mm: float = 3
    peg_mm: float = 3
    turn: int | None = None  # show the game after this turn: 0 is the opening, and None the latest
    players: tuple[str, ...] = ()  # and these players' ships
    secrets: bool = False  # put late arrivals on the shared map and turn track
    by_post: bool = False  # give the logs columns for plots
    all_counters: bool = False  # in the pack, even for vessels that are somebody's models


class PrintOption(NamedTuple):
    """What a front needs to offer one field of `PrintOptions`, which has its usual value."""

    flag: str  # on the command line, after the dashes
    label: str  # on a form
    kind: Literal["switch", "choice", "length", "number", "colour", "name", "file", "folder"]
    help: str
    heading: str = "Options"
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None  # a length's are in mm, and it may be given a unit
    several: bool = False
    aids: tuple[str, ...] = tuple(AIDS)  # those on which it has an effect
    formats: tuple[str, ...] = ()  # and in which formats, if not in all


PICKING, MACHINES = "Reprinting (each may be repeated)", "Bases for cutters and 3D printers"
_OF_VESSELS = ("cards", "tracks", "bases", "gauges", "orders", "counters", "pack")

PRINT_OPTIONS = {
    "paper": PrintOption(
        "paper", "Paper", "choice", "The size of paper.", choices=tuple(PAPERS), formats=("pdf",)
    ),
    "ink_saving": PrintOption(
        "ink-saving", "Save ink", "switch", "Black lines only, with no washes."
    ),
    "fonts": PrintOption(
        "font", "Fonts", "file", "A TrueType font for other scripts.", several=True
    ),
    "templates": PrintOption("templates", "Wording", "folder", "Your own wording."),
    "base_mm": PrintOption(
        *("base", "Size of base", "length", "For ships with no size of their own: 30mm or 1.25in."),
        limits=(limits.SMALLEST_BASE_MM, limits.LARGEST_BASE_MM),
        aids=("bases", "reference", "gauges", "counters", "pack"),
    ),
    "card_size": PrintOption(
        *("card-size", "Size of card", "choice", "2.5 x 3.5 in, 63 x 88 mm or 3.5 x 5 in."),
        choices=tuple(CARD_SIZES),
        aids=("cards", "pack"),
    ),
    "turn": PrintOption(
        "turn",
        "After turn",
        "number",
        "The game after this turn; 0 is the opening. By default, the latest.",
        limits=(0, limits.TURNS),
        aids=("cards", "tracks", "orders", "pack", "report"),
    ),
    "by_post": PrintOption(
        *("by-post", "For a game by post", "switch", "Give the logs columns for written plots."),
        aids=("orders", "pack"),
    ),
    "all_counters": PrintOption(
        "all-counters",
        "Counters for models too",
        "switch",
        "Put counters in the pack even for the models that you own.",
        aids=("pack",),
    ),
    "secrets": PrintOption(
        "show-secrets",
        "Show secrets",
        "switch",
        "For an umpire or a solo game: show late arrivals on the map and the turn track.",
        aids=("orders", "pack"),
    ),
    "parts": PrintOption(
        *("only", "Only these parts", "name", f"{', '.join(PACK_PARTS)}.", PICKING, PACK_PARTS),
        several=True,
        aids=("pack",),
    ),
    "sides": PrintOption(
        "side", "Sides", "name", "This side's vessels.", PICKING, several=True, aids=_OF_VESSELS
    ),
    "players": PrintOption(
        *("player", "Players", "name", "This player's vessels.", PICKING),
        several=True,
        aids=_OF_VESSELS,
    ),
    "ships": PrintOption(
        *("ship", "Vessels", "name", "This vessel, by id or name.", PICKING),
        several=True,
        aids=_OF_VESSELS,
    ),
    "cut_colour": PrintOption(
        *("cut-colour", "Colour of cuts", "colour"),
        f"Of the SVG's cuts: {', '.join(COLOURS)}, or hex like ff8000.",
        *(MACHINES, tuple(COLOURS)),
        aids=("bases",),
        formats=("svg",),
    ),
    "engrave_colour": PrintOption(
        *("engrave-colour", "Colour of markings", "colour", "Of the SVG's markings."),
        *(MACHINES, tuple(COLOURS)),
        aids=("bases",),
        formats=("svg",),
    ),
    "peg_mm": PrintOption(
        *("peg", "Peg", "length", "The hole for a peg; 0 for none.", MACHINES),
        limits=(0, 8),
        aids=("bases",),
        formats=("svg", "stl"),
    ),
    "thickness_mm": PrintOption(
        *("thickness", "Thickness", "length", "Of the STL's bases.", MACHINES),
        limits=(1, 20),
        aids=("bases",),
        formats=("stl",),
    ),
}
