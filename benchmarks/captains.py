"""How strong the captains are, on fleets and dice that tuning never saw.

python -m benchmarks.captains [order] [exploit]
"""

import sys
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.armadas import any_start, head_to_head, in_parallel, standard_vessel
from benchmarks.timing import report
from benchmarks.tune_captains import Space, climb
from etherflyer.playtest.captains.styles import STYLES, style
from etherflyer.playtest.report import playtest

SIZES = (3, 6, 12)
FLEETS = 100
PECKING_ORDER = (
    ("admiral", "random", 85),
    ("admiral", "brawler", 60),
    ("admiral", "skirmisher", 60),
    ("brawler", "random", 70),
    ("skirmisher", "random", 70),
)
# Challengers left, and the fleets on which each then plays 20 games, heat by heat.
HEATS = ((500, 4), (60, 16), (8, 60))


def mirrored(rng, size):
    fleet = [standard_vessel(rng) for _ in range(size)]
    return any_start(rng, fleet, fleet)


def score(captain, opponent, battles, games, rng):
    jobs = [(battle, captain, opponent, games, rng.getrandbits(40)) for battle in battles]
    return 100 * fmean(in_parallel(head_to_head, jobs))


def order():
    met = []
    for size in SIZES:
        rng = Random(f"order {size}")
        # Small fleets differ most from each other, and cost least to play.
        battles = [mirrored(rng, size) for _ in range(FLEETS * max(SIZES) // size)]
        for captain, opponent, least in PECKING_ORDER:
            result = score(captain, opponent, battles, 40, rng)
            met.append(
                report(f"{size} a side, {captain} against {opponent}", result, at_least=least)
            )
        for name in STYLES:
            runs = [playtest(each, 20, seed=1, captains=[name], spread=False) for each in battles]
            ranges = [run.mean_range for run in runs if run.mean_range]
            print(f"{size} a side, {name} against himself fires at {fmean(ranges):.1f} cm")
    return all(met)


def challengers(space, admiral, count, rng):
    """Settings from anywhere, and the admiral's own with a few or all of them changed."""
    noise = np.random.default_rng(rng.getrandbits(32))
    for number in range(count):
        anywhere = noise.random(len(admiral))
        few = np.where(noise.random(len(admiral)) < 0.06, anywhere, admiral)
        near = admiral + noise.normal(0, 0.08, len(admiral))
        yield space.style((anywhere, few, few, near, near)[number % 5])


def exploit():
    """The best of many challengers, and one climbed against the admiral alone, on fresh games."""
    met, space, admiral = [], Space("admiral"), style("admiral")
    for size in SIZES:
        rng = Random(f"exploit {size}")
        start = space.point(vars(admiral.doctrine(size, "")))
        field = list(challengers(space, start, HEATS[0][0], rng))
        for places, fleets in HEATS:
            battles = [mirrored(rng, size) for _ in range(fleets)]
            field = sorted(field[:places], key=lambda each: -score(each, admiral, battles, 20, rng))
        steps = 120 // size
        *_, top = climb(
            space,
            start,
            steps,
            rng,
            lambda rng, n=size: (mirrored(rng, n), rng.randrange(2)),
            lambda _: admiral,
        )
        battles = [mirrored(rng, size) for _ in range(2 * FLEETS)]
        for name, captain in (
            (f"best of {HEATS[0][0]}", field[0]),
            (f"{steps} steps uphill", space.style(top)),
        ):
            result = score(captain, admiral, battles, 30, rng)
            met.append(report(f"{size} a side, {name} against admiral", result, at_most=55))
    return all(met)


if __name__ == "__main__":
    parts = {"order": order, "exploit": exploit}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
