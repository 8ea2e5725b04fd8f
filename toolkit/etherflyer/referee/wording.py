"""Rulings and advice in sentences, for a terminal."""

from fractions import Fraction

from etherflyer.battle.score import Standing
from etherflyer.referee.advice.aim import Aim
from etherflyer.referee.advice.repairs import Repair
from etherflyer.referee.advice.review import Review
from etherflyer.referee.flyer import make_flyer
from etherflyer.referee.records import Boarding, Pose, Reach, Ruling, Shot
from etherflyer.referee.single.check import Checked
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.measure import at_most
from etherflyer.rules.vessels import numeral
from etherflyer.words.figures import cm, count, speed_span

ARCS = {"front": "front arc", "rear": "rear arc", "broadside": "broadside"}
ENDINGS = {
    "outright": "an objective is met",
    "fought-out": "it is fought out",
    "turn-limit": "time is up",
}
STATE_HEADERS = ("Id", "Side", "Class", "Status", "East", "North", "Heading", "Speed", "Damage",
                 "Guns/max/Turn", "May write")  # fmt: skip


def verdict(ruling: Ruling) -> str:
    if ruling.legal:
        return f"legal, {count(ruling.state.turn, 'turn')} played."
    faults = count(len(ruling.violations), "fault")
    later = "" if ruling.turn_at_issue == ruling.state.turn else " Mend that turn first."
    return f"not legal from turn {ruling.turn_at_issue}, with {faults}.{later}"


def turns_to_tell(ruling: Ruling, every: bool) -> list[int]:
    """The last turn, and any other that has a fault, a missing roll or the end of the game."""
    if every:
        return list(range(1, ruling.state.turn + 1))
    turns = {ruling.state.turn, *(fault.turn for fault in ruling.violations)}
    turns.update(notice.turn for notice in ruling.notices if notice.ship is None)
    turns.update(shot.turn for shot in ruling.shots if shot.hits is None and shot.dice)
    turns.update(one.turn for one in ruling.boardings if one.captured is None)
    return sorted(turns)


def state_title(ruling: Ruling) -> str:
    title = f"After turn {ruling.state.turn}" if ruling.state.turn else "At the start"
    return title if ruling.legal else f"{title}, as far as it could be played"


def reach_lines(reach: Reach) -> list[str]:
    """A summary of reach from (0, 0) heading north, by the heading at the end."""
    speeds = " to ".join(map(str, dict.fromkeys((reach.speeds[0], reach.speeds[-1]))))
    lines = [f"At speed {speeds} it can end in {count(len(reach.poses), 'pose')}."]
    for heading in sorted({pose.heading for pose in reach.poses}):
        east, north = zip(*(at for at, facing in reach.poses if facing == heading), strict=True)
        lines.append(
            f"  Facing {_facing(heading)}: {min(north):z.1f} to {max(north):z.1f} cm ahead, "
            f"{min(east):z.1f} to {max(east):z.1f} cm to starboard"
        )
    return lines


def turn_lines(review: Review, turn: int) -> list[str]:
    """What happened in a turn: its faults, notices and actions, and any advice on it."""
    ruling = review.ruling
    lines = [f"Fault: {one.message}" for one in ruling.violations if one.turn == turn]
    lines += [f"Note: {one.message}" for one in ruling.notices if one.turn == turn]
    lines += [_shot(one) for one in ruling.shots if one.turn == turn]
    lines += [_boarding(one, ruling) for one in ruling.boardings if one.turn == turn]
    lines += [_aim(one) for one in review.aims if one.turn == turn]
    return lines + [_repair(one) for one in review.repairs if one.turn == turn]


def checked_lines(checked: Checked) -> list[str]:
    legal = checked.review.ruling.legal
    lines = [f"{'Legal' if legal else 'Not legal'}: {checked.plot} at speed {checked.speed}"]
    lines += [f"  {line}" for line in turn_lines(checked.review, 1)]
    lines.append(f"{'It ends' if legal else 'As written it ends'} {relative(checked.end)}.")
    lines.append(f"It has {count(checked.changes_left, 'side')} of its Turn left.")
    owing = f", and owes {cm(checked.owed)} straight before a change" if checked.owed else ""
    return [*lines, f"Next turn it may write speed {speed_span(checked.next_speeds)}{owing}."]


def relative(pose: Pose) -> str:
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


def state_rows(ruling: Ruling) -> list[tuple[object, ...]]:
    """A row of STATE_HEADERS for each vessel, after the last turn played."""
    rows: list[tuple[object, ...]] = []
    for number, ship in enumerate(ruling.battle.ships):
        flyer = make_flyer(ruling.battle, ruling.state, number, None)
        now, (hull, *values) = flyer.before, flyer.values
        owing = f", owes {cm(now.owed)}" if now.owed else ""
        rows.append(
            (
                ship.id,
                ship.side,
                numeral(ship.class_number),
                now.status,
                *(f"{length:z.1f}" for length in now.at),
                f"{round(now.heading, 1) % 360:g}",
                now.speed,
                f"{now.damage}/{hull}",
                "/".join(map(str, values)) if flyer.in_play else "",
                speed_span(flyer.legal_speeds) + owing if flyer.in_play else "",
            )
        )
    return rows


def standing_lines(standing: Standing) -> list[str]:
    if len(standing.score) < 2:
        return []
    lines = ["Score: " + ", ".join(f"{side} {score:.1f}" for side, score in standing.score.items())]
    if standing.ending:
        leaders = " and ".join(standing.leaders)
        result = f"{leaders} wins" if len(standing.leaders) == 1 else f"{leaders} draw"
        lines.append(f"The game is over, as {ENDINGS[standing.ending]}: {result}.")
    return lines


def _dice(dice: int) -> str:
    return count(dice, "die", "dice")


def _percent(chance: Fraction) -> str:
    if 0 < chance < 0.01 or chance > 0.99:
        return "under 1%" if chance < 0.01 else "over 99%"
    return f"{float(chance):.0%}"


def _shot(shot: Shot) -> str:
    result = "not rolled" if shot.hits is None else count(shot.hits, "hit")
    return (
        f"Shot: {shot.ship} at {shot.target}, phase {shot.phase}: "
        f"range {cm(shot.range)}, {ARCS[shot.arc]}, {_dice(shot.dice)}, {result}."
    )


def _boarding(boarding: Boarding, ruling: Ruling) -> str:
    if boarding.captured is None:
        classes = {ship.id: ship.class_number for ship in ruling.battle.ships}
        chance = boarding_chance(classes[boarding.ship], classes[boarding.target])
        result = f"not rolled ({chance * 36} chances in 36)"
    elif boarding.hulk:
        result = "the hulk is taken"
    else:
        result = "taken as a prize" if boarding.captured else "beaten off"
    return (
        f"Boarding: {boarding.ship} on {boarding.target}, phase {boarding.phase}: "
        f"gap {cm(boarding.gap)}, {result}."
    )


def _aim(aim: Aim) -> str:
    odds = f"{float(aim.mean_hits):g} hits on average, {_percent(aim.hit_chance)} for one or more"
    if aim.hulk_chance < 1:
        odds += f", {_percent(aim.hulk_chance)} to leave a hulk"
    if aim.dice == aim.planned_dice:
        best = f"Aim: {aim.ship} can get no more dice on this plot."
        return f"{best} {odds}." if aim.dice else best
    return (
        f"Aim: {aim.ship} would get {_dice(aim.dice)} after {cm(aim.distance)} of phase "
        f"{aim.phase}, with `{aim.plot}`. {odds}."
    )


def _repair(repair: Repair) -> str:
    ends = "ends as plotted" if at_most(repair.miss, 0) else f"ends {cm(repair.miss)} off"
    if round(repair.degrees_off):
        ends += f", turned {repair.degrees_off:.0f} degrees from the plot"
    dropped = "; no action" if repair.drops_action else ""
    return f"Try: {repair.ship}, `{repair.plot}` at speed {repair.speed} ({ends}{dropped})."
