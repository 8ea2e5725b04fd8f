"""Seeded choices. All rest on `Random.random`, the one stream that every Python keeps the same."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


def stream(seed: int, purpose: str) -> Random:
    """A stream for one purpose, so that drawing more for one changes nothing in another."""
    return Random(f"{seed} {purpose}")


def between(rng: Random, least: int, most: int) -> int:
    return least + int(rng.random() * (most - least + 1))


def pick(rng: Random, choices: Sequence[T]) -> T:
    return choices[between(rng, 0, len(choices) - 1)]


def weighted(rng: Random, choices: Sequence[T], weights: Iterable[float]) -> T:
    totals = list(accumulate(weights))
    return choices[bisect(totals, rng.random() * totals[-1], hi=len(totals) - 1)]


def shuffled(rng: Random, choices: Iterable[T]) -> list[T]:
    return sorted(choices, key=lambda _: rng.random())
