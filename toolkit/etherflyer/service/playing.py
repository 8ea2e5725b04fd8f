"""Playing a game a move at a time, with people or computer captains in command."""

from collections.abc import Mapping
from typing import Self

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.playtest.commander import Commander
from etherflyer.referee.live.choices import Choices
from etherflyer.referee.live.game import LiveGame
from etherflyer.referee.live.steps import IllegalStep
from etherflyer.referee.notation import Plot, format_plot
from etherflyer.service.arguments import checked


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
            speeds = Commander(self._turns[-1], captain, seed).speeds
            return self.write({one.ship.id: speeds[one.number] for one in awaited})
        turn = self._moving()
        if side not in (None, turn.outset.ship.side):
            raise InputError(f"It is the move of {self.mover}, which is not on that side.")
        try:
            return self.fly(format_plot(Plot(Commander(turn, captain, seed).steps(turn))))
        except IllegalStep as refusal:
            # He plans in whole centimetres, and may be taking over a move with an odd part left.
            return self.fly(refusal.repairs[0].plot)


def start_game(battle: Battle, seed: int | None = None) -> Game:
    """A game from wherever the battle stands. With no seed, its dice cannot be foreseen."""
    return Game.start(battle, seed)
