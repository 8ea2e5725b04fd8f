"""Quick playtests for a search, and what can be read from them. None of these is ever reported."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import numpy as np

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import PLAYTEST_TURN_LIMIT, Battle
from etherflyer.battle.score import draw_margin
from etherflyer.playtest.captains.styles import Style, style
from etherflyer.playtest.report import Progress
from etherflyer.playtest.shape import winners
from etherflyer.playtest.trial import Trial, all_cores, shares, work

# Battles that cost more than this to play get fewer games, so that none takes minutes.
FULL_EFFORT_WORK = work(ships=16, turns=12)
FEWEST_GAMES = 8
# Sea-lords' games are counted for a battle of this size. A small one gets so many times more.
USUAL_SHIPS, USUAL_TURNS, MOST_FOR_SMALL = 11, 8, 4
# What one of those games costs, in admirals' games.
COSTS = {"quick-sea-lord": 300, "sea-lord": 5_000}

Vector = Any  # a number for each side


@dataclass
class Sample:
    """The games that have been played of one battle, under a captain's name or a plan's."""

    battle: Battle
    outcomes: dict[str, Any] = field(default_factory=dict, kw_only=True)
    plans: list[Style] = field(default_factory=list, kw_only=True)  # each side's best

    def scores(self, captain: str, offsets: Vector = 0.0) -> Vector:
        """Each side's score, were these victory points added to its own."""
        return self._steadied(captain, offsets).mean(axis=0)

    def doubt(self, captain: str, offsets: Vector = 0.0) -> float:
        """The variance of those scores."""
        wins = self._steadied(captain, offsets)
        return float((wins.var(axis=0).mean() + 1 / len(wins)) / len(wins))

    def _steadied(self, captain: str, offsets: Vector) -> Any:
        """Each side's share of each game.

        With few games a narrow win is counted as only part of one, and what the dice's luck
        explains is taken out. Both make an estimate steadier.
        """
        outcomes, sides = self.outcomes[captain], len(self.battle.sides)
        points = outcomes["scores"][:, :sides] + offsets
        softness = max(self._margin / 2, 2.5 * self.spread(captain) / len(points) ** 0.5)
        wins = np.exp((points - points.max(axis=1, keepdims=True)) / softness)
        wins /= wins.sum(axis=1, keepdims=True)
        if outcomes["outright"].any():
            wins = np.where(outcomes["outright"][:, None], shares(outcomes, sides), wins)
        luck = _lead(outcomes["luck"][:, :sides])
        varying = luck - luck.mean(axis=0)
        return wins - luck * (varying * wins).sum() / ((varying**2).sum() + 1e-9)

    @cached_property
    def _margin(self) -> float:
        return draw_margin(self.battle)

    def spread(self, captain: str) -> float:
        """How widely a side's lead varies from game to game, in victory points."""
        leads = _lead(self.outcomes[captain]["scores"][:, : len(self.battle.sides)])
        return max(self._margin, float(2 * leads.var(axis=0).mean() ** 0.5))

    def offsets(self, targets: Vector) -> Vector:
        """The victory points, adding up to 0, that would give the admirals these scores."""
        points = self.outcomes["admiral"]["scores"][:, : len(targets)]
        offsets, spread = -_lead(points).mean(axis=0), self.spread("admiral")
        for _ in range(6):
            offsets = offsets + (targets - self.scores("admiral", offsets)) * 1.2 * spread
        return offsets

    def miss(self, captain: str, targets: Vector, offsets: Vector = 0.0) -> float:
        """How far the side furthest from its target is."""
        return float(abs(self.scores(captain, offsets) - targets).max())

    def draws(self, offsets: Vector = 0.0) -> float:
        won = winners(self.battle, self.outcomes["admiral"], offsets)
        return float((won.sum(axis=1) > 1).mean())

    def first_shot(self) -> float:
        outcomes = self.outcomes["admiral"]
        return float(
            np.where(outcomes["first_shot"], outcomes["first_shot"], outcomes["turns"]).mean()
        )


def _lead(columns: Any) -> Any:
    return columns - columns.mean(axis=1, keepdims=True)


class Bout(NamedTuple):
    sample: Sample
    name: str  # under which its games are kept
    styles: Sequence[Style]


def _searching_work(ships: int, turns: int) -> int:
    return work(ships, turns) * (ships + 3)


class Sampler:
    """Plays samples on every core, each on dice of its own, and counts the games."""

    def __init__(self, like: Battle, dice: Random, progress: Progress, expected: int) -> None:
        size = len(like.ships), like.turn_limit or PLAYTEST_TURN_LIMIT
        self._effort: float = min(1.0, (FULL_EFFORT_WORK / work(*size)) ** 0.8)
        usual = _searching_work(USUAL_SHIPS, USUAL_TURNS)
        self.searching_effort: float = min(MOST_FOR_SMALL, (usual / _searching_work(*size)) ** 0.8)
        self._dice, self._progress = dice, progress
        self._expected = expected
        # In admirals' games at full effort, so that a search is bounded alike for every battle.
        self.spent = 0

    def scaled(self, games: int, captain: str = "admiral") -> int:
        effort = self.searching_effort if captain in COSTS else self._effort
        return max(FEWEST_GAMES, round(games * effort))

    def note(self, games: int) -> None:
        self.spent += games
        self._progress(self.spent, max(self._expected, round(1.1 * self.spent)))

    def play(self, samples: Iterable[Sample], captains: Sequence[str], games: int) -> None:
        """Bring each sample up to so many games for each captain."""
        bouts = (
            Bout(sample, captain, [style(captain)] * len(sample.battle.sides))
            for sample in samples
            for captain in captains
        )
        self.fight(bouts, games)

    def fight(self, bouts: Iterable[Bout], games: int, seed: int | None = None) -> None:
        """The same for any captains. With a seed, they are the games of a playtest that has it."""
        pool, jobs = ThreadPoolExecutor(all_cores()), []
        try:
            for sample, name, styles in bouts:
                if (wanted := self.scaled(games, name) - len(sample.outcomes.get(name, ()))) > 0:
                    dice = int(self._dice.random() * 2**53) if seed is None else seed
                    trial = Trial(deployed(sample.battle), styles, dice)
                    plays = [pool.submit(trial.play, *part) for part in trial.parts(wanted)]
                    jobs.append((sample, name, plays))
            for sample, name, plays in jobs:
                batches = [sample.outcomes[name]] if name in sample.outcomes else []
                for play in plays:
                    batches.append(play.result().outcomes)
                    cost = COSTS.get(name, 1) * games / self.scaled(games, name)
                    self.note(round(len(batches[-1]) * cost))
                sample.outcomes[name] = np.concatenate(batches, dtype=batches[0].dtype)
        finally:
            pool.shutdown(cancel_futures=True)

    def sampled(self, battle: Battle, games: int) -> Sample:
        sample = Sample(battle)
        self.play([sample], ["admiral"], games)
        return sample
