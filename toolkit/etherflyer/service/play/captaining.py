"""A computer captain's next step. He thinks in another process, and so holds up no game."""

from collections.abc import Callable
from typing import Any

from etherflyer.service.playing import Game

# Calls a service function, by its name, in another process.
Elsewhere = Callable[..., Any]


def captain_step(
    game: Game, captain: str, ships: tuple[str, ...], whim: int, elsewhere: Elsewhere
) -> Any:
    return elsewhere("play.captaining.think", game.this_turn(), captain, ships, whim)


def think(
    game: Game, captain: str, ships: tuple[str, ...], whim: int, progress: object
) -> dict[str, int] | str:
    """His speeds, or his plot."""
    if game.unwritten:
        return game.speeds_advised(captain, ships, whim)
    return game.plot_advised(captain, whim)
