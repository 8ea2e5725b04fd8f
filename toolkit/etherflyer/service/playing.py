"""Playing a game a move at a time, with people or computer captains in command."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.referee.live.choices import Choices
from etherflyer.referee.live.game import LiveGame
from etherflyer.referee.live.steps import IllegalStep, taken
from etherflyer.referee.notation import Plot, format_plot
from etherflyer.referee.turn import TurnInPlay
from etherflyer.rules import limits
from etherflyer.service.arguments import checked

if TYPE_CHECKING:
    from etherflyer.playtest.commander import Commander


class Game(LiveGame):
    @checked
    def write(self, speeds: Mapping[str, int]) -> Self:
        return super().write(speeds)

    @checked
    def choices(self, after: str = "") -> Choices:
        return super().choices(after)

    @checked
    def fly(self, plot: str) -> Self:
        return super().fly(plot)

    @checked
    def advised(self, captain: str = "admiral", side: str | None = None, seed: int = 0) -> Self:
        """Have a captain write a side's speeds, or finish the move of its vessel. No side is any.

        `seed` gives him other whims. It has nothing to do with the game's dice.
        """
        side = side and self._battle.find_side(side)
        if awaited := [one for one in self._awaited() if side in (None, one.ship.side)]:
            return self.write(self.speeds_advised(captain, [one.ship.id for one in awaited], seed))
        turn = self._moving()
        if side not in (None, turn.outset.ship.side):
            raise InputError(f"It is the move of {self.mover}, which is not on that side.")
        return self.fly(self.plot_advised(captain, seed))

    def this_turn(self) -> Self:
        """Without its past, so that it is small to send. It is good only for asking advice."""
        battle = replace(self._battle, turns=())
        return replace(self, _battle=battle, _states=self._states[-1:], _turns=self._turns[-1:])

    def speeds_advised(self, captain: str, ships: Collection[str], seed: int = 0) -> dict[str, int]:
        """What a captain would write for those of some vessels whose speeds are awaited."""
        awaited = [one for one in self._awaited() if one.ship.id in ships]
        by_side = {
            side: _commander(known_to(side, self._turns[-1]), captain, seed).speeds
            for side in {one.ship.side for one in awaited}
        }
        return {one.ship.id: by_side[one.ship.side][one.number] for one in awaited}

    def plot_advised(self, captain: str, seed: int = 0) -> str:
        """How a captain would finish the mover's phase. No dice are rolled."""
        turn = self._moving()
        known = known_to(turn.outset.ship.side, turn)
        steps = _commander(known, captain, seed).steps(known)
        try:
            taken(turn, steps, None)
        except IllegalStep as refusal:
            # He plans in whole centimetres, and may be taking over a move with an odd part left.
            return refusal.repairs[0].plot
        return format_plot(Plot(steps))


def _commander(turn: TurnInPlay, captain: str, seed: int) -> "Commander":
    from etherflyer.playtest.commander import Commander  # a game between people needs no NumPy

    return Commander(turn, captain, seed)


def known_to(side: str, turn: TurnInPlay) -> TurnInPlay:
    """The turn without where and when a side's enemies arrive, which no captain may go by."""
    ships, states = list(turn.battle.ships), list(turn.before.ships)
    for number, (ship, now) in enumerate(zip(ships, states, strict=True)):
        if now.status == "waiting" and ship.side != side and number not in turn.flyers:
            ships[number] = replace(ship, at=(0, 0), heading=0, speed=0, arrives=limits.TURNS + 1)
            states[number] = replace(now, at=(0, 0), heading=0, speed=0)
    if ships == list(turn.battle.ships):
        return turn
    known = turn.copy()
    known.battle = replace(turn.battle, ships=tuple(ships))
    known.before = replace(turn.before, ships=tuple(states))
    return known


def start_game(battle: Battle, seed: int | None = None) -> Game:
    """A game from wherever the battle stands. With no seed, its dice cannot be foreseen."""
    return Game.start(battle, seed)
