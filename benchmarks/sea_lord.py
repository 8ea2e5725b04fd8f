"""How strong and how quick the sea-lord is, on fleets and dice that his settings never saw.

python -m benchmarks.sea_lord [strength] [speed] [shelf]
"""

import sys
import time
from random import Random
from statistics import fmean, median, stdev

from benchmarks.armadas import head_to_head, in_parallel
from benchmarks.captains import mirrored
from benchmarks.judging import described, judge
from benchmarks.timing import report
from etherflyer import api
from etherflyer.files.shelf import shelf
from etherflyer.generate.search.fairness import simple_miss
from etherflyer.playtest.captains.styles import SEARCHES, STYLES, style

SIZE, FLEETS = 6, 250  # each is fought twice, with the captains changing sides
TIMED_GAMES = 5
SHELF_GAMES = 200


def strength():
    met, rng = [], Random("sea-lord")
    battles = [mirrored(rng, SIZE) for _ in range(FLEETS)]
    for captain in SEARCHES:
        for opponent in STYLES:
            jobs = [
                (one, style(captain), style(opponent), 2, rng.getrandbits(40)) for one in battles
            ]
            scores = [100 * score for score in in_parallel(head_to_head, jobs)]
            what = f"{captain} against {opponent} (±{1.96 * stdev(scores) / FLEETS**0.5:.1f})"
            if captain == "sea-lord":
                met.append(
                    report(what, fmean(scores), at_least=80 if opponent == "admiral" else 90)
                )
            else:
                print(f"{what}: {fmean(scores):.1f}")
    return all(met)


def speed():
    """Moves in live games, once the search is loaded."""
    rng, seconds = Random("sea-lord's speed"), []
    for seed in range(TIMED_GAMES):
        game = api.start_game(mirrored(rng, SIZE), seed)
        while game.turn <= 8 and not game.over:
            moving, started = game.mover, time.perf_counter()
            game = game.advised("sea-lord")
            seconds += [time.perf_counter() - started] * bool(moving)
    print(f"{len(seconds) - 1} moves: median {1000 * median(seconds[1:]):.0f} ms")
    print("The slowest:", ", ".join(f"{1000 * each:.0f} ms" for each in sorted(seconds[1:])[-5:]))
    return report("The slowest move, in seconds", max(seconds[1:]), at_most=0.1)


def ready_scenarios():
    within, failed = [], []
    for name in shelf():
        verdict = judge(battle := api.load_battle(name), "sea-lord", SHELF_GAMES)
        failures = verdict.failures(100 * simple_miss(battle))
        print(
            f"{name}: {described(battle, verdict)}", verdict.plan, *failures, sep=" | ", flush=True
        )
        within.append(verdict.misses["sea-lord"] <= 5)
        failed.append("plan" in failures)
    fair = report("% within 5 between sea-lords", 100 * fmean(within), at_least=90)
    return report("% that a plan breaks", 100 * fmean(failed), at_most=10) and fair


if __name__ == "__main__":
    parts = {"strength": strength, "speed": speed, "shelf": ready_scenarios}
    results = [parts[name]() for name in sys.argv[1:] or parts]
    raise SystemExit(not all(results))
