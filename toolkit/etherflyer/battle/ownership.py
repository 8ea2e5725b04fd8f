"""Whose models are on the table, and which of them play a part that is not their own."""

from etherflyer.battle.model import Ship
from etherflyer.words.figures import line
from etherflyer.words.suggest import folded

CLUB = "club"  # owns the models for which a sheet names nobody
_NOT_PEOPLE = (CLUB, "the club", "shared", "spare", "none")


def is_person(owner: str | None) -> bool:
    """False for an owner that only lends, and takes no seat."""
    return bool(owner) and folded(owner or "") not in _NOT_PEOPLE


def lender(ship: Ship) -> str | None:
    """The person whose model it is, if somebody else commands it."""
    lent = is_person(ship.owner) and folded(ship.owner or "") != folded(ship.player or "")
    return ship.owner if lent else None


def model_note(ship: Ship) -> str:
    """What the players need to know to put the right model on the table; often nothing."""
    notes = [f"played by {line(ship.model)}"] if ship.model else []
    if name := lender(ship):
        notes.append(f"lent by {line(name)}")
    return "; ".join(notes)
