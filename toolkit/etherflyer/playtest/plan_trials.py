"""Plan against plan: what works for each side, and how a battle stands if both choose well."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from etherflyer.battle.model import Battle
from etherflyer.playtest.captains.plans import plans
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.playtest.report import Progress, Tally, interval
from etherflyer.playtest.trial import Trial, all_cores
from etherflyer.referee.game import state_after

GAMES = 400
ROUNDS = 5_000  # of best replies, which settle a table's value to well under a point


@dataclass(frozen=True)
class PlanResult:
    """Its score, with the 95% interval, against admirals with no plan."""

    plan: str
    score: float
    score_low: float
    score_high: float


@dataclass(frozen=True)
class SidePlans:
    name: str
    plans: tuple[PlanResult, ...]  # the admiral's own way first
    free_score: float | None  # with both of two sides free to mix their plans as is best


@dataclass(frozen=True)
class PlanReport:
    games: int  # for each pairing
    seed: int
    sides: tuple[SidePlans, ...]
    # With two sides: the first one's score, in a row for each of its plans against the second's.
    table: tuple[tuple[float, ...], ...] | None


def compare_plans(
    battle: Battle,
    games: int = GAMES,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = lambda done, total: None,
) -> PlanReport:
    """Have admirals follow each plan that the objectives suggest, from wherever a battle stands."""
    refuse_unplayable(battle)
    battle, state = state_after(battle)
    dice, sides = secrets.randbelow(1_000_000) if seed is None else seed, range(len(battle.sides))
    choices = [plans(battle, state, side) for side in sides]
    alone = [
        [tuple(plan * (each == side) for each in sides) for plan in range(len(choices[side]))]
        for side in sides
    ]
    pairings = list(dict.fromkeys(pairing for own in alone for pairing in own))
    if len(sides) == 2:
        pairings = list(product(*(range(len(own)) for own in choices)))

    def play(pairing: tuple[int, ...]) -> Any:
        trial = Trial(battle, [choices[side][pairing[side]] for side in sides], dice, state)
        return Tally(battle, (trial.play(*part) for part in trial.parts(games))).mean("score")

    scores, pool = {}, ThreadPoolExecutor(threads or all_cores())
    try:
        for pairing, found in zip(pairings, pool.map(play, pairings), strict=True):
            scores[pairing] = found
            progress(len(scores) * games, len(pairings) * games)
    finally:
        pool.shutdown(cancel_futures=True)
    table, free = None, list[float | None](None for _ in sides)
    if len(sides) == 2:
        rows, columns = (range(len(own)) for own in choices)
        table = tuple(tuple(scores[row, column][0] for column in columns) for row in rows)
        free = [value := table_value(np.array(table)), 1 - value]

    def results(side: int) -> tuple[PlanResult, ...]:
        found = zip(choices[side], (scores[pairing][side] for pairing in alone[side]), strict=True)
        return tuple(PlanResult(plan.name, score, *interval(score, games)) for plan, score in found)

    told = tuple(SidePlans(battle.sides[side].name, results(side), free[side]) for side in sides)
    return PlanReport(games, dice, told, table)


def table_value(table: Any, rounds: int = ROUNDS) -> float:
    """The rows' score if each side keeps taking its best reply to all that the other has tried."""
    by_row, by_column = np.zeros(table.shape[0]), np.zeros(table.shape[1])
    for _ in range(rounds):
        by_column += table[by_row.argmax()]
        by_row += table[:, by_column.argmin()]
    return float(by_row.max() + by_column.min()) / (2 * rounds)
