"""A game in progress: secret speeds, and then one vessel at a time."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Order, Turn, Unfinished
from etherflyer.battle.score import standing
from etherflyer.battle.state import GameState
from etherflyer.errors import InputError, refuse
from etherflyer.referee.advice.repairs import Repair
from etherflyer.referee.dice import Dice
from etherflyer.referee.flyer import Flyer
from etherflyer.referee.game import play_turns, refuse_illegal, refuse_unplaced, ruling_of
from etherflyer.referee.live.choices import Choices, choices_of
from etherflyer.referee.live.steps import IllegalStep, taken
from etherflyer.referee.notation import LONGEST_PLOT, Steps, format_plot
from etherflyer.referee.order_faults import speed_faults
from etherflyer.referee.orders import Orders, Written, read_orders, read_plot
from etherflyer.referee.records import Finding, Pose, Ruling
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules import limits
from etherflyer.rules.measure import NO_EDGE, at_most
from etherflyer.rules.scoring import NOBODY
from etherflyer.words.figures import listed
from etherflyer.words.quoting import quoted


@dataclass(frozen=True, repr=False)
class LiveGame:
    """Each method returns a new game, and leaves this one as it was."""

    _battle: Battle  # with its finished turns
    _states: tuple[GameState, ...]
    _turns: tuple[TurnInPlay, ...]  # those finished, and then any that is under way
    _speeds: Mapping[int, int] | None = None  # written so far, until they are revealed

    @classmethod
    def start(cls, battle: Battle, seed: int | None = None) -> Self:
        """A battle from where it stands, in the middle of a turn too. No seed means fresh dice."""
        refuse_unplaced(battle)
        battle, placed = replace(battle, dice_seed=Dice.of(battle, seed).seed), deployed(battle)
        states, turns = play_turns(placed)
        refuse_illegal(ruling := ruling_of(placed, states, turns))
        refuse(f"Roll the dice that turn {turn} lacks first." for turn in ruling.turns_to_roll)
        game = cls(replace(battle, unfinished=None), tuple(states), tuple(turns))._next_turn()
        return (game._resumed(battle.unfinished) if battle.unfinished else game)._settled()

    @property
    def over(self) -> bool:
        return len(self._turns) < len(self._states)

    @property
    def turn(self) -> int:
        """The number of the turn that is being played, or of the last."""
        return len(self._turns)

    @property
    def legal_speeds(self) -> dict[str, range]:
        """What each vessel whose speed is awaited may write."""
        return {flyer.ship.id: flyer.legal_speeds for flyer in self._awaited()}

    @property
    def unwritten(self) -> tuple[str, ...]:
        return tuple(self.legal_speeds)

    @property
    def speeds(self) -> dict[str, int]:
        """This turn's speeds in the order of movement. There are none until all are revealed."""
        flyers = self._turns[-1].flyers.values() if self.mover else ()
        return {flyer.ship.id: flyer.speed for flyer in flyers}

    @property
    def mover(self) -> str | None:
        return None if self.over or self._speeds is not None else self._turns[-1].outset.ship.id

    @property
    def phase(self) -> int | None:
        return self._turns[-1].phase if self.mover else None

    @property
    def poses(self) -> dict[str, Pose]:
        """Where each vessel on the table stands now."""
        flyers = (one for one in self._turns[-1].flyers.values() if one.edge == NO_EDGE)
        return {
            one.ship.id: one.base.pose for one in flyers if one.captor == NOBODY or not self.over
        }

    @property
    def ruling(self) -> Ruling:
        """All that has happened, to the last step. Its states are those of the finished turns."""
        return ruling_of(deployed(self._battle), self._states, self._turns)

    @property
    def battle(self) -> Battle:
        """The battle with its finished turns. It holds the rest too, and so saves the game."""
        turn, ships = self._turns[-1], self._battle.ships
        if self.mover:
            saved = Unfinished(turn.number, _orders(turn), len(turn.moves), turn.steps_taken)
        elif self._speeds:
            orders = (Order(ships[number].id, speed) for number, speed in self._speeds.items())
            saved = Unfinished(turn.number, tuple(orders))
        else:
            return self._battle
        return replace(self._battle, unfinished=saved)

    @property
    def turns(self) -> tuple[TurnInPlay, ...]:
        """Those finished, and any under way, to be read only. They hold no unrevealed speed."""
        return self._turns

    @property
    def states(self) -> tuple[GameState, ...]:
        """The opening, and then one after each finished turn."""
        return self._states

    def choices(self, after: str = "") -> Choices:
        """What the mover may do now, or once it had taken some steps. No dice are rolled."""
        return choices_of(taken(self._moving(), self._steps(after), None))

    def write(self, speeds: Mapping[str, int]) -> Self:
        """Write speeds in secret. They are revealed together when the last is written."""
        awaited, roster = {one.number: one for one in self._awaited()}, self._battle.roster
        written, faults, repairs = dict(self._speeds or {}), list[Finding](), []
        for word, speed in speeds.items():
            if (flyer := awaited.pop(roster.find(word), None)) is None:
                raise InputError(f"No speed is awaited for {quoted(word)}.")
            written[flyer.number] = speed
            if speed not in (legal := flyer.legal_speeds):
                faults += speed_faults(replace(flyer, speed=speed))
                nearest = min(max(speed, legal[0]), legal[-1])
                repairs.append(Repair(flyer.turn, flyer.ship.id, nearest, "", 0, 0, False))
        if faults:
            raise IllegalStep(faults, repairs)
        return replace(self, _speeds=written)._settled() if speeds else self

    def erase(self, ships: Collection[str]) -> Self:
        """Rub out some vessels' speeds, which can be done until all are revealed."""
        if not self.unwritten:
            raise InputError("The speeds have been revealed, and can no longer be changed.")
        written, every = (self._speeds or {}).items(), self._battle.ships
        return replace(self, _speeds={n: v for n, v in written if every[n].id not in ships})

    def fly(self, plot: str) -> Self:
        """Fly the rest of the mover's phase, or a first part of it, rolling any dice on the way."""
        turn = taken(self._moving(), self._steps(plot), Dice(self._battle.dice_seed))
        if len(format_plot(turn.flyers[turn.outset.number].plot)) > LONGEST_PLOT:
            raise InputError(f"A turn's plot may have at most {LONGEST_PLOT:,} characters.")
        if at_most(turn.distance_left, 0):
            turn.end_move()
        return self._with(turn)._settled()

    def _awaited(self) -> list[Flyer]:
        if self.over or self._speeds is None:
            return []
        flyers = sorted(self._turns[-1].flyers.items())
        return [one for number, one in flyers if number not in self._speeds and not one.is_hulk]

    def _moving(self) -> TurnInPlay:
        if self.over:
            raise InputError(f"The game ended with turn {self.turn}.")
        if self.mover is None:
            raise InputError(f"Nobody moves until speeds are written for {listed(self.unwritten)}.")
        return self._turns[-1]

    def _steps(self, text: str) -> Steps:
        plot = read_plot(text, self._battle.roster)
        if plot.second is not None and plot.phase(2 if self.phase == 1 else 1):
            raise InputError(f"Give only the steps of phase {self.phase}: others move between.")
        return plot.steps

    def _with(self, turn: TurnInPlay) -> Self:
        return replace(self, _turns=(*self._turns[:-1], turn), _speeds=None)

    def _next_turn(self) -> Self:
        """A turn with no orders shows who takes part, and stands in until speeds are revealed."""
        placed, state = deployed(self._battle), self._states[-1]
        manned = any(ship.status in ("active", "waiting") for ship in state.ships)
        ended = state.turn and (standing(placed, state).ending or not manned)
        if ended or state.turn >= limits.TURNS:
            return self
        return replace(self, _turns=(*self._turns, TurnInPlay(placed, state, {})), _speeds={})

    def _revealed(self, orders: Orders) -> TurnInPlay:
        return TurnInPlay(self._turns[-1].battle, self._states[-1], orders)

    def _settled(self) -> Self:
        """The game at the next point at which somebody has a choice."""
        game = self
        while not (game.over or game.unwritten):
            turn = game._turns[-1]
            if game._speeds is not None:
                flyers = sorted(turn.flyers.values(), key=Dice(game._battle.dice_seed).tie)
                orders = {one.number: Written(game._speeds.get(one.number)) for one in flyers}
                game = game._with(game._revealed(orders))
            elif (flyer := turn.mover) is None:
                battle = replace(game._battle, turns=(*game._battle.turns, Turn(_orders(turn))))
                game = replace(game, _battle=battle, _states=(*game._states, turn.after()))
                game = game._next_turn()
            elif not _has_a_choice(flyer, turn.distance_left):
                turn.play(len(turn.moves) + 1)  # no other game shares a turn that has just changed
            else:
                break
        return game

    def _resumed(self, saved: Unfinished) -> Self:
        if self.over:
            raise InputError(f"The game ended with turn {self.turn}, so remove [unfinished].")
        if saved.moves is None:
            return self.write({o.ship: o.speed for o in saved.orders if o.speed is not None})
        turns = (*self._battle.turns, Turn(saved.orders))
        turn = self._revealed(read_orders(replace(self._battle, turns=turns))[-1]).play(saved.moves)
        if turn.mover:
            turn.take_steps(saved.steps)
        refuse(f"The unfinished turn is not legal. {fault.message}" for fault in turn.violations)
        lacking = ruling_of(turn.battle, self._states, [turn]).turns_to_roll
        refuse("The unfinished turn has a shot or a boarding with no result." for _ in lacking)
        return self._with(turn)


def _has_a_choice(flyer: Flyer, distance_left: float) -> bool:
    under_command = not flyer.is_hulk and flyer.captor == NOBODY
    return under_command and not (flyer.has_acted and at_most(distance_left, 0))


def _orders(turn: TurnInPlay) -> tuple[Order, ...]:
    """A turn as it would be written, in the order of movement."""
    return tuple(flyer.as_order() for flyer in turn.flyers.values())
