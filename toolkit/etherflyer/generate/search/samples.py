"""Quick playtests for a search, and what can be read from them. None of these is ever reported."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Battle
from etherflyer.battle.score import draw_margin
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.report import Progress
from etherflyer.playtest.trial import Trial, all_cores, shares, work

# Battles that cost more than this to play get fewer games, so that none takes minutes.
FULL_EFFORT_WORK = work(ships=16, turns=12)
FEWEST_GAMES = 8

Vector = Any  # a number for each side


@dataclass
class Sample:
    """The games that each style of captain has played of one battle."""

    battle: Battle
    outcomes: dict[str, Any] = field(default_factory=dict)

    def scores(self, captain: str, offsets: Vector = 0.0) -> Vector:
        """Each side's score, were these victory points added to its own.

        With few games a narrow win is counted as only part of one, and what the dice's luck
        explains is taken out. Both make the estimate steadier.
        """
        outcomes, sides = self.outcomes[captain], len(self.battle.sides)
        points = outcomes["scores"][:, :sides] + offsets
        softness = max(
            draw_margin(self.battle) / 2, 2.5 * self.spread(captain) / len(points) ** 0.5
        )
        wins = np.exp((points - points.max(axis=1, keepdims=True)) / softness)
        wins /= wins.sum(axis=1, keepdims=True)
        wins = np.where(outcomes["outright"][:, None], shares(outcomes, sides), wins)
        luck = _lead(outcomes["luck"][:, :sides])
        varying = luck - luck.mean(axis=0)
        slope = (varying * wins).sum() / ((varying**2).sum() + 1e-9)
        return wins.mean(axis=0) - slope * luck.mean(axis=0)

    def spread(self, captain: str) -> float:
        """How widely a side's lead varies from game to game, in victory points."""
        leads = _lead(self.outcomes[captain]["scores"][:, : len(self.battle.sides)])
        return max(draw_margin(self.battle), float(2 * leads.var(axis=0).mean() ** 0.5))

    def offsets(self, targets: Sequence[float]) -> Vector:
        """The victory points, adding up to 0, that would give the admirals their target scores."""
        points = self.outcomes["admiral"]["scores"][:, : len(targets)]
        offsets, spread = -_lead(points).mean(axis=0), self.spread("admiral")
        for _ in range(6):
            offsets = offsets + (targets - self.scores("admiral", offsets)) * 1.2 * spread
        return offsets

    def miss(self, captain: str, targets: Sequence[float], offsets: Vector = 0.0) -> float:
        """How far the side furthest from its target is."""
        return float(abs(self.scores(captain, offsets) - targets).max())

    def draws(self) -> float:
        winners = self.outcomes["admiral"]["winners"]
        return float((winners & (winners - 1) != 0).mean())

    def first_shot(self) -> float:
        outcomes = self.outcomes["admiral"]
        return float(
            np.where(outcomes["first_shot"], outcomes["first_shot"], outcomes["turns"]).mean()
        )


def _lead(columns: Any) -> Any:
    return columns - columns.mean(axis=1, keepdims=True)


class Sampler:
    """Plays samples on every core, each on dice of its own, and counts the games."""

    def __init__(self, like: Battle, dice: Random, progress: Progress, expected: int) -> None:
        cost = work(len(like.ships), like.turn_limit or PLAYTEST_TURN_LIMIT)
        self._effort: float = min(1.0, (FULL_EFFORT_WORK / cost) ** 0.8)
        self._dice, self._progress = dice, progress
        self._expected = expected
        # In games at full effort, so that a search is bounded alike for every size of battle.
        self.spent = 0

    def scaled(self, games: int) -> int:
        return max(FEWEST_GAMES, round(games * self._effort))

    def note(self, games: int) -> None:
        self.spent += games
        self._progress(self.spent, max(self._expected, round(1.1 * self.spent)))

    def play(self, samples: Iterable[Sample], captains: Sequence[str], games: int) -> None:
        """Bring each sample up to so many games for each captain."""
        pool, jobs = ThreadPoolExecutor(all_cores()), []
        try:
            for sample in samples:
                for captain in captains:
                    wanted = self.scaled(games) - len(sample.outcomes.get(captain, ()))
                    if wanted > 0:
                        styles = [style(captain)] * len(sample.battle.sides)
                        seed = int(self._dice.random() * 2**53)
                        trial = Trial(deployed(sample.battle), styles, seed)
                        plays = [pool.submit(trial.play, *part) for part in trial.parts(wanted)]
                        jobs.append((sample, captain, plays, wanted))
            for sample, captain, plays, wanted in jobs:
                earlier = [sample.outcomes[captain]] if captain in sample.outcomes else []
                batches = earlier + [play.result().outcomes for play in plays]
                sample.outcomes[captain] = np.concatenate(batches, dtype=batches[0].dtype)
                self.note(round(wanted * games / self.scaled(games)))
        finally:
            pool.shutdown(cancel_futures=True)

    def sampled(self, battle: Battle, games: int) -> Sample:
        sample = Sample(battle)
        self.play([sample], ["admiral"], games)
        return sample
