"""What the files that a request names hold: designs, a box of models, and a fleet brought."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from etherflyer.battle.model import Ship
from etherflyer.battle.names import UNNAMED_SIDE, usual_name
from etherflyer.errors import InputError
from etherflyer.files.collection.sheet import read_sheet
from etherflyer.generate.fleets.navies import Design, read_designs
from etherflyer.generate.request import Request
from etherflyer.referee.validation import read_battle
from etherflyer.words.figures import listed
from etherflyer.words.quoting import quoted


@dataclass(frozen=True)
class Sources:
    """What the request's files hold."""

    designs: tuple[Design, ...] = ()
    box: tuple[Ship, ...] | None = None
    brought: tuple[Ship, ...] = ()


def read_sources(request: Request) -> Sources:
    designs = read_designs(request.designs) if request.designs else ()
    if not (request.collection or request.against):
        return Sources(designs)
    brought = read_collection(request.against) if request.against else ()
    if len(sides := sides_of(brought)) > 1:
        names = listed([quoted(side) for side in sides[:6]])
        raise InputError(f"{request.against}: it has the sides {names}. Keep only your own fleet.")
    box = list(read_collection(request.collection)) if request.collection else None
    for ship in brought if box else ():
        same = (model for model in box or () if _identity(model) == _identity(ship))
        if box and (model := next(same, None)):
            box.remove(model)
    return Sources(designs, None if box is None else tuple(box), brought)


def _identity(ship: Ship) -> object:
    return ship.name.casefold(), ship.class_number, ship.civilian


def sides_of(ships: Sequence[Ship]) -> list[str]:
    return list(dict.fromkeys(ship.side for ship in ships if ship.side))


def read_collection(path: str | Path) -> tuple[Ship, ...]:
    """One ship for each model in a sheet or a battle file."""
    path = Path(path)
    return _from_battle(path) if path.suffix.lower() == ".toml" else read_sheet(path)


def _from_battle(path: Path) -> tuple[Ship, ...]:
    return tuple(
        replace(
            ship,
            name="" if ship.name == usual_name(place) else ship.name,
            side="" if ship.side == UNNAMED_SIDE else ship.side,
            at=None,
            heading=0,
            speed=0,
            arrives=None,
        )
        for place, ship in enumerate(read_battle(path).ships, 1)
    )
