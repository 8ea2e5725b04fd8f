"""One turn's written orders from a computer captain."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from etherflyer.battle.model import Battle, Order, Turn
from etherflyer.battle.score import standing
from etherflyer.errors import InputError, within
from etherflyer.files.battle.edit import with_orders
from etherflyer.files.battle.writer import given, orders_text, turn_heading
from etherflyer.files.reading import read_text
from etherflyer.files.storage import write_file
from etherflyer.playtest.commander import Commander
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.game import state_after
from etherflyer.referee.notation import without_actions
from etherflyer.referee.orders import Written, read_orders, written_order
from etherflyer.referee.records import Finding
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules.scoring import NOBODY
from etherflyer.service.opening import open_battle
from etherflyer.service.refereeing import remark_on_dice
from etherflyer.service.results import Told

# Plans tried, each more wayward than the last, to keep out of the way of plots already written.
ATTEMPTS = 12


@dataclass(frozen=True)
class Advice:
    turn: int
    orders: tuple[Order, ...]  # in the order of movement
    joins: bool  # whether the turn has been started already
    spoiled: tuple[Finding, ...]  # what is wrong with the other orders in it, given these


def advise(
    battle: Battle,
    side: str | None = None,
    *,
    captain: str = "admiral",
    seed: int = 0,
    reply: bool = False,
) -> Advice:
    """Legal orders for a side, or for all, in the next turn; other vessels hold their courses.

    With `reply` they are for the last turn, beside the orders that it has. The captain writes his
    speeds without seeing those, and sees each other vessel's move only when it is made.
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
    plans = []
    for attempt in range(ATTEMPTS):
        commander = Commander(table, captain, seed, whim=attempt**2 / 50)
        orders, faults, cuts = _made_legal(table, _planned(table, fleet, commander))
        trouble = cuts + sum(fault.code == "collision" for fault in faults)
        plans.append((trouble, attempt, orders, faults))
        if not trouble:
            break
    *_, orders, faults = min(plans)
    return Advice(table.number, orders, reply, faults)


def with_advice(battle: Battle, advice: Advice) -> Battle:
    """The battle with the advised orders added."""
    before = battle.turns[-1].orders if advice.joins else ()
    return replace(battle, turns=(*battle.turns[: advice.turn - 1], Turn(before + advice.orders)))


def _planned(table: TurnInPlay, fleet: list[int], commander: Commander) -> dict[int, Written]:
    """The fleet's orders, in the order of movement. At equal speeds, the file's move first."""
    speeds = {number: Written(commander.speeds[number]) for number in fleet}
    turn = TurnInPlay(table.battle, table.before, {**table.orders, **speeds})
    while flyer := turn.mover:
        if flyer.number in speeds and flyer.captor == NOBODY:
            flyer.plot = flyer.plot.with_phase(turn.phase, commander.steps(turn))
            flyer.order = written_order(flyer.speed, flyer.plot, table.battle.roster)
        turn.play(len(turn.moves) + 1)
    return {n: one.order for n, one in turn.flyers.items() if n in speeds and one.order}


def _made_legal(
    table: TurnInPlay, orders: dict[int, Written]
) -> tuple[tuple[Order, ...], tuple[Finding, ...], int]:
    """The orders less whatever the referee faults, the faults left, and how many were cut.

    An action is cut first, and then the whole order, since holding course is never an offence.
    """
    cuts = 0
    while True:
        turn = TurnInPlay(table.battle, table.before, {**table.orders, **orders}).play()
        advised = {turn.flyers[number].ship.id: turn.flyers[number] for number in orders}
        fault = next((fault for fault in turn.violations if fault.ship in advised), None)
        if fault is None or fault.ship is None:
            return tuple(map(Flyer.as_order, advised.values())), tuple(turn.violations), cuts
        cuts, flyer = cuts + 1, advised[fault.ship]
        if flyer.plot.actions and fault.code != "collision":
            orders[flyer.number] = Written(flyer.speed, without_actions(flyer.plot))
        else:
            del orders[flyer.number]


@dataclass(frozen=True)
class Advised:
    advice: Advice

    def data(self) -> Any:
        return {"turn": self.advice.turn, "orders": list(map(given, self.advice.orders))}

    def told(self) -> Told:
        heading = "" if self.advice.joins else turn_heading(self.advice.turn)
        return ["\n" + heading + orders_text(self.advice.orders).rstrip()]


def advise_file(
    path: Path, side: str | None, *, captain: str, seed: int, reply: bool, append: bool
) -> Advised:
    battle = open_battle(path)
    if append and not path.is_file():
        raise InputError(f"`{path}` is a ready scenario. To add to it, copy it out first.")
    with within(path):
        advice = advise(battle, side, captain=captain, seed=seed, reply=reply)
    remark_on_dice(path, battle, advice.turn - 1)
    if append:
        edited = with_orders(read_text(path), advice.turn, advice.orders)
        write_file(path, edited.encode(), force=True)
    return Advised(advice)
