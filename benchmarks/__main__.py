"""Times every command and the main Python calls, on small input and on ten times as much.

    python -m benchmarks [--runs N]

First it runs the timed part of each other benchmark, so that every ratio is beside its target.
"""

import argparse
import statistics
import tempfile
import time
import tracemalloc
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from benchmarks import generate, playtest, printing, referee
from benchmarks.armadas import battle_of, variant_vessel
from benchmarks.timing import ETHERFLYER, Timing, compare, python, show
from etherflyer import api

BASELINES = {
    "import typer, shapely": python("import typer, shapely"),
    "import numba and the rest": python(generate.IMPORTS),
}
SMALL, LARGE = 6, 60  # vessels a side


def inputs(size):
    """Random fleets with variants, and the same fleets three turns into a game."""
    rng = Random(f"timing {size}")
    battle = battle_of(*([variant_vessel(rng) for _ in range(size)] for _ in range(2)))
    game = api.playtest(battle, 1, seed=1, spread=False).game(0)
    return battle, replace(game, turns=game.turns[:3])


def commands(size, folder):
    battle, game = inputs(size)
    (folder / f"{size}.toml").write_text(api.battle_text(battle), "utf-8")
    (folder / f"game-{size}.toml").write_text(api.battle_text(game), "utf-8")
    rows = (f"Model {number},{number % 5 + 1}\n" for number in range(3 * size))
    (folder / f"{size}.csv").write_text("name,class\n" + "".join(rows), "utf-8")
    lines = [
        f"referee game-{size}.toml",
        f"referee game-{size}.toml --picture turn.png --force",
        f"advise game-{size}.toml",
        f"playtest {size}.toml --seed 1",
        f"print cards {size}.toml --force",
        f"print pack {size}.toml --force",
        f"fleet --from {size}.csv --points {16 * size} --seed 31",
        f"generate --ships {size} --seed 31 --force",
        f"rebalance {size}.toml --force",
    ]
    return {line: [*ETHERFLYER, *line.split()] for line in lines}


def calls(size):
    battle, game = inputs(size)
    text = api.battle_text(game)
    found = {
        "parse_battle": partial(api.parse_battle, text),
        "battle_text": partial(api.battle_text, game),
        "review_battle": partial(api.review_battle, game),
        "advise": partial(api.advise, game),
        "playtest, 200 games": partial(api.playtest, battle, 200, seed=1, spread=False),
        "render_aid pack": partial(api.render_aid, "pack", battle),
        "generate": partial(api.generate, api.Request(seed=31, ships=(size, size))),
    }
    return {f"{name}, {size} a side": call for name, call in found.items()}


def timed(call, runs):
    """The median time, and the most that Python and NumPy had allocated in a first run."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return Timing(statistics.median(seconds), peak / 1e6)


def everything(runs):
    lines = [
        "--version",
        "ship III",
        "odds --dice 8",
        "check r1r1r4 -c III --speed 12",
        "scenarios",
        "schema",
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        simple = BASELINES | {line: [*ETHERFLYER, *line.split()] for line in lines}
        show(compare(simple | commands(SMALL, folder) | commands(LARGE, folder), runs, folder))
    situation = api.Situation(api.build_vessel(3), 12)
    each = (
        {"check_plot": partial(api.check_plot, situation, 12, "r1r1r4")}
        | calls(SMALL)
        | calls(LARGE)
    )
    show({name: timed(call, runs) for name, call in each.items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--peer", nargs="*", default=[], help="as for benchmarks.printing")
    asked = parser.parse_args()
    met = [referee.speed(), *playtest.speed(), *playtest.processes()]
    met += [generate.main(asked.runs), printing.main(asked.peer, asked.runs)]
    everything(asked.runs)
    raise SystemExit(not all(met))
