"""A battle: a fleet, a scenario or a game in progress. Fields are named as in the battle file."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal, get_args

from etherflyer.battle.names import Roster
from etherflyer.rules.house_rules import STANDARD_RULES, HouseRules
from etherflyer.rules.points import points
from etherflyer.rules.vessels import Vessel, build_vessel
from etherflyer.words.suggest import choose

FORMAT = 2  # the newest. A file is written in the oldest that can hold it
PLAYTEST_TURN_LIMIT = 12

Edge = Literal["north", "east", "south", "west"]
ObjectiveKind = Literal["damage", "capture", "rout", "leave", "protect", "hold"]
Arc = Literal["front", "rear", "broadside"]
TerrainKind = Literal["rock", "cloud"]
EntryKind = Literal["speed", "wait", "reveal", "fire", "board", "leave", "hold", "end"]
WORTH_KEYS = ("share", "points", "per_hit", "per_box")


@dataclass(frozen=True)
class Table:
    width: float
    depth: float


@dataclass(frozen=True)
class Terrain:
    """A disc on the table."""

    kind: TerrainKind
    at: tuple[float, float]
    radius: float


@dataclass(frozen=True)
class Ship:
    """A vessel as it enters the battle. A variant value of None is its class's."""

    class_number: int
    id: str
    name: str
    side: str
    civilian: bool = False
    hull: int | None = None
    guns: int | None = None
    max_speed: int | None = None
    turn: int | None = None
    base_mm: float | None = None
    at: tuple[float, float] | None = None
    heading: float = 0
    speed: int = 0
    damage: int = 0
    arrives: int | None = None
    design: str | None = None  # what its variant is called, such as "fast cruiser"
    player: str | None = None  # who commands it, where a side has several players
    owner: str | None = None  # whose model it is; None if it is not known to be a model
    model: str | None = None  # the model that stands in for it, such as "HMS Active, class II"
    fort: bool = False  # it never moves, and its guns bear all round

    def vessel(self, rules: HouseRules = STANDARD_RULES) -> Vessel:
        return build_vessel(
            self.class_number,
            civilian=self.civilian,
            hull=self.hull,
            guns=self.guns,
            max_speed=0 if self.fort else self.max_speed,
            turn=0 if self.fort else self.turn,
            rules=rules,
        )

    def base_cm(self, rules: HouseRules = STANDARD_RULES) -> float:
        """Its base across the flats."""
        return (self.base_mm or rules.base_mm) / 10

    def cost(self, rules: HouseRules = STANDARD_RULES) -> float:
        """Its points in a fleet, allowing for starting damage. Scoring uses undamaged points."""
        return points(self.vessel(rules), self.damage, rules)


@dataclass(frozen=True)
class Side:
    name: str
    handicap: float = 0  # victory points that it starts with
    role: str | None = None  # such as "raiders"
    orders: str | None = None  # prose for the briefing


@dataclass(frozen=True)
class Objective:
    """A way to score. Each vessel that it counts is worth `share` of its points, plus `points`."""

    kind: ObjectiveKind
    side: str | None = None  # None: every side
    ships: tuple[str, ...] | None = None  # None: all enemies, or all its own to leave or protect
    share: float = 0
    points: float = 0  # for `hold`, per turn held
    edge: Edge | None = None  # for `leave`
    at: tuple[float, float] | None = None  # for `hold`
    radius: float | None = None  # for `hold`
    wins_at: int | None = None  # so many vessels, or turns held, win outright; not for `protect`
    per_hit: int = 0  # for `damage`: victory points for each hull box struck
    per_box: int = 0  # for `rout`, `leave` and `protect`: for each hull box that it has left

    @property
    def scores(self) -> bool:
        return bool(self.share or self.points or self.per_hit or self.per_box)

    @property
    def is_errand(self) -> bool:
        """Whether it is more than the gunnery, prizes and flight for which every side scores."""
        named_prize = self.kind == "capture" and self.ships is not None
        return self.side is not None or named_prize or self.kind in ("leave", "protect", "hold")

    @property
    def is_whole(self) -> bool:
        """Whether it scores by counting and adding whole numbers."""
        in_proportion = self.share or (self.points and self.kind in ("damage", "rout"))
        return not in_proportion and self.points % 1 == 0


STANDARD_OBJECTIVES = (
    Objective("damage", share=1),
    Objective("capture", share=0.5),
    Objective("rout", share=0.5),
)
# What a generated scenario has in their place.
COUNTED_OBJECTIVES = (
    Objective("damage", per_hit=1),
    Objective("capture", points=5),
    Objective("rout", per_box=1),
)


@dataclass(frozen=True)
class Order:
    ship: str
    speed: int | None = None
    plot: str | None = None
    hits: int | None = None
    captured: bool | None = None
    rolled: str | None = field(default=None, compare=False)  # what fresh dice were thrown for


@dataclass(frozen=True)
class Turn:
    orders: tuple[Order, ...] = ()


@dataclass(frozen=True)
class Unfinished:
    """A turn that is being played a move at a time. What is not yet flown is straight ahead."""

    turn: int
    orders: tuple[Order, ...] = ()
    moves: int | None = None  # made so far; None while the speeds are secret
    steps: int = 0  # of the next move


@dataclass(frozen=True)
class LogEntry:
    """One line in the books of a game on a real table."""

    turn: int
    kind: EntryKind
    ship: str | None = None
    speed: int | None = None
    tie: int | None = None  # of vessels at one speed, the lowest moves first
    target: str | None = None
    arc: Arc | None = None
    hits: int | None = None
    captured: bool | None = None
    edge: Edge | None = None
    mark: int | None = None  # counted from 1, as in `Battle.marks`
    ships: tuple[str, ...] | None = None  # within that mark as the turn ends
    rolled: bool = False  # by the program, and not with real dice
    by: str | None = None  # who entered it
    struck: bool = False  # out, so that it does not count
    struck_by: str | None = None
    cloud: bool | None = None  # whether a shot goes through one


@dataclass(frozen=True)
class SideBalance:
    """One side's scores in the playtest, as fractions."""

    name: str
    target: float
    score: float
    score_low: float
    score_high: float
    brawler: float
    skirmisher: float
    searched: float | None = None  # between two of the balance's `searcher`
    searched_low: float | None = None
    searched_high: float | None = None
    plan: str | None = None  # the best that was found for it, and its score against the admiral
    plan_score: float | None = None


@dataclass(frozen=True)
class Balance:
    """What a playtest measured, on dice that the search never saw."""

    games: int
    seed: int
    draw: float
    mean_turns: float
    first_shot: float
    sides: tuple[SideBalance, ...]
    shortfalls: tuple[str, ...] = ()
    of: str | None = None  # the fingerprint of the battle that was measured
    searcher: str | None = None  # the sea-lord who fought it too
    searched_games: int | None = None


@dataclass(frozen=True)
class Battle:
    ships: tuple[Ship, ...]
    title: str | None = None
    turn_limit: int | None = None
    table: Table | None = None
    rules: HouseRules = STANDARD_RULES
    side_notes: tuple[Side, ...] = ()  # the file's [[side]] tables; `sides` has every side
    objectives: tuple[Objective, ...] = ()  # none: the standard scoring
    turns: tuple[Turn, ...] = ()
    kind: str | None = None
    situation: str | None = None  # prose for the briefing
    command: str | None = None  # the command that generated it
    dice_seed: int | None = None  # where the referee gets its dice
    balance: Balance | None = None
    unfinished: Unfinished | None = None
    on_table: bool = False  # fought with models, so that it has a log in place of turns
    log: tuple[LogEntry, ...] = ()
    terrain: tuple[Terrain, ...] = ()

    @property
    def played(self) -> int:
        """The number of finished turns."""
        return len(self.turns) + sum(one.kind == "end" and not one.struck for one in self.log)

    @property
    def has_begun(self) -> bool:
        return bool(self.turns or self.unfinished or self.on_table)

    @property
    def marks(self) -> list[tuple[tuple[float, float], float]]:
        """Each place to be held, with its radius."""
        return list(dict.fromkeys((aim.at, aim.radius or 0) for aim in self.scoring if aim.at))

    @cached_property
    def pieces(self) -> dict[str, Terrain]:
        """The terrain by name: "rock 1", "rock 2", "cloud 1" and so on, in the file's order."""
        numbers = {kind: count(1) for kind in get_args(TerrainKind)}
        return {f"{piece.kind} {next(numbers[piece.kind])}": piece for piece in self.terrain}

    @cached_property
    def rocks(self) -> dict[str, Terrain]:
        return {name: piece for name, piece in self.pieces.items() if piece.kind == "rock"}

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        """Every side, in the order in which their ships first appear."""
        notes = {side.name: side for side in self.side_notes}
        names = dict.fromkeys(ship.side for ship in self.ships)
        return tuple(notes.get(name) or Side(name) for name in names)

    @cached_property
    def side_numbers(self) -> dict[str, int]:
        return {side.name: number for number, side in enumerate(self.sides)}

    @cached_property
    def vessels(self) -> tuple[Vessel, ...]:
        return tuple(ship.vessel(self.rules) for ship in self.ships)

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.ships)

    @property
    def scoring(self) -> tuple[Objective, ...]:
        return self.objectives or STANDARD_OBJECTIVES

    @property
    def has_errands(self) -> bool:
        return any(objective.is_errand for objective in self.objectives)

    @property
    def scores_whole(self) -> bool:
        handicaps = (side.handicap % 1 == 0 for side in self.sides)
        return all(handicaps) and all(objective.is_whole for objective in self.scoring)

    def find_side(self, word: str) -> str:
        return choose(word, self.side_numbers, "side")

    def fleet(self, side: str) -> tuple[Ship, ...]:
        return tuple(ship for ship in self.ships if ship.side == side)

    def fleet_points(self, side: str) -> float:
        return sum(ship.cost(self.rules) for ship in self.fleet(side))
