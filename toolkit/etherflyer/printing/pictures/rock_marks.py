"""What a rock did in a turn: the shots that it blocked, and the vessels that ran against it."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from etherflyer.printing.canvas import paths
from etherflyer.printing.canvas.style import FINE, MEDIUM, WHITE, Type
from etherflyer.printing.pictures.table_view import DOTTED, TableView
from etherflyer.referee.geometry import Base, corners
from etherflyer.referee.records import Finding, Move, Point, Pose, Ruling


class Blocked(NamedTuple):
    rock: str
    start: Point
    stop: Point  # where the line of fire meets the rock
    target: str
    pose: Pose  # the target's, as the shot was fired


def blocked_shots(
    ruling: Ruling, moves: Sequence[Move], faults: Sequence[Finding]
) -> list[Blocked]:
    blocked = []
    for fault in faults:
        if fault.rock and fault.at and fault.other:
            pose, rock = _pose_of_target(moves, fault), ruling.battle.rocks[fault.rock]
            along = _share_along(fault.at, pose.at, rock.at)
            off = math.dist(paths.between(fault.at, pose.at, along), rock.at)
            back = math.sqrt(max(0, rock.radius**2 - off**2)) / math.dist(fault.at, pose.at)
            stop = paths.between(fault.at, pose.at, along - back)
            blocked.append(Blocked(fault.rock, fault.at, stop, fault.other, pose))
    return blocked


def _pose_of_target(moves: Sequence[Move], fault: Finding) -> Pose:
    """Vessels move one at a time, so it stood where its last move before the firer's left it."""
    pose = next(move.start for move in moves if move.ship == fault.other)
    for move in moves:
        if (move.ship, move.phase) == (fault.ship, fault.phase):
            break
        if move.ship == fault.other:
            pose = move.end
    return pose


def _share_along(start: Point, end: Point, at: Point) -> float:
    """How far along a line is its nearest point to another."""
    east, north = end[0] - start[0], end[1] - start[1]
    share = ((at[0] - start[0]) * east + (at[1] - start[1]) * north) / (east**2 + north**2)
    return min(1, max(0, share))


def collisions(ruling: Ruling, moves: Sequence[Move]) -> Iterator[tuple[str, str, Point]]:
    """Each vessel that a rock stopped, the rock, and where the two touch. Once for each pair."""
    battle, stops = ruling.battle, {(move.ship, move.stopped_by): move for move in moves[::-1]}
    for (ship, name), move in stops.items():
        if name and (rock := battle.rocks.get(name)):
            rim = corners(
                Base(*move.end, battle.ships[battle.roster.find(ship)].base_cm(battle.rules))
            )
            sides = zip(rim, (*rim[1:], rim[0]), strict=True)
            nearest = [paths.between(*side, _share_along(*side, rock.at)) for side in sides]
            yield ship, name, min((math.dist(at, rock.at), at) for at in nearest)[1]


def draw_blocked(chart: TableView, shot: Blocked, size: float) -> None:
    """A full line as far as the rock, a bar across it, and a dotted one on to the target."""
    colour, (start, stop) = chart.inks.accent, map(chart.paper, (shot.start, shot.stop))
    chart.stroke(chart.trace([shot.stop, shot.pose.at]), FINE * size, colour, DOTTED)
    chart.line(start, stop, FINE * size, colour)
    across = paths.bearing_of(start, chart.paper(shot.pose.at)) + 90
    bar = paths.polyline(*(paths.towards(stop, across, hand * 1.4 * size) for hand in (1, -1)))
    chart.stroke(bar, MEDIUM * 3 * size, WHITE)
    chart.stroke(bar, MEDIUM * 1.7 * size, colour)
    chart.take_path([shot.start, shot.pose.at])


def draw_collision(chart: TableView, at: Point, size: float) -> None:
    burst = paths.star(*chart.paper(at), 1.3 * size, 0.45 * size, 6)
    chart.shape(burst, chart.inks.accent, FINE, WHITE)


def tag_mark(chart: TableView, at: Point, words: str) -> None:
    chart.tag(at, 2 / chart.scale, words, Type("bold", 8.5, chart.inks.accent), longest=40)
