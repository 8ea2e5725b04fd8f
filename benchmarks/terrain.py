"""What house rules and terrain cost the simulator, beside a version that had neither.

    python -m benchmarks.terrain FORMER

FORMER is a Python with that version installed. Admirals fight six a side on one thread, by turns in
each version, on an open table and among six rocks and six clouds.
"""

import math
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, median

from benchmarks.armadas import mirrored
from benchmarks.timing import report
from etherflyer.battle.deployment import deployed
from etherflyer.battle.model import Terrain
from etherflyer.files.battle.writer import battle_text

RUNS, LAYOUTS = 7, 5
RATES = """
import sys, time
from etherflyer import api
for battle in map(api.load_battle, sys.argv[1:]):
    api.playtest(battle, 100, threads=1, spread=False)
    start = time.process_time()
    api.playtest(battle, 2000, seed=1, threads=1, spread=False)
    print(2000 / (time.process_time() - start))
"""


def strewn(battle, rng):
    pieces = []
    while len(pieces) < 12:
        at, radius = (rng.uniform(30, 150), rng.uniform(15, 105)), rng.uniform(3, 9)
        if all(math.dist(at, ship.at) > radius + 4 for ship in battle.ships):
            pieces.append(Terrain(("rock", "cloud")[len(pieces) % 2], at, radius))
    return replace(battle, terrain=tuple(pieces))


def rates(python, files):
    return list(map(float, subprocess.check_output([python, "-P", "-c", RATES, *files]).split()))


def main(former):
    rng, open_table, ratios = Random("terrain"), deployed(mirrored(6)), []
    battles = [open_table, *(strewn(open_table, rng) for _ in range(LAYOUTS))]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.toml") for number in range(len(battles))]
        for file, battle in zip(files, battles, strict=True):
            file.write_text(battle_text(battle), "utf-8")
        for _ in range(RUNS):
            (before,), (now, *among) = rates(former, files[:1]), rates(sys.executable, files)
            ratios.append((now / before, fmean(among) / before))
    standard, terrain = map(median, zip(*ratios, strict=True))
    met = report("standard games / former rate", standard, at_least=0.9)
    return report("twelve pieces / former rate", terrain, at_least=0.6) and met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1]))
