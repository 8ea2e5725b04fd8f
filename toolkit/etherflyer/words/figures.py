"""Numbers, lists and tables, as a player reads them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


def line(text: str) -> str:
    return " ".join(text.split())


def figure(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".")


def percent(share: float | Fraction, places: int = 1) -> str:
    """Never 0% or 100% for what is merely very unlikely or very likely."""
    least = 10.0 ** -(places + 2)
    if 0 < share <= least / 2:
        return f"<{least:.{places}%}"
    return (
        f">{1 - least:.{places}%}" if 1 - least / 2 <= share < 1 else f"{float(share):.{places}%}"
    )


def listed(words: Sequence[str], joint: str = "and") -> str:
    *most, last = words or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join([count(hours, "hour")] * (hours > 0) + [f"{rest} minutes"] * (rest > 0))


def cm(length: float) -> str:
    """A length for a message: to 0.01 cm, or finer if it would otherwise look whole."""
    decimals = 3 if abs(length - round(length)) < 0.01 else 2
    return f"{length:.{decimals}f}".rstrip("0").rstrip(".") + " cm"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def count_dice(number: int) -> str:
    return count(number, "die", "dice")


def speed_span(speeds: range) -> str:
    return f"{speeds[0]} to {speeds[-1]}" if len(speeds) > 1 else f"{speeds[0]} only"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Listing(NamedTuple):
    """A table of plain cells. `align` has an "l" or "r" for each column; the rest are "l"."""

    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    align: str = ""
