"""Whether generated scenarios are fair, judged by separate playtests on dice of their own.

python -m benchmarks.balance [KIND]... [--seeds N] [--first N] [--games N]
"""

import argparse
import time
from dataclasses import replace
from statistics import fmean

from benchmarks.armadas import in_parallel
from benchmarks.timing import report
from etherflyer.generate.recipes.reader import kinds
from etherflyer.generate.request import Request
from etherflyer.playtest.captains.styles import style
from etherflyer.playtest.report import playtest
from etherflyer.playtest.trial import Trial, shares
from etherflyer.service.generating import generate

ADMIRAL = style("admiral")
AIMLESS = {"closing": 0, "opening": 0, "line": 0, "chase": 0, "duty": 0, "cohesion": 0}
# Captains who should lose. All still fire, board and keep to the table as the admiral does.
SHIRKERS = (
    replace(ADMIRAL, name="ignoring the objective", heeds_objectives=False),
    ADMIRAL.altered("running away", **AIMLESS | {"standoff": 400, "opening": 30}),
    ADMIRAL.altered("sitting still", **AIMLESS | {"pace": 0, "steadiness": 1_000}),
)
SHIRKER_GAMES = 300
DICE = 10**12  # far from any seed that `generate` measures with


def shirker_score(battle, shirker, side):
    styles = [shirker if number == side else ADMIRAL for number in range(len(battle.sides))]
    outcomes = Trial(battle, styles, DICE + side).play(0, SHIRKER_GAMES).outcomes
    return shares(outcomes, len(styles))[:, side].mean() - 1 / len(styles)


def judge(kind, seed, games):
    start = time.perf_counter()
    battle = generate(Request(kind, seed))
    found = {"seconds": time.perf_counter() - start, "battle": battle}
    for captain in ("skirmisher", "brawler", "admiral"):
        count = games if captain == "admiral" else games // 2
        played = playtest(battle, count, seed=DICE + seed, captains=[captain], spread=False)
        found[captain] = 100 * max(abs(side.score - 1 / len(battle.sides)) for side in played.sides)
    found |= {"draws": 100 * played.draw, "first shot": played.first_shot}
    for shirker in SHIRKERS:
        jobs = [(battle, shirker, side) for side in range(len(battle.sides))]
        found[shirker.name] = in_parallel(shirker_score, jobs)
    return found


def summarise(kind, found):
    def within(captain, points):
        return 100 * fmean(each[captain] <= points for each in found)

    def worst(key):
        return max(each[key] for each in found)

    even = 7 if kind in ("fleet-action", "duel") else 12
    yield report(f"{kind}: % within 3 under admiral", within("admiral", 3), at_least=90)
    yield report(f"{kind}: worst miss under admiral", worst("admiral"), at_most=5)
    for captain in ("brawler", "skirmisher"):
        yield report(f"{kind}: % within {even} under {captain}", within(captain, even), at_least=90)
    yield report(f"{kind}: most draws, %", worst("draws"), at_most=12)
    yield report(f"{kind}: latest mean first shot", worst("first shot"), at_most=3)
    for shirker in SHIRKERS:
        by_side = zip(*(each[shirker.name] for each in found), strict=True)
        gains = [100 * fmean(side) for side in by_side]
        each = ", ".join(f"{gain:+.1f}" for gain in gains)
        yield report(f"{kind}: best gain from {shirker.name} ({each})", max(gains), at_most=0)
    battles = [each["battle"] for each in found]
    make_ups = [
        frozenset(
            tuple(sorted(ship.vessel() for ship in battle.fleet(side.name)))
            for side in battle.sides
        )
        for battle in battles
    ]
    alike = sum(
        len(each) < len(battle.sides) for each, battle in zip(make_ups, battles, strict=True)
    )
    yield report(f"{kind}: scenarios with like sides", alike, at_most=0)
    least = (0.4 if kind == "duel" else 0.8) * len(found)
    yield report(f"{kind}: match-ups in {len(found)}", len(set(make_ups)), at_least=least)
    print(
        f"{kind}: {sum(any(side.handicap for side in each.sides) for each in battles)} handicaps, "
        f"{sum(bool(each.balance.shortfalls) for each in battles)} own shortfalls; the search took "
        f"{fmean(each['seconds'] for each in found):.1f} s, and {worst('seconds'):.1f} s at most"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=kinds())
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=70_001, help="the first seed")
    parser.add_argument("--games", type=int, default=10_000)
    asked = parser.parse_args()
    seeds = range(asked.first, asked.first + asked.seeds)
    met = [
        each
        for kind in asked.kinds
        for each in summarise(kind, [judge(kind, seed, asked.games) for seed in seeds])
    ]
    raise SystemExit(not all(met))
