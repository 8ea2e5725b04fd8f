"""Playing the turns of a battle, one after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle, Turn
from etherflyer.battle.score import standing
from etherflyer.battle.state import GameState, opening_state
from etherflyer.errors import InputError, refuse
from etherflyer.referee.books import books_ruling
from etherflyer.referee.dice import Dice
from etherflyer.referee.flyer import base_of
from etherflyer.referee.geometry import Base, run_to_rock
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.orders import read_orders
from etherflyer.referee.records import Finding, Ruling
from etherflyer.referee.rolls import actions_of, roll_faults, roll_notices, thrown_for
from etherflyer.referee.turn import ON_TABLE, TurnInPlay


def play_battle(battle: Battle, upto: int | None = None) -> Ruling:
    """Rule on a battle's turns, or on the first `upto` of them."""
    if battle.on_table:
        return books_ruling(battle, upto)
    battle = deployed(battle)
    return ruling_of(battle, *play_turns(battle, upto))


def state_after(battle: Battle) -> tuple[Battle, GameState]:
    """The deployed battle and where it stands after its turns, which must be legal."""
    refuse_unplaced(battle)
    ruling = play_battle(battle)
    refuse_illegal(ruling)
    return ruling.battle, ruling.state


def refuse_unplaced(battle: Battle) -> None:
    if battle.on_table:
        raise InputError("This game is on a real table, so where its vessels stand is not known.")


def refuse_illegal(ruling: Ruling) -> None:
    if not ruling.legal:
        raise InputError(
            "The turns so far are not legal. The referee suggests how to mend them.",
            *(f"Turn {fault.turn}: {fault.message}" for fault in ruling.violations),
        )


def roll_dice(battle: Battle, seed: int | None = None, upto: int | None = None) -> Battle:
    """The battle with every missing `hits` and `captured` rolled, up to its first illegal turn.

    The dice come from its `dice_seed`, or from `seed`, which it keeps. With neither they are fresh.
    """
    dice, placed = Dice.of(battle, seed), deployed(battle)
    state, turns = opening_state(placed), list(battle.turns)
    for index, orders in enumerate(read_orders(placed, upto)):
        if (plan := TurnInPlay(placed, state, orders).play()).violations or any(roll_faults(plan)):
            break
        played = TurnInPlay(placed, state, orders, dice=dice).play()
        rolled, actions = [], actions_of(played)
        for order, number in zip(turns[index].orders, orders, strict=True):
            result = (number in played.flyers and played.flyers[number].order) or orders[number]
            # A capture can make a later order illegal, and the shots then wait for it to be mended.
            hits = order.hits if played.violations else result.hits
            rolled.append(replace(order, hits=hits, captured=result.captured))
            if rolled[-1] != order and dice.seed is None:  # a seed can show what was thrown
                said = thrown_for(actions[placed.ships[number].id])
                rolled[-1] = replace(rolled[-1], rolled=order.rolled or said)
        turns[index] = Turn(tuple(rolled))
        if played.violations:
            break
        state = played.after()
    if tuple(turns) == battle.turns:
        return battle
    return replace(battle, turns=tuple(turns), dice_seed=dice.seed)


def refuse_overlaps(battle: Battle) -> None:
    refuse(
        f"The bases of {battle.ships[other].id} and {battle.ships[one].id} overlap at the start."
        for one, other in overlaps(battle)
    )
    refuse(f"{battle.ships[one].id} starts inside {rock}." for one, rock in aground(battle))


def aground(battle: Battle) -> Iterator[tuple[int, str]]:
    """Each ship that is set down in a rock, at the start or when it arrives, and that rock."""
    for number, ship in enumerate(battle.ships if battle.rocks else ()):
        assert ship.at is not None, "deploy the battle first"
        base = Base(ship.at, ship.heading % 360, ship.base_cm(battle.rules))
        met = (
            name for name, rock in battle.rocks.items() if run_to_rock(base, 0, rock) is not None
        )
        if name := next(met, None):
            yield number, name


def overlaps(battle: Battle) -> Iterator[tuple[int, int]]:
    """Each ship whose base is set down on that of an earlier one, and that one."""
    board, state = Occupancy(), opening_state(battle)
    for number, ship in enumerate(state.ships):
        if ship.status in ON_TABLE:
            base = base_of(battle, state, number)
            if isinstance(met := board.in_the_way(base), int):
                yield number, met
            else:
                board.put(number, base)


def play_turns(battle: Battle, upto: int | None = None) -> tuple[list[GameState], list[TurnInPlay]]:
    """The states of a deployed battle from its opening on, and the turns between them."""
    states, played = [opening_state(battle)], []
    for orders in read_orders(battle, upto):
        played.append(TurnInPlay(battle, states[-1], orders).play())
        states.append(played[-1].after())
    return states, played


def ruling_of(battle: Battle, states: Sequence[GameState], turns: Sequence[TurnInPlay]) -> Ruling:
    notices = [notice for turn in turns for notice in turn.notices] + _overrun(battle, states)
    notices += (notice for turn in turns if not turn.mover for notice in roll_notices(turn))
    return Ruling(
        battle,
        tuple(states),
        tuple(fault for turn in turns for fault in (*turn.violations, *roll_faults(turn))),
        tuple(sorted(notices, key=lambda notice: notice.turn)),
        tuple(move for turn in turns for move in turn.moves),
        tuple(shot for turn in turns for shot in turn.shots),
        tuple(boarding for turn in turns for boarding in turn.boardings),
    )


def _overrun(battle: Battle, states: Sequence[GameState]) -> list[Finding]:
    """A notice at the first turn that was played after the game had ended."""
    for state in states[1:-1]:
        if standing(battle, state).ending:
            text = f"The game ended with turn {state.turn}. Later turns are still ruled on."
            return [Finding(state.turn + 1, None, "game-over", None, text)]
    return []
