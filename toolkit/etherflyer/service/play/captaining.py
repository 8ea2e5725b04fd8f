"""A computer captain's next step. A sea-lord thinks in another process, as he may compile first."""

from collections.abc import Callable
from typing import Any

from etherflyer.battle.model import Battle
from etherflyer.service.playing import Game

# Calls a service function, by its name, in another process.
Elsewhere = Callable[..., Any]


def captain_step(
    game: Game, captain: str, ships: tuple[str, ...], whim: int, elsewhere: Elsewhere
) -> dict[str, int] | str:
    """His speeds, or his plot."""
    if game.unwritten:
        return game.speeds_advised(captain, ships, whim)
    if captain.endswith("sea-lord"):
        return str(elsewhere("play.captaining.searched_plot", game.battle, captain, whim))
    return game.plot_advised(captain, whim)


def searched_plot(battle: Battle, captain: str, whim: int, progress: object) -> str:
    return Game.start(battle).plot_advised(captain, whim)
