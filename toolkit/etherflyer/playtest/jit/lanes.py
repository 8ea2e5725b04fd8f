"""Sixteen numbers worked on at once, one for each course that a captain is weighing.

Uncompiled they are NumPy arrays. `lanes_lowering` makes them one vector register when compiled.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

LANES = 16

Lanes = NDArray[np.floating[Any]]


def load(numbers: Lanes, start: int) -> Lanes:
    return numbers[start : start + LANES].copy()


def every(number: float) -> Lanes:
    return np.full(LANES, number, np.float32)


def larger(first: Lanes, second: Lanes | float | np.float32) -> Lanes:
    return np.maximum(first, second)


def smaller(first: Lanes, second: Lanes | float) -> Lanes:
    return np.minimum(first, second)


def root(lanes: Lanes) -> Lanes:
    return np.sqrt(lanes)


def lane_value(lanes: Lanes, lane: int) -> float:
    return float(lanes[lane])


def any_positive(lanes: Lanes) -> bool:
    return bool((lanes > 0).any())


def best_lane(lanes: Lanes) -> int:
    return int(lanes.argmax())


def without(lanes: Lanes, lane: int) -> Lanes:
    """The same numbers with one lane out of the running."""
    return np.where(np.arange(LANES) == lane, -np.inf, lanes)
