"""A review as plain data, for `--json`. docs/checking.md lists the fields."""

from fractions import Fraction
from typing import Any, NamedTuple

from etherflyer.referee.advice.review import Review
from etherflyer.referee.flyer import make_flyer
from etherflyer.referee.records import Pose, Reach, Ruling
from etherflyer.referee.single.check import Checked

Data = dict[str, Any]


def review_data(review: Review) -> Data:
    ruling = review.ruling
    lists: dict[str, tuple[NamedTuple, ...]] = {
        "violations": ruling.violations,
        "notices": ruling.notices,
        "shots": ruling.shots,
        "boardings": ruling.boardings,
        "repairs": review.repairs,
        "aims": review.aims,
    }
    return {"legal": ruling.legal} | {name: _plain(found) for name, found in lists.items()}


def battle_data(review: Review) -> Data:
    ruling = review.ruling
    standing = ruling.standing
    return review_data(review) | {
        "turn": ruling.state.turn,
        "ships": [_ship(ruling, number) for number in range(len(ruling.battle.ships))],
        "score": {side: _plain(score) for side, score in standing.score.items()},
        "leaders": list(standing.leaders),
        "ending": standing.ending,
    }


def checked_data(checked: Checked) -> Data:
    return review_data(checked.review) | {
        "speed": checked.speed,
        "plot": checked.plot,
        "end": _relative(checked.end),
        "changes_left": checked.changes_left,
        "owed": _plain(checked.owed),
        "next_speeds": list(checked.next_speeds),
    }


def reach_data(reach: Reach) -> Data:
    """Reach from (0, 0) heading north. It judges no plot, so it has no findings."""
    ends = [_relative(pose) for pose in reach.poses]
    return {"legal": True, "violations": [], "notices": [], "speeds": reach.speeds, "ends": ends}


def _relative(pose: Pose) -> Data:
    (starboard, ahead), heading = _plain(pose.at), _plain(pose.heading)
    return {"ahead": ahead, "starboard": starboard, "heading": heading}


def _ship(ruling: Ruling, number: int) -> Data:
    flyer = make_flyer(ruling.battle, ruling.state, number, None)
    now = flyer.before
    return {
        "id": flyer.ship.id,
        "at": _plain(now.at),
        "heading": _plain(now.heading) % 360,
        "speed": now.speed,
        "damage": now.damage,
        "status": now.status,
        "name": flyer.ship.name,
        "side": flyer.ship.side,
        **flyer.values._asdict(),
        "owed": _plain(now.owed),
        "next_speeds": list(flyer.legal_speeds) if flyer.in_play else [],
    }


def _plain(value: object) -> Any:
    if isinstance(value, float | Fraction):
        return round(float(value), 6) + 0  # adding 0 turns -0.0 into 0.0
    if not isinstance(value, tuple):
        return value
    items = [_plain(item) for item in value]
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
