"""What the headings of a collection sheet mean."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from etherflyer.words.quoting import quoted

# For each key, the headings that stand for it. Where a sheet has several, the first is used.
HEADINGS = {
    "class": ("class", "ship class", "vessel class", "class number", "cls", "rate", "type"),
    "name": ("name", "ship name", "vessel name", "model name", "ship", "vessel", "model"),
    "quantity": ("quantity", "qty", "count", "copies", "how many", "owned", "amount", "number"),
    "side": ("side", "faction", "nation", "power", "country", "navy", "team", "fleet"),
    "civilian": ("civilian", "civ", "is civilian", "merchant", "transport"),
    "hull": ("hull", "hull points", "hp"),
    "guns": ("guns", "gun dice", "gun", "dice"),
    "max_speed": ("max speed", "maximum speed", "top speed", "speed"),
    "turn": ("turn", "turn value", "turns", "turning"),
    "design": ("design", "variant"),
    "base_mm": ("base", "base size", "base width"),
    "damage": ("damage", "dmg"),
    "player": ("player", "commander"),
}
# Real words that are a letter away from a heading.
NOT_SLIPS = {"based", "bases", "damaged", "game", "owner", "size", "date", "case", "mode", "note"}
NEAR = 0.8

_KEYS = {
    heading.replace(" ", ""): (key, rank)
    for key, headings in HEADINGS.items()
    for rank, heading in enumerate(headings)
}
_UNIT = re.compile(r"(?<![a-z])(mm|cm|inches|inch|in)(?![a-z])")


class Columns(NamedTuple):
    places: dict[str, int]  # of each key that the sheet has
    base_unit: str
    ignored: list[str]
    problems: list[str]


def read_headings(cells: Sequence[str]) -> Columns:
    ranked: dict[str, list[tuple[int, int]]] = {}
    for place, cell in enumerate(cells):
        if known := _KEYS.get(_bare(cell)):
            ranked.setdefault(known[0], []).append((known[1], place))
    places, problems = {}, []
    for key, found in ranked.items():
        (rank, places[key]), *others = sorted(found)
        if others and others[0][0] == rank:
            problems.append(f"two columns are headed {quoted(cells[places[key]])}. Rename one.")
    ignored = [cell for place, cell in enumerate(cells) if cell and place not in places.values()]
    for cell in ignored:
        if meant := _slip_for(_bare(cell), places):
            problems.append(
                f"column {quoted(cell)}: did you mean `{meant}`? Correct it, or rename it if not."
            )
    if "class" not in places and not problems:
        problems.append("there is no `class` column. Add one, holding I to V.")
    unit = _UNIT.search(cells[places["base_mm"]].lower()) if "base_mm" in places else None
    return Columns(places, unit[1] if unit else "", ignored, problems)


def likeness(cells: Sequence[str]) -> int:
    """How much a row looks like the headings: 0 for not at all."""
    known = [_KEYS[bare] for bare in map(_bare, cells) if bare in _KEYS]
    keys = {key for key, _ in known}
    if "class" in keys:
        return 2 * len(keys)
    return len(keys) if len(keys) > 1 else 0


def _bare(heading: str) -> str:
    """A heading's letters alone, without a unit or a remark in brackets."""
    text = unicodedata.normalize("NFKC", heading[:100]).lower()
    return re.sub(r"[\W_]", "", _UNIT.sub("", re.sub(r"[(\[].*", "", text)))


def _slip_for(word: str, places: dict[str, int]) -> str | None:
    """The missing heading that a word is a slip of the fingers for."""
    if word in NOT_SLIPS:
        return None
    for key, headings in HEADINGS.items():
        for heading in headings if key not in places else ():
            bare = heading.replace(" ", "")
            swapped = sorted(word) == sorted(bare)
            if len(bare) > 3 and (swapped or SequenceMatcher(None, word, bare).ratio() >= NEAR):
                return heading
    return None
