"""One turn's written orders from a computer captain."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Battle, Order, Turn
from etherflyer.battle.score import standing
from etherflyer.errors import InputError, within
from etherflyer.files.battle.writer import given, orders_text, turn_heading
from etherflyer.playtest.commander import Commander
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.referee.dice import Dice
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.game import state_after
from etherflyer.referee.notation import without_actions
from etherflyer.referee.orders import Orders, Written, read_orders, written_order
from etherflyer.referee.records import Finding
from etherflyer.referee.rolls import roll_faults
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.scoring import NOBODY
from etherflyer.service.opening import add_to_battle, open_battle
from etherflyer.service.refereeing import remark_on_dice
from etherflyer.service.results import Told
from etherflyer.words.quoting import quoted

# Plans tried, each more wayward than the last, to keep out of the way of plots already written.
ATTEMPTS = 12


@dataclass(frozen=True)
class Advice:
    turn: int
    orders: tuple[Order, ...]  # in the order of movement
    joins: bool  # whether the turn has been started already
    spoiled: tuple[Finding, ...]  # what is wrong with the other orders in it, given these
    ahead_of: Mapping[str, str]  # each vessel that won a tie, and the order that its own precedes


def advise(
    battle: Battle,
    side: str | None = None,
    *,
    captain: str = "admiral",
    seed: int | None = None,
    reply: bool = False,
) -> Advice:
    """Legal orders for a side, or for all, in the next turn; other vessels hold their courses.

    With `reply` they are for the last turn, beside the orders that it has. The captain writes his
    speeds without seeing those, and sees each other vessel's move only when it is made. Ties
    against those orders are rolled with fresh dice, unless there is a seed.
    """
    refuse_unplayable(battle)
    if battle.unfinished:
        raise InputError(f"Turn {battle.unfinished.turn} is being played a move at a time.")
    if reply and not (battle.turns and side):
        raise InputError("A reply needs a side to advise, and a last turn with the others' orders.")
    earlier, state = state_after(replace(battle, turns=battle.turns[:-1]) if reply else battle)
    if standing(earlier, state).ending:
        raise InputError(f"The game ended with turn {state.turn}, so there is nothing to advise.")
    written = read_orders(battle)[-1] if reply else {}
    table, side = TurnInPlay(earlier, state, written), side and battle.find_side(side)
    able = (number for number, one in sorted(table.flyers.items()) if not one.is_hulk)
    fleet = [number for number in able if side in (None, battle.ships[number].side)]
    if ordered := [battle.ships[number].id for number in fleet if number in written]:
        raise InputError(f"Turn {table.number} already has orders for {', '.join(ordered)}.")
    if battle.dice_seed is not None:
        dice = Dice(battle.dice_seed)
    else:
        dice = Dice(seed if reply else seed or 0)
    plans, rolls = [], _tie_rolls(table, dice)
    for attempt in range(ATTEMPTS):
        commander = Commander(table, captain, seed or 0, whim=attempt**2 / 50)
        turn, cuts = _made_legal(table, _planned(table, fleet, commander, rolls), rolls)
        trouble = cuts + sum(fault.code == "collision" for fault in turn.violations)
        plans.append((trouble, attempt, turn))
        if not trouble:
            break
    *_, turn = min(plans)
    advised = [one for number, one in turn.flyers.items() if one.order and number not in written]
    following = ((one, _next_written(turn, one, written)) for one in advised)
    ahead_of = {one.ship.id: other.ship.id for one, other in following if other}
    faults = (*turn.violations, *roll_faults(turn))
    return Advice(table.number, tuple(map(Flyer.as_order, advised)), reply, faults, ahead_of)


def with_advice(battle: Battle, advice: Advice) -> Battle:
    """The battle with the advised orders added."""
    if advice.turn != len(battle.turns) + (not advice.joins):
        raise InputError(f"The advice is for turn {advice.turn}, which is not this battle's next.")
    before = battle.turns[-1].orders if advice.joins else ()
    places = {order.ship: place for place, order in enumerate(before)}
    if twice := [order.ship for order in advice.orders if order.ship in places]:
        raise InputError(f"Turn {advice.turn} already has orders for {', '.join(twice)}.")
    orders = sorted(
        advice.orders + before,
        key=lambda order: places.get(advice.ahead_of.get(order.ship, order.ship), len(places)),
    )
    return replace(battle, turns=(*battle.turns[: advice.turn - 1], Turn(tuple(orders))))


def _tie_rolls(table: TurnInPlay, dice: Dice) -> dict[int, float]:
    """Each vessel's roll. The orders that are written keep their sequence among themselves."""
    rolls = {number: dice.tie(flyer) for number, flyer in table.flyers.items()}
    tied = defaultdict(list)
    for number, flyer in table.flyers.items():
        if flyer.order:
            tied[flyer.speed].append(number)
    for numbers in tied.values():
        rolls.update(zip(numbers, sorted(map(rolls.__getitem__, numbers)), strict=True))
    return rolls


def _joined(table: TurnInPlay, orders: Orders, rolls: dict[int, float]) -> TurnInPlay:
    listed = sorted({**table.orders, **orders}.items(), key=lambda order: rolls.get(order[0], 1))
    return TurnInPlay(table.battle, table.before, dict(listed))


def _next_written(turn: TurnInPlay, flyer: Flyer, written: Orders) -> Flyer | None:
    """The first vessel of its speed that moves after it, of those that had orders already."""
    later = (
        one for one in turn.flyers.values() if turn.places[one.number] > turn.places[flyer.number]
    )
    return next((one for one in later if one.speed == flyer.speed and one.number in written), None)


def _planned(
    table: TurnInPlay, fleet: list[int], commander: Commander, rolls: dict[int, float]
) -> dict[int, Written]:
    """The fleet's orders, in the order of movement."""
    speeds = {number: Written(commander.speeds[number]) for number in fleet}
    turn = _joined(table, speeds, rolls)
    while flyer := turn.mover:
        if flyer.number in speeds and flyer.captor == NOBODY:
            flyer.plot = flyer.plot.with_phase(turn.phase, commander.steps(turn))
            flyer.order = written_order(flyer.speed, flyer.plot, table.battle.roster)
        turn.play(len(turn.moves) + 1)
    return {n: one.order for n, one in turn.flyers.items() if n in speeds and one.order}


def _made_legal(
    table: TurnInPlay, orders: dict[int, Written], rolls: dict[int, float]
) -> tuple[TurnInPlay, int]:
    """The turn played with the orders, less whatever the referee faults, and how many were cut.

    An action is cut first, and then the whole order, since holding course is never an offence.
    """
    cuts = 0
    while True:
        turn = _joined(table, orders, rolls).play()
        advised = {turn.flyers[number].ship.id: turn.flyers[number] for number in orders}
        fault = next((fault for fault in turn.violations if fault.ship in advised), None)
        if fault is None or fault.ship is None:
            return turn, cuts
        cuts, flyer = cuts + 1, advised[fault.ship]
        if flyer.plot.actions and fault.code != "collision":
            orders[flyer.number] = Written(flyer.speed, without_actions(flyer.plot))
        else:
            del orders[flyer.number]


@dataclass(frozen=True)
class Advised:
    advice: Advice

    def data(self) -> Any:
        orders = list(map(given, self.advice.orders))
        return {"turn": self.advice.turn, "orders": orders, "ahead_of": self.advice.ahead_of}

    def told(self) -> Told:
        advice = self.advice
        heading = "" if advice.joins else turn_heading(advice.turn)
        ties = [
            f"# {quoted(ship)} moves first by the roll, so list it above {quoted(other)}.\n"
            for ship, other in advice.ahead_of.items()
        ]
        return ["".join(["\n", *ties, heading, orders_text(advice.orders).rstrip()])]


def advise_file(path: Path, side: str | None, *, append: bool, force: bool, **how: Any) -> Advised:
    """`how` is as for `advise`."""
    advice = []

    def advised(battle: Battle) -> Battle:
        advice.append(advise(battle, side, **how))
        return with_advice(battle, advice[0])

    if append:
        battle, _ = add_to_battle(path, advised, force)
    else:
        battle = open_battle(path)
        with within(path):
            advised(battle)
    remark_on_dice(path, battle, advice[0].turn - 1)
    return Advised(advice[0])
