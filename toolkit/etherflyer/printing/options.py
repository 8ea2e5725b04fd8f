"""What can be printed, and how. The command line reads this without loading ReportLab."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from etherflyer.rules.vessels import HouseRules

AIDS = ("cards", "tracks", "bases", "reference", "gauges", "orders", "counters", "pack")
PACK_PARTS = (
    *("briefing", "map", "orders", "tracks", "reference"),
    *("cards", "bases", "counters", "gauges"),
)
# Widths and heights in mm.
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARD_SIZES = {"poker": (63.5, 88.9), "large": (88.9, 127.0)}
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
    format: Literal["pdf", "svg", "stl"] = "pdf"  # only bases have the last two
    cut_colour: str = "red"  # or six hex digits
    engrave_colour: str = "blue"
    thickness_mm: float = 3
    peg_mm: float = 3
    turn: int | None = None  # show the game after this turn: 0 is the opening, and None the latest
