"""Whether generated scenarios are fair, judged by separate playtests on dice of their own.

python -m benchmarks.balance [KIND]... [--seeds N] [--first N] [--thorough]
    [--searched SEEDS] [--searched-games N]

Every scenario is held to the limits for the cheap captains and their plans. Sea-lords at full
strength, whose games are dear, fight those of the first few seeds.
"""

import argparse
import time
from statistics import fmean, median

from benchmarks.judging import described, judge
from benchmarks.timing import report
from etherflyer.generate.recipes.reader import kinds
from etherflyer.generate.request import Request
from etherflyer.generate.search.fairness import simple_miss
from etherflyer.service.generating import generate

LIMITS = ("admiral", "brawler", "skirmisher", "plan", "draws", "first shot")
LIMITS += ("errand", "objectives", "half time")


def judged(request, searched_games):
    start = time.perf_counter()
    battle = generate(request)
    seconds, verdict = time.perf_counter() - start, judge(battle, "sea-lord", searched_games)
    failures = verdict.failures(100 * simple_miss(battle))
    line = f"{request.kind} {request.seed}, {seconds:.1f} s: {described(battle, verdict)}"
    print(line, *failures, sep=" | ", flush=True)
    return battle, verdict, failures, seconds


def summarise(name, found):
    battles, verdicts, failures, seconds = zip(*found, strict=True)
    for limit in LIMITS:
        within = 100 * fmean(limit not in each for each in failures)
        yield report(f"{name}: % within the limit for {limit}", within, at_least=90)
    if misses := [each.misses["sea-lord"] for each in verdicts if each.searched]:
        yield report(f"{name}: mean miss between sea-lords", fmean(misses), at_most=5)
        yield report(f"{name}: worst miss between sea-lords", max(misses), at_most=10)
    yield report(
        f"{name}: not in whole numbers", sum(not b.scores_whole for b in battles), at_most=0
    )
    handicaps = [max(side.handicap for side in battle.sides) for battle in battles]
    print(
        f"{name}: median handicap {median(handicaps):g}, and {max(handicaps):g} at most; "
        f"{sum(bool(battle.balance.shortfalls) for battle in battles)} own to a shortfall; "
        f"the search took {median(seconds):.1f} s at the median, and {max(seconds):.1f} s at most"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=kinds())
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first", type=int, default=70_001, help="the first seed")
    parser.add_argument("--thorough", action="store_true")
    parser.add_argument("--searched", type=int, default=2, help="seeds that sea-lords fight")
    parser.add_argument("--searched-games", type=int, default=200)
    asked = parser.parse_args()
    found = {kind: [] for kind in asked.kinds}
    for number in range(asked.seeds):
        for kind in asked.kinds:
            request = Request(kind, asked.first + number, thorough=asked.thorough)
            found[kind].append(judged(request, asked.searched_games * (number < asked.searched)))
    found["all"] = [each for kind in asked.kinds for each in found[kind]]
    met = [each for name, results in found.items() for each in summarise(name, results)]
    raise SystemExit(not all(met))
