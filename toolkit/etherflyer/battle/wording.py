"""A battle's figures, as a briefing says them."""

from collections.abc import Iterable, Sequence

from etherflyer.battle.model import Battle, Objective, Ship, Table
from etherflyer.rules.measure import EDGES, direction
from etherflyer.rules.points import points
from etherflyer.rules.vessels import numeral
from etherflyer.words.figures import figure, line, listed

_SHARES = {0.25: "a quarter of", 0.5: "half", 0.75: "three quarters of", 2: "twice"}
# A mark on an edge that is at least so far off, in cm, is given to the nearest so much.
_MARKS = ((60, 1), (30, 0.5), (12, 0.1))
_SPOT = 20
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
    fort = ["fort"] * (ship.fort and "fort" not in (ship.design or "").casefold().split())
    return ", ".join([numeral(ship.class_number), *notes, *["civilian"] * ship.civilian, *fort])


def rating(ship: Ship) -> str:
    """Its class, in the fewest letters."""
    return numeral(ship.class_number) + (" Fort" if ship.fort else " civ." * ship.civilian)


def facing(at: tuple[float, float], heading: float, table: Table | None) -> str:
    """What a bow points at, in words that a tape can follow to within a degree."""
    if (square := round(heading % 360, 1)) % 90 == 0:
        return f"due {EDGES[int(square) // 90 % 4]}"
    (x, y), (east, north) = at, direction(heading)
    if table and 0 <= x <= table.width and 0 <= y <= table.depth:
        to_side = (table.width * (east > 0) - x) / east
        to_end = (table.depth * (north > 0) - y) / north
        far = min(to_side, to_end)
        if step := next((step for least, step in _MARKS if far >= least), 0):
            if to_side < to_end:
                edge = "east" if east > 0 else "west"
                mark = _from_nearer(y + far * north, table.depth, "south", "north", step)
            else:
                edge = "north" if north > 0 else "south"
                mark = _from_nearer(x + far * east, table.width, "west", "east", step)
            return f"at the {edge} edge, {mark}"
    return "at a spot {} and {} of it".format(*from_edges((east * _SPOT, north * _SPOT), None))


def from_edges(at: tuple[float, float], table: Table | None) -> tuple[str, str]:
    """A place, measured from the nearer edge each way, to the millimetre."""
    x, y = at
    if table is None:
        across, along = (figure(round(abs(length), 1)) for length in at)
        return (
            f"{across} cm {'west' if x < 0 else 'east'}",
            f"{along} cm {'south' if y < 0 else 'north'}",
        )
    return _from_nearer(x, table.width, "west", "east"), _from_nearer(
        y, table.depth, "south", "north"
    )


def _from_nearer(length: float, whole: float, start: str, end: str, step: float = 0.1) -> str:
    length, edge = (length, start) if length <= whole / 2 else (whole - length, end)
    return f"{figure(round(length / step) * step)} cm from {edge}"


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
