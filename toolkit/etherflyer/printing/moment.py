"""The moment of a game that aids and maps show."""

from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState
from etherflyer.errors import InputError, option, remark
from etherflyer.words.quoting import quoted


def check_turn(turn: int | None, played: int) -> None:
    if turn is not None and (type(turn) is not int or not 0 <= turn <= played):
        turns = f"0 for the opening, or up to {played}" if played else "0, as none has been played"
        shown = quoted(turn).strip("`")
        raise InputError(f"There is no turn {shown} to show. Give {turns}.")


def game_after(battle: Battle, turn: int | None = None) -> tuple[Battle, GameState | None]:
    """The battle, and where it stands after a turn. The opening has no state.

    By default that is the last turn before any that is illegal or still lacks its dice.
    """
    if turn == 0 or not battle.played:
        return battle, None
    from etherflyer.referee.game import play_battle  # slow to load, so only if needed
    from etherflyer.referee.rolls import remark_on_rolls

    remark_on_rolls(ruling := play_battle(battle, turn))
    unsettled = dict.fromkeys(ruling.turns_to_roll, "has dice that are not yet rolled")
    unsettled |= {fault.turn: "is not legal" for fault in ruling.violations}
    settled = min(unsettled, default=len(ruling.states)) - 1
    if unsettled:
        cause = f"Turn {settled + 1} {unsettled[settled + 1]}"
        if turn is not None:
            raise InputError(
                f"{cause}. Settle it with the referee, or give {option('turn', settled)}."
            )
        remark(f"{cause}, so the game is shown as it stood before that turn.")
    return (ruling.battle, ruling.states[settled]) if settled else (battle, None)
