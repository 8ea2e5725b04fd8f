"""Each game's own stream of random numbers (the SplitMix64 generator)."""

import numpy as np

from etherflyer.playtest.engine.records import Game

STEP = np.uint64(0x9E3779B97F4A7C15)
FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
SECOND_MIX = np.uint64(0x94D049BB133111EB)


def scrambled(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * SECOND_MIX
    return bits ^ (bits >> np.uint64(31))


def start_stream(game: Game, seed: np.uint64, number: int) -> None:
    game.stream = scrambled(scrambled(seed) + np.uint64(number) * STEP)


def chance(game: Game) -> float:
    """A number in [0, 1)."""
    game.stream += STEP
    return float(np.int64(scrambled(game.stream) >> np.uint64(11))) * 2.0**-53
