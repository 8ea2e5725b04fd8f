"""Plays numbered games of one battle, on as many threads as are wanted."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.battle.state import GameState, opening_state
from etherflyer.playtest.captains.styles import Style
from etherflyer.playtest.engine.records import Career, Game, Outcome, Ship, blank
from etherflyer.playtest.opening import charts, opening

# A batch takes some hundredths of a second: long enough to be cheap to hand to a thread, and short
# enough for Ctrl-C. Its size depends on the battle alone, so sums are always made in one order.
BATCH_WORK = 400_000
LARGEST_BATCH = 250
_NO_CHARTS = blank(Game, 0)


class Batch(NamedTuple):
    outcomes: Any  # of records.Outcome, one for each game
    careers: Any  # of records.Career, one for each ship


def all_cores() -> int:
    return os.cpu_count() or 1


def work(ships: int, turns: int) -> int:
    """In proportion to the time that one game takes."""
    return turns * ships * (ships + 10)


class Trial:
    """A deployed battle and its captains. A game depends only on the seed and its own number."""

    def __init__(
        self, battle: Battle, styles: Sequence[Style], seed: int, state: GameState | None = None
    ) -> None:
        # Imported here, so that only a program that simulates waits for Numba.
        from etherflyer.playtest.jit.compiler import engine

        self._engine = engine()
        self.battle = battle
        self.state = state or opening_state(battle)
        self._opening = opening(battle, self.state, styles)
        self._charts = (
            charts(battle, self.state) if any(style.search for style in styles) else _NO_CHARTS
        )
        self._seed = np.uint64(seed % 2**64)
        self._turns = max(1, int(self._opening["turn_limit"][0]) - self.state.turn)

    def play(self, first: int, games: int) -> Batch:
        return self._run(first, games, blank(Ship, 0, 0))

    def parts(self, games: int) -> Iterator[tuple[int, int]]:
        """The first game and the number of games of each batch."""
        size = max(1, min(LARGEST_BATCH, BATCH_WORK // work(len(self.battle.ships), self._turns)))
        size = 1 if len(self._charts) else size
        return ((first, min(size, games - first)) for first in range(0, games, size))

    def batches(self, games: int, threads: int | None = None) -> Iterator[Batch]:
        """Games 0 to `games` - 1 in order, with only a few batches in memory at once."""
        threads = threads or all_cores()
        running: deque[Future[Batch]] = deque()
        pool = ThreadPoolExecutor(threads)
        try:
            for part in self.parts(games):
                running.append(pool.submit(self.play, *part))
                if len(running) > 2 * threads:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)

    def logged(self, number: int) -> tuple[Any, Any]:
        """One game's outcome, and its ships as they stood after each turn that it played."""
        log = blank(Ship, self._turns, len(self.battle.ships))
        outcome = self._run(number, 1, log).outcomes[0]
        return outcome, log[: outcome["turns"] - self.state.turn]

    def _run(self, first: int, games: int, log: Any) -> Batch:
        batch = Batch(blank(Outcome, games), blank(Career, len(self.battle.ships)))
        spare = _copy(self._charts)
        self._engine(_copy(self._opening), self._opening, self._seed, first, *batch, log, spare)
        return batch


def _copy(records: Any) -> Any:
    # As bytes, because NumPy would copy a record field by field.
    return records.view(np.uint8).copy().view(records.dtype)


def shares(outcomes: Any, sides: int) -> Any:
    """Each side's share of each game: 1 for a win, and an equal part of a draw."""
    won = (outcomes["winners"][:, None] >> np.arange(sides)) & 1
    return won / won.sum(axis=1, keepdims=True)
