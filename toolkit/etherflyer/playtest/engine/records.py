"""The simulator's memory, as records with named fields. A whole game is one record."""

from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

from etherflyer.playtest.jit.lanes import LANES, Lanes
from etherflyer.rules import limits
from etherflyer.rules.damage import HULK_BAND
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.scoring import Goal
from etherflyer.rules.speed import phase_distance

SIDES = limits.PLAYTEST_SIDES
SHIPS = limits.PLAYTEST_SHIPS
LEGS = limits.TURN + 1
# Three changes turn a vessel about, so no shortlisted course for one phase makes more.
SHORTLIST_CHANGES = 3
WHIMS = 1024
# No course uses the last lane, which stands for the vessel as it is before it moves.
UNMOVED = LANES - 1

NONE = -1
NO_ACTION, FIRE, BOARD = 0, 1, 2

# `Annotated[list[T], n]` is a field that holds n of T.
PerLane = Annotated[Lanes, LANES]


class Track:
    """One phase's move as straight legs, with a change between each and the next."""

    legs: int
    stop: float  # the length really flown on the last leg
    run: Annotated[list[int], LEGS]
    facing: Annotated[list[int], LEGS]
    x: Annotated[list[float], LEGS]
    y: Annotated[list[float], LEGS]


class Courses:
    """Up to a lane-full of ways to move, by where they end as seen from where they start."""

    count: int
    ahead: PerLane
    starboard: PerLane
    bow_ahead: PerLane
    bow_starboard: PerLane
    changes: PerLane
    last_run: PerLane
    speed: PerLane
    barred: PerLane  # 0, or minus infinity in a lane that is not in use
    legs: Annotated[list[int], LANES]
    runs: Annotated[list[list[int]], LANES, SHORTLIST_CHANGES + 1]
    sides: Annotated[list[list[int]], LANES, SHORTLIST_CHANGES]


class Helm:
    """How a captain steers one kind of vessel. Weights compare with 1 for a broadside fired."""

    look: float  # turns ahead at which the position is judged
    prospect: float  # weight of a shot from there
    peril: float  # weight of the enemy's fire there
    danger: float  # weight of the enemy's fire before this vessel next moves
    dart: float  # weight of a shot from a corner on the way
    reach: float  # share of its move by which an enemy that can turn may close
    rake: float  # trust that an enemy that can turn will stay end-on
    blur: float  # cm over which a forecast range fades out
    standoff: float  # the range that it likes
    closing: float  # weight of being further off than that
    opening: float  # weight of being nearer
    stalk: float  # weight of being astern of its foe
    line: float  # weight of running ahead of a fleet that is not yet in range
    berth: float  # weight of ending a move with a base close ahead
    cohesion: float  # weight of straying from the fleet
    edge: float  # weight of heading off the table
    braking: float  # share of its stopping distance that it allows for there
    pace: float  # the share of its maximum speed that it likes
    steadiness: float  # weight of keeping to that
    steerage: float  # weight of having speed enough to turn
    initiative: float  # weight of moving after its foe
    thrift: float  # cost of each change
    chase: float  # weight of heading for a prize
    linger: float  # share of its stopping distance that it allows for in doing so


class Captain:
    """What a captain weighs for his whole fleet."""

    plans: float  # 0 for one who moves at random
    foresight: float  # 0 for one who steers by his own foe alone, and heeds no other guns
    whim: float  # how much chance sways his steering
    silence: float  # worth of hitting a vessel with many guns for its hull
    threshold: float  # worth of hitting one that is near its next band
    finish: float  # worth of hitting one that is already hurt
    spoils: float  # worth of hitting one that would soon be a prize
    overkill: float  # dislike of a large volley on a small remnant
    patience: float  # readiness to hold fire for the second phase
    horizon: float  # cm at which a foe is half as tempting
    company: float  # how far a friend under the same guns is trusted to draw their fire
    share: float  # how much fire counts that a friend would take in any case
    frailty: float  # how much more it counts on a vessel that is already hurt
    grapple: float  # worth of a prize against a volley
    boarding: float  # keenness to board a vessel that still has hull
    wariness: float  # dislike of stopping beside a boarder
    # Errands.
    duty: float  # weight of leaving by an edge
    tarry: float  # how far he puts that off, with time in hand and little to gain by it
    station: float  # weight of holding a place
    huddle: float  # share of its radius that he keeps within
    halt: float  # share of a vessel's stopping distance that he allows for there
    quest: float  # weight of heading for a prize that an objective names
    rally: float  # share of that for all but the best placed
    thwart: float  # worth of hitting an enemy who is near such a prize
    hinder: float  # how far he fires by the hits that would foil a vessel's errand
    haste: float  # worth of hitting one that will soon be gone, before those that will not
    shelter: float  # how far he fears those on his own
    escort: float  # weight of staying by a friend with an errand
    screen: float  # cm from her
    hunt: float  # weight of closing with an enemy who has one
    harry: float  # cm from her
    # How the fleet's three moods swing late in a game, when it is ahead, and when it could outpace
    # the enemy as he is now steaming.
    late_caution: float
    lead_caution: float
    pace_caution: float
    late_dash: float
    lead_dash: float
    pace_dash: float
    late_greed: float
    lead_greed: float
    pace_greed: float


class StandingOrders:
    """The part of a side's plan that names a vessel. Weights of 0 leave the admiral to himself."""

    target: int
    zeal: float  # how many times more a hit on the target is worth
    attended: int  # the vessel that all make for, but those with an edge to reach
    urge: float
    distance: float  # to keep from it, between bases
    boards: bool  # whether they would take it


class Search:
    """How a sea-lord tries his courses out, and what he expects of the turns beyond."""

    trials: int  # of each course, in the first heat; 0 for a captain who does not search
    breadth: int  # courses tried
    habit: float  # weight of the admiral's own opinion of each
    volleys: float  # that each gun is yet to fire, if the game is long enough
    counsel: float  # in a battle with errands, weight of how much better he thinks one than another
    fire: float  # weight of the hits that a vessel with an errand may yet take
    stations: float  # weight of places that may yet be held
    quests: float  # weight of prizes that objectives name, and that may yet be taken
    prizes: float  # weight of hulks that may yet be taken


class Figures:
    """What is compiled of `HouseRules`, under the same names."""

    range: float
    hit_on: int
    reroll: bool
    hits_per_die: float
    end_on_fraction: float
    damage_bands: Annotated[list[int], HULK_BAND - 1]
    rounds_remainder: bool
    boarding_reach: float
    boarding_bonus: int


class Piece:
    """Of terrain."""

    x: float
    y: float
    radius: float
    is_rock: bool


class Cover:
    """A piece as the vessel that is being steered sees it, in the numbers that lanes hold."""

    east: np.float32
    north: np.float32
    squared: np.float32  # its radius
    fading: np.float32  # how fast its cover ends, as the square of the way from its centre grows
    lets_through: np.float32  # of a volley
    piece: int


class Ship:
    # The fields of rules.scoring.Fate.
    x: float
    y: float
    side: int
    status: int
    points: float
    hull: int
    damage: int
    present_guns: int
    captor: int
    edge: int
    exits: int
    shot_by: Annotated[list[int], SIDES]
    named: Annotated[list[int], SIDES]
    # As built.
    number: int
    class_number: int
    acceleration: int
    arc_sine: float  # of half its front arc
    arc_cosine: float
    end_on_cosine: float  # the same, as a captain judges it
    guns: int
    max_speed: int
    turn: int
    apothem: float
    arrives: int
    east: Annotated[list[float], 6]  # one cm along each of the six headings that it can take
    north: Annotated[list[float], 6]
    # As it stands.
    on_table: bool
    facing: int
    speed: int
    owed: float
    band: int
    present_max_speed: int
    present_turn: int
    end_on_guns: int
    dealt: int
    # This turn.
    written: int  # its new speed, hidden until every captain has written his
    place: float  # its speed plus the roll that breaks ties; below 0 if it takes no part
    changes_left: int
    phases_moved: int
    pending: int  # hull destroyed, to take effect when the turn ends
    action: int
    action_phase: int
    action_leg: int
    action_run: int
    target: int
    result: int  # hits rolled, or 1 for a boarding roll that was won
    tracks: Annotated[list[Track], 2]
    # What the objectives make it worth, in victory points.
    bounty: Annotated[list[float], SIDES]  # to each side, for each hit on it
    prize: Annotated[list[float], SIDES]  # to each side, for taking it as a hulk
    stake: float  # to its own side, for each hit on it
    exit_edge: int
    exit_worth: float
    plain_stake: float  # its stake, before the state of its errand is allowed for
    at_risk: float  # to its own side, if it leaves or survives
    sought: bool  # an objective names it as a prize
    # What the captains make of it.
    allure: Annotated[list[float], SIDES]
    chance_to_board: Annotated[list[float], 6]  # by the defender's class number
    easiest: Annotated[list[int], SIDES]  # each side's vessel that is most open to its guns
    openness: Annotated[list[list[float]], SIDES, 2]  # how open that one is, and the next
    foiled_at: int  # the damage at which its errand fails
    in_peril: float  # the part of what is at risk that its enemies have the guns to deny
    spare: float  # turns in hand for reaching its edge
    soon: float  # from 0 to 1 as it nears that
    menace: float  # how near it is to a prize that is sought, in victory points a hit
    foe: int
    quarry: int
    urge: float
    halt: float
    mark_x: float
    mark_y: float
    mark_radius: float


class Fleet:
    handicap: float
    errand: int  # the goal by which its success is told, or NONE
    heeds_places: bool
    points: float  # of its vessels under command
    x: float  # their middle, a turn from now
    y: float
    speed: float  # their mean speed
    max_speed: float
    luck: float  # see Outcome
    hits: int  # made so far
    gains: float  # about what it has scored by damage and prizes
    caution: float  # multiplies the weight of the enemy's fire
    dash: float  # cm taken off the range that it likes
    greed: float  # multiplies the worth of prizes
    score: float


class Game:
    count: int
    sides: int
    goal_count: int
    has_table: bool
    has_errands: bool
    width: float
    depth: float
    rules: HouseRules
    turn_limit: int
    draw_margin: float
    turning_speed: int
    turn: int
    outright: int
    first_shot: int
    volleys: int
    ranges: float  # summed over volleys, centre to centre
    boardings: int
    stream: np.uint64
    imagined: bool  # a sea-lord's trial, in which each volley does about its average
    fancies: np.uint64  # where he gets the dice for those
    shortlisted: Annotated[list[int], LANES]  # the lanes that he is trying
    doubts: Annotated[list[float], LANES]  # of each lane, in the admiral's opinion
    merits: Annotated[list[float], LANES]
    near_count: int
    near: Annotated[list[int], SHIPS]  # the bases that the moving vessel could meet
    piece_count: int
    pieces: Annotated[list[Piece], limits.TERRAIN]  # the rocks first
    all_rocks: int
    rock_count: int
    rocks: Annotated[list[int], limits.TERRAIN]  # the pieces that the moving vessel could meet
    cover_count: int
    cover: Annotated[list[Cover], limits.TERRAIN]  # those that could hide it, or its target
    order: Annotated[list[int], SHIPS]
    tried: Annotated[list[int], LEGS]
    speeds: Courses
    fleets: Annotated[list[Fleet], SIDES]
    captains: Annotated[list[Captain], SIDES]
    orders: Annotated[list[StandingOrders], SIDES]
    searches: Annotated[list[Search], SIDES]
    goals: Annotated[list[Goal], limits.OBJECTIVES * SIDES]
    ships: Annotated[list[Ship], SHIPS]
    helms: Annotated[list[list[Helm]], SHIPS, HULK_BAND]
    whims: Annotated[Lanes, WHIMS + LANES]
    # By distance, changes left, and whether a centimetre is owed.
    shortlists: Annotated[
        list[list[list[Courses]]], phase_distance(limits.SPEED, 1) + 1, SHORTLIST_CHANGES + 1, 2
    ]


class Outcome:
    """How one game went."""

    winners: int  # a bit for each side
    outright: bool
    turns: int
    first_shot: int  # 0 if nobody fired
    volleys: int
    ranges: float
    boardings: int
    scores: Annotated[list[float], SIDES]
    half_time: Annotated[list[float], SIDES]  # the scores then
    errand_points: Annotated[list[float], SIDES]
    achieved: Annotated[list[int], SIDES]  # of each side's first errand
    # Each side's hits above the average for its dice, early ones counting more. Its mean is 0, so
    # a search can subtract it to see through the dice with fewer games.
    luck: Annotated[list[float], SIDES]


class Career:
    """One vessel's totals over many games."""

    survived: int
    dealt: int


@cache
def layout(record: type) -> np.dtype[Any]:
    """The NumPy type of a class with typed fields."""
    hints = get_type_hints(record, include_extras=True)
    return np.dtype([(name, *_field(hint)) for name, hint in hints.items()], align=True)


def _field(hint: Any) -> tuple[Any, tuple[int, ...]]:
    hint, *shape = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    while get_origin(hint) is list:
        (hint,) = get_args(hint)
    plain = {int: np.int64, float: np.float64, bool: np.bool_}
    plain |= {np.uint64: np.uint64, np.float32: np.float32}
    hint = Figures if hint is HouseRules else hint
    return np.float32 if hint == Lanes else plain.get(hint) or layout(hint), tuple(shape)


def unpacked(record: Any) -> Any:
    """A record as ordinary Python objects, which uncompiled code reads far faster."""
    if record.dtype.names is None:
        return record if record.dtype in (np.float32, np.uint64) else record.tolist()
    if record.shape:
        return _Rows(record)
    return SimpleNamespace(**{name: unpacked(record[name]) for name in record.dtype.names})


class _Rows(dict[int, Any]):
    """Rows that are unpacked when first read, as most never are."""

    def __init__(self, records: Any) -> None:
        self.records = records

    def __missing__(self, number: int) -> Any:
        return self.setdefault(number, unpacked(self.records[number]))


def blank(record: type, *shape: int) -> Any:
    return np.zeros(shape, layout(record))
