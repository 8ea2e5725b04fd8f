"""The faults that show in an order as written, wherever the other vessels are."""

from collections.abc import Iterator

from etherflyer.referee.flyer import Flyer, Place
from etherflyer.referee.geometry import after
from etherflyer.referee.notation import Action, Change, Run, Step, count_changes, spent
from etherflyer.referee.records import Finding, Point, Pose
from etherflyer.rules.manoeuvres import CHANGE_COST, STRAIGHT_BETWEEN, owed_after
from etherflyer.rules.measure import at_most
from etherflyer.rules.speed import phase_distance
from etherflyer.words.figures import cm, count, speed_span


def order_faults(flyer: Flyer) -> list[Finding]:
    """Judge a vessel's order for the whole turn."""
    return [*speed_faults(flyer), *_distances(flyer), *_changes(flyer), *_actions(flyer)]


def _numbered(flyer: Flyer) -> Iterator[tuple[Place, Step]]:
    for phase in (1, 2):
        for number, step in enumerate(flyer.plot.phase(phase), 1):
            yield (phase, number), step


def _plotted_at(flyer: Flyer, place: Place) -> Point:
    phase, step = place
    earlier = flyer.plot.first if phase == 2 else ()
    start = Pose(flyer.before.at, flyer.before.heading)
    return after(start, earlier + flyer.plot.phase(phase)[:step]).at


def speed_faults(flyer: Flyer) -> Iterator[Finding]:
    speed, was, most = flyer.speed, flyer.before.speed, flyer.values.max_speed
    speeds = flyer.legal_speeds
    if speed in speeds:
        return
    margin = max(speeds[0] - speed, speed - speeds[-1])
    rule, why = 5, f"it may differ from the last, {was}, by {flyer.acceleration} at most"
    if speed > speeds[-1] and was > most:
        above = "a hulk" if flyer.is_hulk else f"a vessel above its maximum of {most}"
        rule, why = 6, f"from {was}, {above} must brake as hard as it can"
    elif speed > speeds[-1] == most:
        why = "a fort never moves" if flyer.ship.fort else f"its maximum is {most}"
    too = "fast" if speed > speeds[-1] else "slow"
    text = f"speed {speed} is {margin} too {too}: {why}, so it may write {speed_span(speeds)}"
    yield flyer.finding("speed", rule, text, margin=margin)


def _distances(flyer: Flyer) -> Iterator[Finding]:
    for phase in (1, 2):
        steps = flyer.plot.phase(phase)
        used, due = spent(steps), phase_distance(flyer.speed, phase)
        over = used - due
        if at_most(abs(over), 0):
            continue
        at = _plotted_at(flyer, (phase, len(steps)))
        moves = [number for number, step in enumerate(steps, 1) if not isinstance(step, Action)]
        if 0 < over < CHANGE_COST and isinstance(steps[moves[-1] - 1], Change):
            text = (
                f"a change costs {CHANGE_COST} cm within one phase, but speed {flyer.speed} "
                f"leaves only {cm(CHANGE_COST - over)} here"
            )
            yield flyer.finding("distance", 8, text, (phase, moves[-1]), margin=over, at=at)
        else:
            verb, miss = ("allows", "too many") if over > 0 else ("needs", "short")
            text = f"{cm(used)} spent, but speed {flyer.speed} {verb} {due}: {cm(abs(over))} {miss}"
            yield flyer.finding("distance", 7, text, (phase, 0), margin=abs(over), at=at)


def _changes(flyer: Flyer) -> Iterator[Finding]:
    owed, made, allowed = flyer.before.owed, 0, flyer.values.turn
    for place, step in _numbered(flyer):
        if isinstance(step, Run):
            owed = owed_after(owed, step.cm)
        elif isinstance(step, Change):
            if made == allowed:
                total = count_changes(flyer.plot)
                limit = "a hulk coasts straight" if flyer.is_hulk else f"its Turn is {allowed}"
                text = f"{count(total, 'change')} of heading, but {limit}"
                text += f": {total - allowed} too many"
                at = _plotted_at(flyer, place)
                yield flyer.finding("turn-limit", 9, text, place, margin=total - allowed, at=at)
            if owed:
                since = "the change before" if made else "its last change in an earlier turn"
                text = f"it must go {cm(owed)} further straight ahead after {since}"
                at = _plotted_at(flyer, place)
                yield flyer.finding("straight-run", 10, text, place, margin=owed, at=at)
            owed, made = STRAIGHT_BETWEEN, made + 1


def _actions(flyer: Flyer) -> Iterator[Finding]:
    actions = [(place, step) for place, step in _numbered(flyer) if isinstance(step, Action)]
    if actions and flyer.is_hulk:
        place = actions[0][0]
        text = "a hulk can neither fire nor board"
        yield flyer.finding("cannot-act", 19, text, place, at=_plotted_at(flyer, place))
    for place, action in actions[1:]:
        rule = 14 if action.kind == actions[0][1].kind == "fire" else 22
        text = "a vessel may fire or board only once in a turn"
        yield flyer.finding("second-action", rule, text, place, at=_plotted_at(flyer, place))
