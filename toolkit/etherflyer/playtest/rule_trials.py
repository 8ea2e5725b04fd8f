"""What a house rule does: the same battles, on the same seed, with the rule and without."""

import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Battle
from etherflyer.errors import InputError
from etherflyer.playtest import class_worth
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.opening import refuse_unplayable
from etherflyer.playtest.report import Z_95, Progress
from etherflyer.playtest.trial import Trial, all_cores, shares
from etherflyer.rules.vessels import NUMERALS

GAMES = 1_000
# The fights between mixed fleets, and each one's share of the games that a scenario is given.
MATCH_UPS, SHARE_OF_GAMES = 200, 1 / 50
DECIDED = 40  # of those are also fought to a decision


@dataclass(frozen=True)
class Shift:
    """A figure without the rule and with it, and the 95% interval of the change."""

    before: float
    after: float
    low: float
    high: float

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0


@dataclass(frozen=True)
class ScenarioShift:
    name: str
    side: str  # the one whose score moves most, or the first of two
    score: Shift
    turns: Shift
    draws: Shift


@dataclass(frozen=True)
class RulesReport:
    games: int  # of each scenario, under each set of rules
    seed: int
    captain: str
    scenarios: tuple[ScenarioShift, ...]
    turns: Shift  # over all the scenarios
    draws: Shift
    fights: int  # games between mixed fleets, under each
    decision: Shift  # the turns until a side in those has lost half its vessels
    worth: dict[str, Shift]  # in points, by class


def compare_rules(
    pairs: Sequence[tuple[str, Battle, Battle]],
    games: int | None = None,
    *,
    seed: int | None = None,
    captain: str = "admiral",
    threads: int | None = None,
    progress: Progress = lambda done, total: None,
) -> RulesReport:
    """Each pair is a name, a battle, and the same battle under the new rules."""
    old, new = (battle.rules for battle in pairs[0][1:])
    if replace(old, notes="") == replace(new, notes=""):
        raise InputError("These rules change nothing that captains can play, so none is compared.")
    for _, battle, _ in pairs:
        refuse_unplayable(battle)
        if battle.has_begun:
            raise InputError("This game has begun. Compare on a copy without its [[turn]] tables.")
    games = games or (GAMES // 10 if style(captain).search else GAMES)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    fights, each = class_worth.match_ups(seed, MATCH_UPS), max(1, round(games * SHARE_OF_GAMES))
    jobs = [(battle, games, seed) for _, *both in pairs for battle in both]
    jobs += [
        (class_worth.fight_of(fight, rules), each, seed + number)
        for number, fight in enumerate(fights, 1)
        for rules in (old, new)
    ]
    decided = jobs[2 * len(pairs) :][: 2 * DECIDED]
    jobs += [(class_worth.to_a_decision(fight), each, dice) for fight, _, dice in decided]
    played = list(_played(jobs, captain, threads, progress))
    scenes, mixed = played[: 2 * len(pairs)], played[2 * len(pairs) : -len(decided)]
    lengths = [one["turns"].mean() for one in played[-len(decided) :]]
    scores = [np.array([shares(one, 2)[:, 0].mean() for one in mixed[n::2]]) for n in (0, 1)]
    worths = zip(
        *(class_worth.worths(fights, one).tolist() for one in scores),
        class_worth.shift_in_worths(fights, *scores).tolist(),
        strict=True,
    )
    return RulesReport(
        games=games,
        seed=seed,
        captain=style(captain).name,
        scenarios=tuple(
            _scenario(name, battle, *scenes[2 * n : 2 * n + 2])
            for n, (name, battle, _) in enumerate(pairs)
        ),
        turns=_shift(*(np.concatenate([one["turns"] for one in scenes[n::2]]) for n in (0, 1))),
        draws=_shift(*(np.concatenate(list(map(_drawn, scenes[n::2]))) for n in (0, 1))),
        fights=each * MATCH_UPS,
        decision=_shift(np.array(lengths[::2]), np.array(lengths[1::2])),
        worth={
            name: Shift(a, b, *ends) for name, (a, b, ends) in zip(NUMERALS, worths, strict=True)
        },
    )


def _played(
    jobs: list[tuple[Battle, int, int]], captain: str, threads: int | None, progress: Progress
) -> Iterator[Any]:
    """The outcomes of each battle's games, with only the columns that are compared."""

    def play(battle: Battle, games: int, seed: int) -> Any:
        trial = Trial(deployed(battle), [style(captain)] * len(battle.sides), seed)
        parts = (trial.play(*part).outcomes[["winners", "turns"]] for part in trial.parts(games))
        return np.concatenate([part.astype([("winners", "i1"), ("turns", "u1")]) for part in parts])

    done, total = 0, sum(games for _, games, _ in jobs)
    pool = ThreadPoolExecutor(threads or all_cores())
    try:
        for outcomes in pool.map(play, *zip(*jobs, strict=True)):
            progress(done := done + len(outcomes), total)
            yield outcomes
    finally:
        pool.shutdown(cancel_futures=True)


def _scenario(name: str, battle: Battle, before: Any, after: Any) -> ScenarioShift:
    sides = len(battle.sides)
    old, new = shares(before, sides), shares(after, sides)
    side = int(abs(new.mean(axis=0) - old.mean(axis=0)).argmax()) if sides > 2 else 0
    return ScenarioShift(
        name,
        battle.sides[side].name,
        _shift(old[:, side], new[:, side]),
        _shift(before["turns"], after["turns"]),
        _shift(_drawn(before), _drawn(after)),
    )


def _drawn(outcomes: Any) -> Any:
    return outcomes["winners"] & (outcomes["winners"] - 1) != 0


def _shift(before: Any, after: Any) -> Shift:
    """From a figure for each of the same games."""
    changes = after.astype(float) - before
    half = Z_95 * float(changes.std()) / len(changes) ** 0.5
    change = float(changes.mean())
    return Shift(float(before.mean()), float(after.mean()), change - half, change + half)
