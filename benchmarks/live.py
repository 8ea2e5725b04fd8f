"""Games played a move at a time: that they replay as written turns, and how quick a step is.

python -m benchmarks.live [--games N]
"""

import argparse
import statistics
import time
from collections import Counter
from dataclasses import replace
from random import Random

from benchmarks.armadas import battle_of, standard_vessel
from benchmarks.timing import report
from etherflyer import api
from tests.referee.live.players import disagreements, played_out

FIRST_SEED = 10_000  # the tests use the lowest seeds


def checked(seed):
    game = played_out(seed)
    ruling = game.ruling
    seen = Counter(notice.code for notice in ruling.notices)
    seen.update(moves=len(ruling.moves), shots=len(ruling.shots), boardings=len(ruling.boardings))
    return seed, disagreements(game), seen


def agreement(games):
    differing, seen = 0, Counter()
    for seed, found, counts in map(checked, range(FIRST_SEED, FIRST_SEED + games)):
        differing, seen = differing + bool(found), seen + counts
        print(f"played_out({seed}): {found[0]}\n" if found else "", end="")
    print(", ".join(f"{what} {number:,}" for what, number in seen.most_common()))
    return report(f"Games of {games:,} that replay differently", differing, at_most=0)


def speed():
    """Brawlers close in, so their vessels have the most bases to steer round."""
    times = {"legal moves": [], "a move": [], "a captain's move": []}

    def timed(what, call, *arguments):
        start = time.perf_counter()
        result = call(*arguments)
        times[what].append(1000 * (time.perf_counter() - start))
        return result

    for seed in range(10):
        rng = Random(seed)
        fleets = ([api.build_vessel(5), *(standard_vessel(rng) for _ in range(5))] for _ in "AB")
        game = api.start_game(replace(battle_of(*fleets), turn_limit=10), seed)
        while not game.over:
            if game.mover and (choices := timed("legal moves", game.choices)).ends:
                timed("a move", game.fly, choices.plot_to(rng.choice(choices.ends)))
            game = timed("a captain's move", game.advised, "brawler")
    for what, each in times.items():
        middle, high = statistics.median(each), statistics.quantiles(each, n=100)[-1]
        print(f"{what}, {len(each):,} times: median {middle:.1f} ms, 99% under {high:.1f}")
    return report(
        "Slowest legal moves at six a side, ms", max(times["legal moves"][1:]), at_most=20
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000)
    raise SystemExit(not all([speed(), agreement(parser.parse_args().games)]))
