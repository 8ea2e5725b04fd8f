"""A battle's figures, as a briefing says them."""

from collections.abc import Iterable, Sequence

from etherflyer.battle.model import Battle, Objective, Ship, Table
from etherflyer.rules.points import points
from etherflyer.rules.vessels import numeral
from etherflyer.words.figures import figure, line, listed

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west")
_BEARINGS = dict(zip(range(0, 360, 45), (*_COMPASS, "north-west"), strict=True))
_SHARES = {0.25: "a quarter of", 0.5: "half", 0.75: "three quarters of", 2: "twice"}
# A guess, not a measurement: setting up, and then writing, moving and firing one vessel once.
_SET_UP_MINUTES = 10
_MINUTES_A_MOVE = 0.75


def minutes_to_play(vessels: int, turns: float) -> int:
    """A rough playing time, to the quarter hour."""
    return 15 * max(1, round((_SET_UP_MINUTES + _MINUTES_A_MOVE * vessels * turns) / 15))


def base_sizes(sizes_mm: Iterable[float]) -> str:
    """The sizes in use, without their unit."""
    sizes = list(dict.fromkeys(map(figure, sorted(sizes_mm))))
    return listed(sizes) if len(sizes) < 5 else f"{sizes[0]} to {sizes[-1]}"


def side_name(name: str) -> str:
    return line(name) or "the fleet"


def ship_name(ship: Ship) -> str:
    return line(ship.id if ship.name in ("", ship.id) else f"{ship.name} ({ship.id})")


def ship_type(ship: Ship) -> str:
    notes = [line(ship.design)] if ship.design else []
    return ", ".join([numeral(ship.class_number), *notes, *["civilian"] * ship.civilian])


def facing(heading: float) -> str:
    """A heading as a compass point, or as so many degrees off the nearest table edge's."""
    heading %= 360
    if heading in _BEARINGS:
        return _BEARINGS[int(heading)]
    nearest = 90 * round(heading / 90)
    towards = nearest + (90 if heading > nearest else -90)
    off = figure(abs(heading - nearest))
    return f"{off}° {_BEARINGS[towards % 360]} of {_BEARINGS[nearest % 360]}"


def from_edges(at: tuple[float, float], table: Table | None) -> tuple[str, str]:
    """A place, measured from the nearer edge each way."""
    x, y = at
    if table is None:
        return f"{figure(x)} cm east", f"{figure(y)} cm north"
    across = (x, "west") if x <= table.width / 2 else (table.width - x, "east")
    along = (y, "south") if y <= table.depth / 2 else (table.depth - y, "north")
    return f"{figure(across[0])} cm from {across[1]}", f"{figure(along[0])} cm from {along[1]}"


def worth(objective: Objective, battle: Battle, ships: Sequence[Ship]) -> str:
    """What a counted vessel is worth: a figure for one named vessel, or else the sum to work."""
    by_box = objective.per_hit + objective.per_box
    boxes = f"{by_box} VP for each hull box{' left' * (objective.kind in ('leave', 'protect'))}"
    if by_box and not (objective.share or objective.points):
        return boxes
    return _vessel_worth(objective, battle, ships) + f" plus {boxes}" * bool(by_box)


def _vessel_worth(objective: Objective, battle: Battle, ships: Sequence[Ship]) -> str:
    if objective.ships is not None and len(ships) == 1:
        full = points(ships[0].vessel(battle.rules), 0, battle.rules)
        return f"{figure(objective.share * full + objective.points)} VP"
    if objective.share == 0:
        return f"{figure(objective.points)} VP"
    times = _SHARES.get(objective.share, f"{objective.share:g} times")
    share = "its points" if objective.share == 1 else f"{times} its points"
    return f"{share} plus {figure(objective.points)} VP" if objective.points else share
