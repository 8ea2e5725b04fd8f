"""The simulator's speed, memory and first compile, and the referee's replay of its games.

python -m benchmarks.playtest [speed] [processes] [replay] [expanded]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.armadas import mirrored
from benchmarks.timing import ETHERFLYER, compare, report, show
from etherflyer.files.battle.writer import battle_text
from etherflyer.playtest.captains.styles import STYLES
from etherflyer.playtest.report import playtest
from etherflyer.referee.game import play_battle
from etherflyer.referee.validation import parse_battle
from tests.playtest.battles import awkward_battle, disagreements, expanded_battle

GAMES, RUNS, REPLAYS = 10_000, 5, 2_000


def rate(captain, threads):
    start = time.perf_counter()
    playtest(mirrored(6), GAMES, seed=77, captains=[captain], threads=threads, spread=False)
    return GAMES / (time.perf_counter() - start)


def speed():
    cases = [("admiral", 1), *((captain, 2) for captain in STYLES)]
    rate("random", 2)
    runs = [[rate(*case) for case in cases] for _ in range(RUNS)]
    rates = dict(zip(cases, map(statistics.median, zip(*runs, strict=True)), strict=True))
    for captain in STYLES:
        least = 5_000 if captain == "admiral" else 15_000
        yield report(f"{captain}, games a second on two threads", rates[captain, 2], at_least=least)
    yield report("two threads / one", rates["admiral", 2] / rates["admiral", 1], at_least=1.8)
    played = playtest(mirrored(6), 200, seed=77, spread=False)
    games = [played.game(number) for number in range(played.games)]
    start = time.perf_counter()
    for game in games:
        play_battle(game)
    replays = len(games) / (time.perf_counter() - start)
    print(
        f"The referee replays {replays:.0f} a second; one thread plays {rates['admiral', 1]:,.0f}."
    )


def processes():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "six.toml")
        file.write_text(battle_text(mirrored(6)), "utf-8")
        command = [*ETHERFLYER, "playtest", str(file), "--no-spread", "--games"]
        timings = compare(
            {f"{games:,} games": [*command, str(games)] for games in (1, 10_000, 100_000)}, 1
        )
        show(timings)
        yield report("peak MB", max(each.peak_mb for each in timings.values()), at_most=300)
        start, fresh = time.perf_counter(), os.environ | {"ETHERFLYER_CACHE": folder}
        subprocess.run([*command, "1"], env=fresh, capture_output=True, check=True)
        compiling = time.perf_counter() - start - timings["1 games"].seconds
        yield report("seconds to compile", compiling, at_most=20)


def replay(make=awkward_battle):
    """Each game goes through a saved file's text, as --save-games writes it."""
    differing = 0
    for seed in range(1_000, 1_000 + REPLAYS):
        battle = make(seed)
        captains = [STYLES[(seed + side) % len(STYLES)] for side in range(len(battle.sides))]
        played = playtest(battle, 1, seed=seed, captains=captains, spread=False)
        if found := disagreements(played, 0, parse_battle(battle_text(played.game(0)))):
            differing += 1
            print(f"{make.__name__}({seed}): {found[0]}")
    yield report(f"Games that the referee disputes, of {REPLAYS:,}", differing, at_most=0)


if __name__ == "__main__":
    parts = {"speed": speed, "processes": processes, "replay": replay}
    parts |= {"expanded": lambda: replay(expanded_battle)}
    met = [each for name in sys.argv[1:] or parts for each in parts[name]()]
    sys.exit(not all(met))
