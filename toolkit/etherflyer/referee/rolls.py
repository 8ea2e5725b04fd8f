"""The results that are written in a turn, held against what was really played."""

from collections.abc import Iterator

from etherflyer.errors import remark
from etherflyer.referee.combat import too_many_hits
from etherflyer.referee.dice import Dice
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.orders import Written
from etherflyer.referee.records import Boarding, Finding, Ruling, Shot
from etherflyer.referee.turn import TurnInPlay
from etherflyer.words.figures import count_dice
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import folded

STRAY = "result-ignored"
ROLL_NOTICES = (STRAY, "result-unused", "not-the-seed")


def thrown_for(action: Shot | Boarding) -> str:
    """What an order's `rolled` holds."""
    if isinstance(action, Shot):
        return f"{count_dice(action.dice)} at {action.target}"
    return f"boarding {action.target}"


def actions_of(turn: TurnInPlay) -> dict[str, Shot | Boarding]:
    return {one.ship: one for one in turn.shots} | {one.ship: one for one in turn.boardings}


def roll_faults(turn: TurnInPlay) -> Iterator[Finding]:
    """Results that the dice cannot give, or that were rolled for another shot or boarding."""
    actions = actions_of(turn)
    for flyer in turn.flyers.values():
        order, action = flyer.order, actions.get(flyer.ship.id)
        if isinstance(action, Shot) and (
            text := too_many_hits(action.dice, action.hits or 0, turn.battle.rules)
        ):
            yield flyer.finding("too-many-hits", 16, text, other=action.target)
        if not (order and order.rolled and action) or folded(order.rolled) == folded(
            thrown_for(action)
        ):
            continue
        key = "hits" if order.hits is not None else "captured"
        text = (
            f"the roll was for {quoted(order.rolled)}, but now it is {quoted(thrown_for(action))}. "
            f"Remove its `{key}` and `rolled`, and roll again"
        )
        yield flyer.finding("roll-outdated", None, text, other=action.target)


def stray_results(order: Written) -> Iterator[tuple[str, str]]:
    """Each result of an order whose plot has nothing to roll for, and the words for it."""
    kinds = {action.kind for action in order.plot.actions} if order.plot else set()
    if order.hits is not None and "fire" not in kinds:
        yield "hits", f"it fires no shot, so {_written('hits', order.hits)} has no effect"
    if order.captured is not None and "board" not in kinds:
        yield (
            "captured",
            f"it boards nothing, so {_written('captured', order.captured)} has no effect",
        )


def roll_notices(turn: TurnInPlay) -> Iterator[Finding]:
    """Results that do nothing, or that the battle's seed does not give."""
    actions, faulted = actions_of(turn), {fault.ship for fault in turn.violations}
    for flyer in turn.flyers.values():
        if (order := flyer.order) is None or (order.hits is None and order.captured is None):
            continue
        strays = dict(stray_results(order))
        yield from (flyer.finding(STRAY, None, text) for text in strays.values())
        for key, result in (("hits", order.hits), ("captured", order.captured)):
            if result is not None and key not in strays and flyer.ship.id not in faulted:
                yield from _unearned(turn, flyer, actions.get(flyer.ship.id), _written(key, result))


def remark_on_rolls(ruling: Ruling) -> None:
    """For a command that plays the turns without telling them. Reading has told the strays."""
    for notice in ruling.notices:
        if notice.code in ROLL_NOTICES and notice.code != STRAY:
            remark(f"Turn {notice.turn}: {notice.message}")


def _unearned(
    turn: TurnInPlay, flyer: Flyer, action: Shot | Boarding | None, written: str
) -> Iterator[Finding]:
    # A seed that was added later says nothing of dice that were thrown fresh.
    fresh = flyer.order and flyer.order.rolled
    dice, due = Dice(None if fresh else turn.battle.dice_seed), written
    if action is None:
        yield flyer.finding("result-unused", None, f"it never acts, so {written} has no effect")
    elif isinstance(action, Boarding) and action.hulk:
        if written != _written("captured", True):
            text = f"a hulk is taken with no roll, so {written} has no effect"
            yield flyer.finding("result-unused", 20, text)
    elif dice.seed is not None and isinstance(action, Shot):
        due = _written("hits", dice.hits(flyer, action.dice))
    elif dice.seed is not None:
        target = turn.flyers[turn.battle.roster.find(action.target)]
        due = _written("captured", dice.boarding(flyer, target))
    if due != written:
        yield flyer.finding("not-the-seed", None, f"it has {written}, but `dice_seed` gives {due}")


def _written(key: str, result: object) -> str:
    return f"`{key} = {result}`".lower()
