"""One turn's orders from a computer captain. The engine runs uncompiled, so there is no wait."""

from dataclasses import dataclass, replace

import numpy as np

from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Battle, Order, Turn
from etherflyer.battle.score import standing
from etherflyer.battle.state import GameState
from etherflyer.errors import InputError
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.engine import turn as engine
from etherflyer.playtest.engine.chance import start_stream
from etherflyer.playtest.engine.records import BOARD, Game, Ship, unpacked
from etherflyer.playtest.opening import opening, refuse_unplayable
from etherflyer.playtest.replay import order_of
from etherflyer.referee.game import state_after
from etherflyer.referee.notation import format_plot, parse_plot, without_actions
from etherflyer.referee.orders import Orders, Roster, read_order, read_orders
from etherflyer.referee.records import Finding, Pose
from etherflyer.referee.turn import PlayedTurn
from etherflyer.rules.manoeuvres import CHANGE_DEGREES
from etherflyer.rules.scoring import ACTIVE, CAPTURED
from etherflyer.words.quoting import quoted
from etherflyer.words.suggest import suggest

# Plans tried, each more wayward than the last, to keep out of the way of plots already written.
ATTEMPTS = 12
# With no turn limit, a captain always supposes that this many turns are left.
OPEN_ENDED = 6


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
    if reply and not (battle.turns and side):
        raise InputError("A reply needs a side to advise, and a last turn with the others' orders.")
    earlier = replace(battle, turns=battle.turns[:-1]) if reply else battle
    earlier, state = state_after(earlier)
    if standing(earlier, state).ending:
        raise InputError(f"The game ended with turn {state.turn}, so there is nothing to advise.")
    written = read_orders(replace(earlier, turns=battle.turns[-1:]))[0] if reply else {}
    planner = _Planner(earlier, state, written, _fleet(battle, side), captain, seed)
    plans = []
    for attempt in range(ATTEMPTS):
        with np.errstate(over="ignore"):  # the random stream wraps round by design
            orders, faults, dropped = planner.made_legal(planner.plan(attempt))
        trouble = dropped + sum(fault.code == "collision" for fault in faults)
        plans.append((trouble, attempt, orders, faults))
        if not trouble:
            break
    *_, orders, faults = min(plans)
    return Advice(state.turn + 1, orders, reply, faults)


def with_advice(battle: Battle, advice: Advice) -> Battle:
    """The battle with the advised orders added."""
    before = battle.turns[-1].orders if advice.joins else ()
    return replace(battle, turns=(*battle.turns[: advice.turn - 1], Turn(before + advice.orders)))


def _fleet(battle: Battle, side: str | None) -> set[int]:
    names = [each.name for each in battle.sides]
    if side is not None and side not in names:
        alike = [name for name in names if name.casefold() == side.casefold()]
        if len(alike) != 1:
            near = suggest(side, names)
            fix = f"Did you mean {quoted(near)}?" if near else f"There are {', '.join(names)}."
            raise InputError(f"No side is called {quoted(side)}. {fix}")
        side = alike[0]
    return {number for number, ship in enumerate(battle.ships) if side in (None, ship.side)}


@dataclass
class _Planner:
    battle: Battle
    state: GameState
    written: Orders
    fleet: set[int]
    captain: str
    seed: int

    def plan(self, attempt: int) -> list[Order]:
        game = self._with_speeds_written()
        start_stream(game, np.uint64(self.seed % 2**64), -attempt % 2**32)
        for captain in game.captains:
            captain.whim += attempt**2 / 50
        ships = game.ships[: game.count]
        advised = [
            ship.number for ship in ships if ship.number in self.fleet and ship.status == ACTIVE
        ]
        if ordered := [
            self.battle.ships[number].id for number in advised if number in self.written
        ]:
            raise InputError(f"Turn {game.turn} already has orders for {', '.join(ordered)}.")
        # Equal speeds move as listed: the orders in the file, then these, then those with none.
        rest = [ship.number for ship in ships if ship.number not in {*advised, *self.written}]
        others = PlayedTurn(self.battle, self.state, self.written, [*self.written, *rest])
        for ship in ships:
            flyer = others.flyers.get(ship.number)
            ship.speed = flyer.speed if flyer else ship.written
        moves = {(move.ship, move.phase): move.end for move in others.moves}
        queue = sorted((ships[n] for n in (*self.written, *advised, *rest)), key=lambda s: s.speed)
        for phase in (1, 2):
            for ship in queue:
                end = moves.get((self.battle.ships[ship.number].id, phase))
                if ship.status == ACTIVE and ship.number in advised:
                    _move(game, ship, phase)
                elif end and ship.number in self.written:
                    self._follow(game, ship, end)
                elif ship.on_table:
                    engine.hold_course(game, ship, phase)
        orders = (order_of(self.battle, ship) for ship in queue if ship.number in advised)
        return [replace(order, hits=None, captured=None) for order in orders]

    def _with_speeds_written(self) -> Game:
        limit = self.battle.turn_limit or max(PLAYTEST_TURN_LIMIT, self.state.turn + OPEN_ENDED)
        styles = [style(self.captain)] * len(self.battle.sides)
        game: Game = unpacked(
            opening(replace(self.battle, turn_limit=limit), self.state, styles)[0]
        )
        start_stream(game, np.uint64(self.seed % 2**64), self.state.turn + 1)
        engine.begin_turn(game)
        engine.write_speeds(game)
        return game

    def _follow(self, game: Game, ship: Ship, end: Pose) -> None:
        ship.x, ship.y = end.at
        ship.facing = (
            round((end.heading - self.state.ships[ship.number].heading) / CHANGE_DEGREES) % 6
        )
        engine.end_move(game, ship)

    def made_legal(self, orders: list[Order]) -> tuple[tuple[Order, ...], tuple[Finding, ...], int]:
        """The orders less whatever the referee faults, the faults left, and how many were cut.

        An action is cut first, and then the whole order, since holding course is never an offence.
        """
        roster, kept, cuts = Roster(self.battle), {order.ship: order for order in orders}, 0
        while True:
            read = {roster.find(ship): read_order(order, roster) for ship, order in kept.items()}
            faults = PlayedTurn(self.battle, self.state, {**self.written, **read}).violations
            fault = next((fault for fault in faults if fault.ship in kept), None)
            if fault is None or fault.ship is None:
                return tuple(kept.values()), tuple(faults), cuts
            cuts += 1
            plot = parse_plot(kept[fault.ship].plot or "")
            if plot.actions and fault.code != "collision":
                kept[fault.ship] = replace(
                    kept[fault.ship], plot=format_plot(without_actions(plot))
                )
            else:
                del kept[fault.ship]


def _move(game: Game, ship: Ship, phase: int) -> None:
    engine.move(game, ship, phase)
    if ship.action == BOARD:
        # The roll is yet to be made, and if it is won nobody may fire at the prize.
        target = game.ships[ship.target]
        target.status, target.captor = CAPTURED, ship.side
