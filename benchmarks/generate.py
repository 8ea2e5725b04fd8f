"""Whole `generate` runs beside their imports, the cost of a candidate, and variety."""

import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.timing import ETHERFLYER, compare, python, report, show
from etherflyer.generate.drafter import Drafter
from etherflyer.generate.recipes.reader import kinds
from etherflyer.generate.request import Request
from tests.generate.drafts import first_draft

IMPORTS = "import numba, shapely, reportlab.platypus, typer, jinja2"
CANDIDATES = 500
SEEDS = range(1000, 1020)


def draw_milliseconds(kind: str) -> float:
    drafter, rng = Drafter(Request(kind, SEEDS[0])), Random(0)
    start = time.process_time()
    for _ in range(CANDIDATES):
        drafter.draw_fleets(rng)
    return 1000 * (time.process_time() - start) / CANDIDATES


def match_ups(kind: str) -> int:
    """Different pairings of classes among first drafts; variants do not count as a difference."""
    battles = (first_draft(Request(kind, seed)) for seed in SEEDS)
    return len(
        {
            frozenset(
                tuple(sorted(ship.class_number for ship in battle.fleet(side.name)))
                for side in battle.sides
            )
            for battle in battles
        }
    )


def main(runs: int = 5) -> bool:
    met = []
    for kind in kinds():
        met.append(report(f"{kind}: ms to draw fleets", draw_milliseconds(kind), at_most=1))
        least = 8 if kind == "duel" else 16
        met.append(report(f"{kind}: match-ups in 20 drafts", match_ups(kind), at_least=least))
    commands = {"imports": python(IMPORTS)}
    for kind in kinds():
        commands[kind] = [*ETHERFLYER, "generate", kind, "--seed", str(SEEDS[0]), "--force"]
    with tempfile.TemporaryDirectory() as folder:
        timings = compare(commands, runs, Path(folder))
    show(timings)
    ratios = [timings[kind].seconds / timings["imports"].seconds for kind in kinds()]
    met.append(report("The median kind, in times the imports", median(ratios), at_most=10))
    met.append(report("The slowest", max(ratios), at_most=15))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
