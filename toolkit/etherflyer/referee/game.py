"""Playing the turns of a battle, one after another."""

from collections.abc import Sequence

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle
from etherflyer.battle.score import standing
from etherflyer.battle.state import GameState, opening_state
from etherflyer.errors import InputError
from etherflyer.referee.flyer import base_of
from etherflyer.referee.occupancy import Occupancy
from etherflyer.referee.orders import read_orders
from etherflyer.referee.records import Finding, Ruling
from etherflyer.referee.turn import ON_TABLE, PlayedTurn


def play_battle(battle: Battle, upto: int | None = None) -> Ruling:
    """Rule on a battle's turns, or on the first `upto` of them."""
    battle = deployed(battle)
    return ruling_of(battle, *play_turns(battle, upto))


def state_after(battle: Battle) -> tuple[Battle, GameState]:
    """The deployed battle and where it stands after its turns, which must be legal."""
    ruling = play_battle(battle)
    if not ruling.legal:
        raise InputError(
            "The turns so far are not legal. `etherflyer referee` suggests how to mend them.",
            *(f"Turn {fault.turn}: {fault.message}" for fault in ruling.violations),
        )
    return ruling.battle, ruling.state


def opening(battle: Battle) -> GameState:
    """A deployed battle before its first turn, provided that no two bases overlap."""
    state = opening_state(battle)
    board, problems = Occupancy(), []
    for number, ship in enumerate(battle.ships):
        if state.ships[number].status not in ON_TABLE:
            continue
        base = base_of(battle, state, number)
        if (met := board.in_the_way(base)) is not None:
            other = battle.ships[met].id
            problems.append(f"The bases of {other} and {ship.id} overlap at the start. Move one.")
        else:
            board.put(number, base)
    if problems:
        raise InputError(*problems)
    return state


def play_turns(battle: Battle, upto: int | None = None) -> tuple[list[GameState], list[PlayedTurn]]:
    """The states of a deployed battle from its opening on, and the turns between them."""
    states, played = [opening(battle)], []
    for orders in read_orders(battle, upto):
        played.append(PlayedTurn(battle, states[-1], orders))
        states.append(played[-1].after())
    return states, played


def ruling_of(battle: Battle, states: Sequence[GameState], turns: Sequence[PlayedTurn]) -> Ruling:
    notices = [notice for turn in turns for notice in turn.notices] + _overrun(battle, states)
    return Ruling(
        battle,
        tuple(states),
        tuple(fault for turn in turns for fault in turn.violations),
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
