"""What the words of one heading may stand for."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

# The headings are looked for in so many rows and columns.
HEADING_ROWS, HEADING_COLUMNS = 50, 200
# For each key, the headings that stand for it. Where a sheet has several, the first is used.
HEADINGS = {
    "class": "class, ship class, vessel class, class number, class no, cls, rate, type, size",
    "name": "name, ship name, vessel name, model name, ship, vessel, model",
    "quantity": (
        "quantity, qty, count, copies, how many, number owned, no owned, qty owned, "
        "quantity owned, number of models, no of models, number of ships, no of ships, "
        "owned, amount, number, no, nr, num, #"
    ),
    "side": "side, faction, nation, nationality, country, navy, team, power, fleet",
    "civilian": "civilian, civ, is civilian, merchant, transport",
    "hull": "hull, hull points, hull pts, hull boxes, hit points, hp",
    "guns": "guns, gun dice, number of guns, no of guns, gun, dice",
    "max_speed": "max speed, maximum speed, top speed, speed max, speed",
    "turn": "turn, turn value, turning, turns",
    "design": "design, variant",
    "base_mm": "base, base size, base width",
    "damage": "damage, damage taken, dmg",
    "player": "player, player name, owner, owned by, commander",
}
WORDS = {"class", "name", "side", "civilian", "design", "player"}  # the rest hold numbers
# Real words that are a letter away from a heading.
NOT_SLIPS = {"based", "bases", "damaged", "court", "county", "mode", "site", "slide", "shop"}
# Words that may follow a heading without brackets, and say what it is measured in.
UNITS = {
    *("mm", "cm", "cms", "in", "ins", "inch", "inches", '"', "m", "ft", "feet", "yd", "yards"),
    *("millimetres", "millimeters", "centimetres", "centimeters", "metres", "meters", "hexes"),
    *("knots", "kn", "kt", "kts", "mph", "kph", "km", "kmh", "%", "percent", "°", "deg", "degrees"),
    *("packs", "boxes", "pairs", "dozens", "pcs", "tons", "points", "pts", "d6", "/", "per"),
}

_KEYS = {
    word.replace(" ", ""): (key, rank, word)
    for key, words in HEADINGS.items()
    for rank, word in enumerate(words.split(", "))
}
_WORD = re.compile(r'[^\W_]+|[#%°"/]')


class Heading(NamedTuple):
    key: str
    rank: int
    word: str  # as HEADINGS has it
    unit: list[str]  # the words after it, or in brackets


def read_heading(cell: str) -> Heading | None:
    words, bracketed = _words(cell)
    for end in range(len(words), 0, -1):
        known = _KEYS.get("".join(words[:end]))
        # "Fleet points" is not a side that is measured in points.
        if known and (end == len(words) or words[end] in ("/" if known[0] in WORDS else UNITS)):
            return Heading(*known, words[end:] + bracketed)
    return None


def _words(cell: str) -> tuple[list[str], list[str]]:
    """A heading's words before any bracket, and after it."""
    text = unicodedata.normalize("NFKC", re.sub("[″”]|''", '"', cell[:100])).lower()
    before, _, after = text.replace("[", "(").partition("(")
    return _WORD.findall(before), _WORD.findall(after)


def likeness(cells: Sequence[str]) -> int:
    """How much a row looks like the headings: 0 for not at all."""
    keys = {each.key for each in map(read_heading, cells[:HEADING_COLUMNS]) if each}
    if "class" in keys:
        return 2 * len(keys)
    return len(keys) if len(keys) > 1 else 0


def slip_for(cell: str, missing: Collection[str]) -> Heading | None:
    """The heading, of one of the missing keys, that is a slip of the fingers away."""
    words = [word for word in _words(cell)[0] if word not in UNITS]
    typed = "".join(words)
    # "Torp Speed" has a heading spelt rightly, and a word that makes it something else.
    if typed in NOT_SLIPS or (words[-1:] and words[-1] in _KEYS):
        return None
    for bare, (key, rank, word) in _KEYS.items():
        if key in missing and len(bare) > 3 and typed[:1] == bare[0]:
            shared = sum(
                run.size for run in SequenceMatcher(None, typed, bare).get_matching_blocks()
            )
            if shared >= max(len(typed), len(bare)) - 1:
                return Heading(key, rank, word, [])
    return None
