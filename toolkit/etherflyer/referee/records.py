"""What the referee reports. Lengths are in cm, and headings in degrees clockwise from north."""

from dataclasses import dataclass
from typing import NamedTuple

from etherflyer.battle.model import Arc as Arc
from etherflyer.battle.model import Battle, Terrain
from etherflyer.battle.score import Standing, standing
from etherflyer.battle.state import GameState

Point = tuple[float, float]


class Pose(NamedTuple):
    at: Point
    heading: float


class Finding(NamedTuple):
    """A violation or a notice. The message is complete: the later fields repeat its facts."""

    turn: int
    ship: str | None  # None for a notice about the whole game
    code: str
    rule: int | None
    message: str
    phase: int | None = None
    step: int | None = None  # counted from 1 within the phase
    margin: float | None = None  # by how much the rule was missed
    other: str | None = None  # the target, or the base or rock that was met
    at: Point | None = None  # where the vessel's centre was, or was plotted to be
    rock: str | None = None  # the one that blocks a shot


class Move(NamedTuple):
    """What one vessel really flew in one phase."""

    turn: int
    ship: str
    phase: int
    start: Pose
    end: Pose
    path: tuple[Point, ...]  # from start to end; a single point if it did not advance
    stopped_by: str | None = None  # the base or rock that it met
    unflown: tuple[Point, ...] = ()  # the rest of the phase's plot, from where it was stopped


class Shot(NamedTuple):
    """A legal shot. Its two ends are where the vessels stood as it was fired."""

    turn: int
    ship: str
    target: str
    range: float
    arc: Arc
    dice: int
    hits: int | None  # None until the dice are rolled
    phase: int
    ship_pose: Pose
    target_pose: Pose
    cloud: str | None = None  # one that halved its dice


class Boarding(NamedTuple):
    """A legal attempt to board a vessel or take a hulk."""

    turn: int
    ship: str
    target: str
    gap: float
    hulk: bool
    captured: bool | None  # None until the dice are rolled
    phase: int
    ship_pose: Pose
    target_pose: Pose


class Reach(NamedTuple):
    """Everywhere that a vessel can end its turn by a legal plot in whole centimetres."""

    ship: str
    start: Pose
    base_cm: float
    speeds: tuple[int, ...]
    poses: tuple[Pose, ...]
    others: tuple[tuple[str, Pose, float], ...] = ()  # each other vessel's id, pose and base in cm
    pieces: tuple[tuple[str, Terrain], ...] = ()  # of terrain, each with its name


@dataclass(frozen=True)
class Ruling:
    """The turns of a battle, played. Each list is in the order in which things happened.

    An illegal plot is flown as written until it meets a base, and an illegal action does nothing.
    """

    battle: Battle  # deployed
    states: tuple[GameState, ...]  # the opening, then one after each turn
    violations: tuple[Finding, ...] = ()
    notices: tuple[Finding, ...] = ()
    moves: tuple[Move, ...] = ()
    shots: tuple[Shot, ...] = ()
    boardings: tuple[Boarding, ...] = ()

    @property
    def legal(self) -> bool:
        return not self.violations

    @property
    def state(self) -> GameState:
        """The state after the last turn played."""
        return self.states[-1]

    @property
    def turn_at_issue(self) -> int:
        """The first turn that is illegal, or else the last that was played."""
        return self.violations[0].turn if self.violations else self.state.turn

    @property
    def turns_to_roll(self) -> list[int]:
        """The turns that have a shot or a boarding whose dice are not yet rolled."""
        turns = {shot.turn for shot in self.shots if shot.hits is None and shot.dice}
        return sorted(turns | {one.turn for one in self.boardings if one.captured is None})

    @property
    def standing(self) -> Standing:
        return standing(self.battle, self.state)
