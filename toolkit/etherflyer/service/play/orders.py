"""The orders that a screen of a game may show."""

from collections.abc import Collection
from dataclasses import replace

from etherflyer.battle.briefing import Section, briefing
from etherflyer.battle.model import Battle


def orders_for(battle: Battle, sides: Collection[int]) -> list[Section]:
    """How every side scores. Only `sides` have their own stories, which may tell secrets."""
    notes = (
        side if battle.side_numbers[side.name] in sides else replace(side, orders=None)
        for side in battle.side_notes
    )
    sections = briefing(replace(battle, side_notes=tuple(notes))).sections
    return [one for one in sections if one.key in ("orders", "victory")]
