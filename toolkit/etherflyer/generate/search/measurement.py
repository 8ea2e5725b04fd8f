"""The one measurement of a scenario that is reported, on dice that no search has used."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from etherflyer.battle.balance_wording import captains
from etherflyer.battle.deployment import deployed
from etherflyer.battle.fingerprint import fingerprint
from etherflyer.battle.model import Balance, Battle, SideBalance
from etherflyer.battle.wording import side_name
from etherflyer.generate.search import fairness
from etherflyer.generate.search.fairness import SIMPLE_CAPTAINS, Fairness
from etherflyer.generate.search.judge import FULL, QUICK, Judge
from etherflyer.generate.search.plan_heats import best_alone
from etherflyer.generate.search.samples import Bout, Sample
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.report import interval
from etherflyer.playtest.shape import shape_of
from etherflyer.playtest.trial import shares
from etherflyer.words.figures import percent

GAMES = {"admiral": 4_000, "brawler": 1_500, "skirmisher": 1_500, QUICK: 100, FULL: 100}
PLAN_GAMES = 1_000


def measured(battle: Battle, chosen: Sample, judge: Judge, seed: int, thorough: bool) -> Battle:
    """The battle with its balance. Each captain's figures are those of a playtest with this seed.

    `chosen` is the search's sample of it, before any new handicap. Sea-lords fight it if it is
    `thorough`, or if the admirals do not find it fair.
    """
    sample, aim, plans = Sample(battle, plans=chosen.plans), judge.aim, chosen.plans
    sides = range(len(battle.sides))

    def scores(name: str) -> list[float]:
        found: list[float] = shares(sample.outcomes[name], len(sides)).mean(axis=0).tolist()
        return found

    def fight(captain: str) -> list[float]:
        bout = Bout(sample, captain, [style(captain)] * len(sides))
        judge.sampler.fight([bout], GAMES[captain], seed)
        return scores(captain)

    def with_intervals(key: str, captain: str) -> dict[str, Sequence[float]]:
        found, games = fight(captain), len(sample.outcomes[captain])
        lows, highs = zip(*(interval(score, games) for score in found), strict=True)
        return {key: found, f"{key}_low": lows, f"{key}_high": highs}

    columns = {"target": aim.targets} | with_intervals("score", "admiral")
    columns |= {captain: fight(captain) for captain in SIMPLE_CAPTAINS}
    miss = max(
        abs(score - target) for score, target in zip(columns["score"], aim.targets, strict=True)
    )
    wanted = plans and judge.can_search and (thorough or miss > fairness.ADMIRAL_MISS)
    if searcher := (FULL if thorough else QUICK) if wanted else None:
        columns |= with_intervals("searched", searcher)
    if plans:
        judge.sampler.fight(bouts := list(best_alone(sample)), PLAN_GAMES, seed)
        columns["plan_score"] = [scores(bout.name)[side] for side, bout in enumerate(bouts)]
    by_side = []
    for n, side in enumerate(battle.sides):
        figures: dict[str, Any] = {key: round(column[n], 4) for key, column in columns.items()}
        by_side.append(SideBalance(side.name, plan=plans[n].name if plans else None, **figures))
    admirals = sample.outcomes["admiral"]
    shots = admirals["first_shot"][admirals["first_shot"] > 0]
    means = sample.draws(), admirals["turns"].mean(), shots.mean() if len(shots) else 0
    draw, turns, first_shot = (round(float(mean), 4) for mean in means)
    balance = Balance(len(admirals), seed, draw, turns, first_shot, tuple(by_side))
    if searcher:
        balance = replace(balance, searcher=searcher, searched_games=len(sample.outcomes[searcher]))
    pairs = zip(battle.sides, chosen.battle.sides, strict=True)
    handicaps = np.array([side.handicap - before.handicap for side, before in pairs])
    overruled = bears_out_overruling(balance) and judge.overrules_admirals(chosen, handicaps)
    shortfalls = (*_shortfalls(battle, balance, aim, overruled), *_flaws_of_shape(sample, aim))
    return replace(battle, balance=replace(balance, shortfalls=shortfalls, of=fingerprint(battle)))


def bears_out_overruling(balance: Balance) -> bool:
    """Whether the sea-lords did take something back from the sides that the admirals favour."""
    shifts = (
        (s.searched - s.score) * (s.score - s.target)
        for s in balance.sides
        if s.searched is not None
    )
    return sum(shifts) < 0


def _shortfalls(battle: Battle, balance: Balance, aim: Fairness, overruled: bool) -> Iterator[str]:
    limits = [] if overruled else [("admiral", "score", fairness.ADMIRAL_MISS)]
    limits += [(captain, captain, aim.simple_miss) for captain in SIMPLE_CAPTAINS]
    if balance.searcher:
        # So few games show a miss only when their whole interval is beyond it.
        widths = ((side.searched_high or 0) - (side.searched_low or 0) for side in balance.sides)
        limits.append((balance.searcher, "searched", fairness.SEA_LORD_MISS + max(widths) / 2))
    for captain, field, allowed in limits:
        misses = {side: getattr(side, field) - side.target for side in balance.sides}
        worst = max(misses, key=lambda side: (round(abs(misses[side]), 3), misses[side]))
        if abs(misses[worst]) > allowed:
            points = 100 * (fairness.SEA_LORD_MISS if field == "searched" else allowed)
            yield (
                f"Under {captains(captain)}, {side_name(worst.name)} scores "
                f"{percent(getattr(worst, field))}; the aim was within {points:.0f} points of "
                f"{percent(worst.target)}."
            )
    for side in balance.sides:
        if (side.plan_score or 0) > (most := side.target + fairness.PLAN_GAIN):
            yield (
                f"{side_name(side.name)} has a plan that scores {percent(side.plan_score or 0)} "
                f"against the admiral; the aim was {percent(most)} at most."
            )
    if balance.draw > (most := fairness.MOST_DRAWS):
        yield f"{percent(balance.draw)} of games are drawn; the aim was {most:.0%} at most."
    if fairness.has_set_up(battle) and not 0 < balance.first_shot <= fairness.LATEST_FIRST_SHOT:
        yield f"The first shot does not, on average, come by turn {fairness.LATEST_FIRST_SHOT}."


def _flaws_of_shape(sample: Sample, aim: Fairness) -> Iterator[str]:
    if not aim.shaped:
        return
    shape = shape_of(deployed(sample.battle), sample.outcomes["admiral"])
    for side, rate in shape.errands.items():
        least, most = aim.errand_range(side)
        if not least <= rate <= most:
            yield (
                f"{side_name(sample.battle.sides[side].name)} succeeds in its errand in "
                f"{percent(rate)} of games; the aim was {least:.0%} to {most:.0%}."
            )
    if shape.from_errands < (least := fairness.LEAST_FROM_ERRANDS):
        share = percent(shape.from_errands)
        yield f"Objectives give {share} of the winner's points; the aim was {least:.0%} at least."
    if shape.early_leader > (most := aim.most_early_leader):
        share = percent(shape.early_leader)
        yield f"The leader at half time wins {share} of games; the aim was {most:.0%} at most."
