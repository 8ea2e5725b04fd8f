"""One vessel's move at the table: a plot checked, a way to a spot, or all that it can reach."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from etherflyer.errors import InputError, option
from etherflyer.files import values
from etherflyer.referee.records import Pose, Reach
from etherflyer.referee.single.check import Checked, Situation, check_plot, reach, route_to
from etherflyer.referee.single.relative_position import parse_other, parse_piece, parse_spot
from etherflyer.referee.wording import turn_lines
from etherflyer.rules.house_rules import HouseRules
from etherflyer.rules.manoeuvres import STRAIGHT_BETWEEN
from etherflyer.rules.measure import at_most
from etherflyer.service.picture_file import PictureFile
from etherflyer.service.results import Told, as_data
from etherflyer.service.vessels import Described
from etherflyer.words.figures import cm, count, speed_span


@dataclass(frozen=True)
class CheckedMove:
    checked: Checked
    miss: float | None = None  # from the spot that was asked for

    @property
    def legal(self) -> bool:
        return self.checked.review.ruling.legal

    def data(self) -> Any:
        found: Any = vars(self.checked) | {"end": _offsets(self.checked.end)}
        miss = {} if self.miss is None else {"miss": self.miss}
        return as_data(found.pop("review").findings | found | miss, places=6)

    def told(self) -> Told:
        checked, legal, miss = self.checked, self.legal, self.miss
        owing = f", and owes {cm(checked.owed)} straight before a change" if checked.owed else ""
        return [
            *([] if miss is None else [f"The nearest plot ends {cm(miss)} from that spot."]),
            f"{'Legal' if legal else 'Not legal'}: {checked.plot} at speed {checked.speed}",
            *(f"  {line}" for line in turn_lines(checked.review, 1)),
            f"{'It ends' if legal else 'As written it ends'} {relative_words(checked.end)}.",
            f"It has {count(checked.changes_left, 'side')} of its Turn left.",
            f"Next turn it may write speed {speed_span(checked.next_speeds)}{owing}.",
        ]


@dataclass(frozen=True)
class Reached:
    reach: Reach
    legal: bool = True  # it judges no plot

    def data(self) -> Any:
        ends = {"speeds": self.reach.speeds, "ends": list(map(_offsets, self.reach.poses))}
        return as_data({"legal": True, "violations": [], "notices": []} | ends, places=6)

    def told(self) -> Told:
        poses, speeds = self.reach.poses, self.reach.speeds
        span = " to ".join(map(str, dict.fromkeys((speeds[0], speeds[-1]))))
        lines = [f"At speed {span} it can end in {count(len(poses), 'pose')}."]
        for heading in sorted({pose.heading for pose in poses}):
            east, north = zip(*(at for at, facing in poses if facing == heading), strict=True)
            lines.append(
                f"  Facing {_facing(heading)}: {min(north):z.1f} to {max(north):z.1f} cm ahead, "
                f"{min(east):z.1f} to {max(east):z.1f} cm to starboard"
            )
        return lines


def situation_from(
    vessel: Described,
    was: int,
    owed: float,
    base: str | None,
    others: Sequence[str],
    rules: HouseRules,
    terrain: Sequence[str] = (),
) -> Situation:
    """A situation from what a player typed."""
    if not 0 <= owed <= STRAIGHT_BETWEEN:
        raise InputError(f"{option('owed')} must be from 0 to {STRAIGHT_BETWEEN} cm.")
    base_mm = rules.base_mm if base is None else values.base_mm(base)
    ships = tuple(parse_other(text, base_mm / 10, rules) for text in others)
    pieces = tuple(map(parse_piece, terrain))
    return Situation(vessel.vessel(rules), was, vessel.damage, owed, base_mm, ships, rules, pieces)


def check_move(
    situation: Situation,
    speed: int | None,
    plot: str | None,
    to: str | None,
    picture: PictureFile | None,
) -> CheckedMove | Reached:
    """Rule on a plot, or find one that leads to a spot. With neither, find its reach."""
    if plot is not None and speed is not None:
        move = CheckedMove(check_plot(situation, speed, plot))
    elif to is not None:
        checked = route_to(situation, spot := parse_spot(to), speed)
        move = CheckedMove(checked, math.dist(checked.end.at, spot.at))
    else:
        found = reach(situation, speed)
        if picture:
            picture.draw("reach_picture", found)
        return Reached(found)
    if picture:
        picture.draw("referee_picture", move.checked.review.ruling)
    return move


def _offsets(pose: Pose) -> dict[str, float]:
    return {"ahead": pose.at[1], "starboard": pose.at[0], "heading": pose.heading}


def relative_words(pose: Pose) -> str:
    """A pose as seen from (0, 0) heading north."""
    (east, north), heading = pose
    axes = ((north, "ahead", "astern"), (east, "to starboard", "to port"))
    parts = [
        f"{cm(abs(length))} {plus if length > 0 else minus}"
        for length, plus, minus in axes
        if not at_most(abs(length), 0)
    ]
    return f"{' and '.join(parts) or 'where it started'}, facing {_facing(heading)}"


def _facing(heading: float) -> str:
    if heading % 180 == 0:
        return "the opposite way" if heading else "the same way"
    return f"{min(heading, 360 - heading):g} degrees to {'starboard' if heading < 180 else 'port'}"
