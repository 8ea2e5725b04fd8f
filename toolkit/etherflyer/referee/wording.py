"""What happened in a turn, and the advice on it, in sentences."""

from fractions import Fraction

from etherflyer.battle.model import Arc
from etherflyer.referee.advice.aim import Aim
from etherflyer.referee.advice.repairs import Repair
from etherflyer.referee.advice.review import Review
from etherflyer.referee.records import Boarding, Ruling, Shot
from etherflyer.rules.boarding import boarding_chance
from etherflyer.rules.measure import at_most
from etherflyer.words.figures import cm, count, count_dice, percent

ARCS: dict[Arc, str] = {"front": "front arc", "rear": "rear arc", "broadside": "broadside"}


def turn_lines(review: Review, turn: int) -> list[str]:
    """What happened in a turn: its faults, notices and actions, and any advice on it."""
    ruling = review.ruling
    lines = [f"Fault: {one.message}" for one in ruling.violations if one.turn == turn]
    lines += [f"Note: {one.message}" for one in ruling.notices if one.turn == turn]
    lines += [_shot(one) for one in ruling.shots if one.turn == turn]
    lines += [_boarding(one, ruling) for one in ruling.boardings if one.turn == turn]
    lines += [_aim(one) for one in review.aims if one.turn == turn]
    return lines + [_repair(one) for one in review.repairs if one.turn == turn]


def arc_words(arc: Arc, cloud: str | None) -> str:
    return f"{ARCS[arc]}, through {cloud}" if cloud else ARCS[arc]


def chance_words(chance: Fraction) -> str:
    return percent(chance, 0).replace("<", "under ").replace(">", "over ")


def _shot(shot: Shot) -> str:
    result = "not rolled" if shot.hits is None else count(shot.hits, "hit")
    where = f", phase {shot.phase}: range {cm(shot.range)}," if shot.phase else ":"
    dice = f"{arc_words(shot.arc, shot.cloud)}, {count_dice(shot.dice)}, {result}"
    return f"Shot: {shot.ship} at {shot.target}{where} {dice}."


def _boarding(boarding: Boarding, ruling: Ruling) -> str:
    if boarding.captured is None:
        classes = {ship.id: ship.class_number for ship in ruling.battle.ships}
        chance = boarding_chance(
            classes[boarding.ship], classes[boarding.target], ruling.battle.rules
        )
        result = f"not rolled ({chance * 36} chances in 36)"
    elif boarding.hulk:
        result = "the hulk is taken"
    else:
        result = "taken as a prize" if boarding.captured else "beaten off"
    where = f", phase {boarding.phase}: gap {cm(boarding.gap)}," if boarding.phase else ":"
    return f"Boarding: {boarding.ship} on {boarding.target}{where} {result}."


def _aim(aim: Aim) -> str:
    odds = f"{float(aim.mean_hits):.4g} hits on average, "
    odds += f"{chance_words(aim.hit_chance)} for one or more"
    if aim.hulk_chance < 1:
        odds += f", {chance_words(aim.hulk_chance)} to leave a hulk"
    if aim.dice == aim.planned_dice:
        best = f"Aim: {aim.ship} can get no more dice on this plot."
        return f"{best} {odds}." if aim.dice else best
    return (
        f"Aim: {aim.ship} would get {count_dice(aim.dice)} after {cm(aim.distance)} of phase "
        f"{aim.phase}, with `{aim.plot}`. {odds}."
    )


def _repair(repair: Repair) -> str:
    ends = "ends as plotted" if at_most(repair.miss, 0) else f"ends {cm(repair.miss)} off"
    if round(repair.degrees_off):
        ends += f", turned {repair.degrees_off:.0f} degrees from the plot"
    dropped = "; no action" if repair.drops_action else ""
    return f"Try: {repair.ship}, `{repair.plot}` at speed {repair.speed} ({ends}{dropped})."
