"""A move that is tapped out or typed, ruled on, with all that a screen draws of it."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from etherflyer.files import values
from etherflyer.referee import notation
from etherflyer.referee.advice.aim import aims
from etherflyer.referee.advice.hindsight import Hindsight
from etherflyer.referee.advice.repairs import Repair, repairs
from etherflyer.referee.advice.targets import Chance, chances
from etherflyer.referee.flyer import Flyer, make_flyer
from etherflyer.referee.geometry import Base, after, ahead, angle_between
from etherflyer.referee.notation import Action, Plot, format_plot
from etherflyer.referee.orders import read_plot
from etherflyer.referee.records import Point, Pose
from etherflyer.referee.turn import TurnInPlay
from etherflyer.referee.ways import End
from etherflyer.rules.measure import at_most
from etherflyer.rules.speed import legal_speeds, phase_distances
from etherflyer.service.checking import relative_words
from etherflyer.service.folder import beside
from etherflyer.service.gunnery import (
    balked_shots,
    boarding_words,
    enemies_of,
    field_of_fire,
    shot_words,
)
from etherflyer.service.results import as_data
from etherflyer.service.setting import Position
from etherflyer.words.figures import cm, count, count_dice, speed_span

# Other ways to face are offered if they end within so many cm of the place that was touched.
NEARBY = 2


@dataclass(frozen=True)
class Gesture:
    """A place that was touched, or else a plot."""

    to: Point | None = None
    facing: float | None = None
    plot: str = ""
    run_on: bool = False  # the plot is only a beginning, and the rest is straight ahead
    attack: tuple[Literal["fire", "board"], str] | None = None  # to be made where it is best


def rule_on(position: Position, gesture: Gesture) -> Any:
    plot, facings = _routed(position, gesture) if gesture.to else (_read(position, gesture), [])
    with beside("plot"):
        turn = position.played(plot)
    wanted = Action(*gesture.attack) if gesture.attack else None
    found = chances(Hindsight(turn), position.number, wanted)
    if chosen := next((one for one in found if one.action == wanted), None):
        turn = position.played(chosen.plot)
    flyer = turn.flyers[position.number]
    poses = [one.ship_pose for one in turn.shots]
    guns_at = Base(*poses[0], flyer.base.across) if poses else flyer.base
    moving = filter(None, (_under_way(position, one.target) for one in turn.boardings))
    faults = [*turn.violations, *(flyer.finding("boarding-speed", 21, text) for text in moving)]
    legal = [
        one
        for one in found
        if one.legal
        and not (one.action.kind == "board" and _under_way(position, one.action.target))
    ]
    named = {one.action.target for one in found}
    hidden = [one for one in enemies_of(flyer, turn.flyers.values()) if one.ship.id not in named]
    verdict = {
        "legal": not faults,
        "plot": format_plot(flyer.plot),
        "move": format_plot(notation.without_actions(flyer.plot)),
        "so_far": _so_far(position, gesture),
        "faults": [{"text": f.message, "at": f.at} for f in faults],
        "notes": [notice.message for notice in turn.notices] + _outcome(position, flyer),
        "moves": [
            {
                key: getattr(move, key)
                for key in ("ship", "phase", "start", "end", "path", "unflown")
            }
            for move in turn.moves
            if move.ship == flyer.ship.id or len(move.path) > 1
        ],
        "end": flyer.base.pose,
        "facings": facings,
        "guns": field_of_fire(flyer, guns_at) if flyer.values.guns else None,
        "attack": _attack(turn, flyer),
        "targets": [_target(flyer, one) for one in legal],
        "balked": list(balked_shots(flyer, [flyer.base], hidden)),
    }
    return as_data(verdict, places=3)


def advise_on(position: Position, plot: str) -> list[dict[str, Any]]:
    """Legal plots near an illegal one, or a better moment for a shot. This is the slow part."""
    view = Hindsight(position.played(_read(position, Gesture(plot=plot))))
    offers = [
        {"speed": one.speed, "plot": one.plot, "words": _repair_words(position, one)}
        for one in repairs(view)
    ]
    return offers + [
        {"speed": position.speed, "plot": aim.plot, "words": f"gets {count_dice(aim.dice)}"}
        for aim in aims(view)
        if aim.dice > aim.planned_dice
    ]


def _repair_words(position: Position, repair: Repair) -> str:
    speed = f"at speed {repair.speed}, " * (repair.speed != position.speed)
    ends = "ends as plotted" if at_most(repair.miss, 0) else f"ends {cm(repair.miss)} off"
    return speed + ends + ", with no attack" * repair.drops_action


def _read(position: Position, gesture: Gesture) -> Plot:
    with beside("plot"):
        plot = notation.cut(read_plot(gesture.plot, position.battle.roster), position.speed)
    if not gesture.run_on and gesture.plot.strip():
        return plot
    halves = map(notation.run_on, (plot.first, plot.phase(2)), phase_distances(position.speed))
    return Plot(*map(notation.joined, halves))


def _so_far(position: Position, gesture: Gesture) -> Pose | None:
    """Where the beginning of a plot leads."""
    if not (gesture.run_on and gesture.plot):
        return None
    return after(position.flyer.base.pose, read_plot(gesture.plot, position.battle.roster).steps)


def _routed(position: Position, gesture: Gesture) -> tuple[Plot, list[Pose]]:
    """The plot that ends nearest a place, and each way that it could face thereabouts."""
    to, nearest = values.place(gesture.to), dict[int, tuple[float, End]]()
    for end in position.ends:
        miss = round(math.dist(end.pose.at, to), 6)
        if end.sides not in nearest or miss < nearest[end.sides][0]:
            nearest[end.sides] = miss, end
    if not nearest:
        return notation.straight_ahead(position.speed), []

    def rank(sides: int) -> tuple[bool, float, int]:
        miss, end = nearest[sides]
        astray = gesture.facing is not None and angle_between(end.pose.heading, gesture.facing) > 1
        return astray, miss, min(sides, 6 - sides)

    best = min(nearest, key=rank)
    limit = max(nearest[best][0], min(miss for miss, _ in nearest.values()) + NEARBY)
    port_to_starboard = sorted(nearest, key=lambda sides: (sides + 2) % 6)
    facings = [nearest[sides][1].pose for sides in port_to_starboard if nearest[sides][0] <= limit]
    return position.ways.plot_to(nearest[best][1]), facings


def _under_way(position: Position, target: str) -> str:
    """Why a vessel that is only shown standing could not be boarded, if it could not."""
    other = make_flyer(position.battle, position.real, position.battle.roster.find(target), None)
    if other.is_hulk or 0 in other.legal_speeds:
        return ""
    return f"{target} must be at speed 0, but may write {speed_span(other.legal_speeds)}"


def _outcome(position: Position, flyer: Flyer) -> list[str]:
    if flyer.ship.fort:
        return ["A fort never moves, and its guns bear all round."]
    (x, y), heading = position.flyer.base.pose
    east, north = flyer.base.at[0] - x, flyer.base.at[1] - y
    across, along = (ahead((0, 0), heading + turn, 1) for turn in (90, 0))
    offsets = east * across[0] + north * across[1], east * along[0] + north * along[1]
    end = Pose(offsets, round(flyer.base.heading - heading, 6) % 360)
    speeds = legal_speeds(position.speed, flyer.acceleration, flyer.values.max_speed)
    left = count(max(0, flyer.changes_left), "side")
    owing = f", and owes {cm(flyer.owed)} straight before a change" if flyer.owed else ""
    return [
        f"It ends {relative_words(end)}, with {left} of its Turn left.",
        f"Next turn it may write speed {speed_span(speeds)}{owing}.",
    ]


def _attack(turn: TurnInPlay, flyer: Flyer) -> dict[str, Any] | None:
    """The attack that is plotted, which is drawn even if it is at fault."""
    if not flyer.plot.actions or not flyer.order or flyer.order.target not in turn.flyers:
        return None
    target, kind = turn.flyers[flyer.order.target], flyer.plot.actions[0].kind
    told: dict[str, Any] = {"kind": kind, "target": target.ship.id}
    for shot in turn.shots:
        told |= {"from": shot.ship_pose.at, "to": shot.target_pose.at}
        told |= shot_words(flyer, _hull_left(target), shot.range, shot.arc, shot.dice, shot.cloud)
    for boarding in turn.boardings:
        told |= {"from": boarding.ship_pose.at, "to": boarding.target_pose.at}
        told |= boarding_words(flyer, target)
    for fault in turn.violations:
        if fault.other == target.ship.id and fault.code != "collision":
            told = {"from": fault.at, "to": target.base.at} | told
    return told


def _target(flyer: Flyer, chance: Chance) -> dict[str, Any]:
    told = {"kind": chance.action.kind, "target": chance.target.ship.id}
    if chance.action.kind == "board":
        return told | boarding_words(flyer, chance.target)
    return told | shot_words(flyer, _hull_left(chance.target), chance.gap, *chance.line[:3])


def _hull_left(target: Flyer) -> int:
    return target.values.hull - target.before.damage
