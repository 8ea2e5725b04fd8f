"""One scenario held to every limit, on dice of its own that no search or measurement has used."""

from dataclasses import dataclass

import numpy as np

from benchmarks.armadas import in_parallel
from etherflyer.battle.deployment import deployed
from etherflyer.battle.state import opening_state
from etherflyer.playtest.captains.plans import plans
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.report import Z_95
from etherflyer.playtest.shape import shape_of
from etherflyer.playtest.trial import Trial, shares

DICE = 10**12  # far from any seed that `generate` measures with
GAMES, SIMPLE_GAMES = 6_000, 3_000
# Every plan plays the first, the best three play the second, and the best is scored on the third.
PLAN_GAMES = (100, 400, 1_500)


@dataclass
class Verdict:
    """Misses and gains are in points of score, and the rest in per cent."""

    misses: dict  # by captain
    plan: str
    plan_gain: float
    draws: float
    first_shot: float
    errands: list
    from_errands: float
    early_leader: float
    searched: tuple | None = None  # the sea-lords' scores, half their interval, and their shape

    def failures(self, simple_limit):
        limits = {"admiral": 3, "brawler": simple_limit, "skirmisher": simple_limit}
        met = {name: self.misses[name] <= limit for name, limit in limits.items()} | {
            "plan": self.plan_gain <= 10,
            "draws": self.draws <= 12,
            "first shot": self.first_shot <= 3,
            "errand": all(25 <= rate <= 75 for rate in self.errands),
            "objectives": self.from_errands >= 40,
            "half time": self.early_leader <= 78,
        }
        return [name for name, holds in met.items() if not holds]


def fought(battle, styles, games, seed):
    batches = Trial(battle, styles, DICE + seed).batches(games)
    return np.concatenate([batch.outcomes for batch in batches])


def plan_score(battle, side, plan, games, seed):
    styles = [plan if each == side else style("admiral") for each in range(len(battle.sides))]
    outcomes = Trial(battle, styles, DICE + seed).play(0, games).outcomes
    return shares(outcomes, len(styles))[:, side].mean()


def best_plan(battle):
    state = opening_state(battle)
    left = [(n, plan) for n in range(len(battle.sides)) for plan in plans(battle, state, n)[1:]]
    for heat, (games, places) in enumerate(zip(PLAN_GAMES, (3, 1, 1), strict=True)):
        scores = in_parallel(plan_score, [(battle, *each, games, 1 + heat) for each in left])
        left = [left[number] for number in np.argsort(scores)[::-1][:places]]
    return left[0][1].name, max(scores)


def steadied(outcomes, admirals, sides):
    """Scores less what luck explains, at a rate taken from other games, so that it adds no bias."""

    def luck(games):
        return games["luck"][:, :sides] - games["luck"][:, :sides].mean(axis=1, keepdims=True)

    slope = (luck(admirals) * shares(admirals, sides)).sum() / (luck(admirals) ** 2).sum()
    wins = shares(outcomes, sides) - slope * luck(outcomes)
    return 100 * wins.mean(axis=0), 100 * Z_95 * wins.std(axis=0).max() / len(wins) ** 0.5


def judge(battle, searcher=None, searched_games=0):
    battle, sides, misses = deployed(battle), len(battle.sides), {}
    for captain in ("skirmisher", "brawler", "admiral"):
        games = GAMES if captain == "admiral" else SIMPLE_GAMES
        outcomes = fought(battle, [style(captain)] * sides, games, 0)
        misses[captain] = 100 * abs(shares(outcomes, sides).mean(axis=0) - 1 / sides).max()
    plan, score = best_plan(battle)
    shape = shape_of(battle, outcomes)
    verdict = Verdict(
        misses,
        plan,
        100 * (score - 1 / sides),
        100 * (shares(outcomes, sides).max(axis=1) < 1).mean(),
        outcomes["first_shot"][outcomes["first_shot"] > 0].mean(),
        [100 * rate for rate in shape.errands.values()],
        100 * shape.from_errands,
        100 * shape.early_leader,
    )
    if searched_games:
        searched = fought(battle, [style(searcher)] * sides, searched_games, 4)
        scores, doubt = steadied(searched, outcomes, sides)
        verdict.searched = scores, doubt, shape_of(battle, searched)
        misses["sea-lord"] = abs(scores - 100 / sides).max()
    return verdict


def described(battle, verdict):
    misses = " ".join(f"{name[:2]} {miss:4.1f}" for name, miss in reversed(verdict.misses.items()))
    line = (
        f"{misses} | plan {verdict.plan_gain:+5.1f} draws {verdict.draws:4.1f} shot "
        f"{verdict.first_shot:.1f} errand {'/'.join(f'{rate:.0f}' for rate in verdict.errands)} "
        f"objectives {verdict.from_errands:.0f} half time {verdict.early_leader:.0f} handicap "
        f"{max(side.handicap for side in battle.sides):.0f}"
    )
    if verdict.searched:
        scores, doubt, shape = verdict.searched
        errands = "/".join(f"{100 * rate:.0f}" for rate in shape.errands.values())
        line += (
            f" | sea-lords {':'.join(f'{score:.0f}' for score in scores)} ±{doubt:.1f} errand "
            f"{errands} objectives {100 * shape.from_errands:.0f} half time "
            f"{100 * shape.early_leader:.0f}"
        )
    return line
